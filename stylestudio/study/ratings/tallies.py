"""Ratings as they were read, and what the reader may be told about a file."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from stylestudio.core.errors import UserError
from stylestudio.study.ratings.label_sets import SETS_NOTE, merged_spellings

LAYOUTS = {
    "long": "a row for each rating",
    "wide": "a row for each item and a column for each annotator",
    "raters": "a row for each annotator and a column for each item",
    "counts": "a row for each item and a column of counts for each label",
    "table": "a contingency table of two annotators",
}
MISSING = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null", ".", "-"})
LONG_HINT = "If each row is one rating, name its columns with --item, --annotator and --label."
MOST_CELLS = 20_000_000


@dataclass(frozen=True)
class Hints:
    layout: str | None = None
    item: str | None = None
    annotator: str | None = None
    label: str | None = None
    sheet: str | None = None
    ignore: Sequence[str] = ()  # Columns.
    missing: Sequence[str] | None = None  # Labels that stand for no rating.
    separator: str | None = None  # Between the labels of one cell. Empty if each cell is one label.


@dataclass(frozen=True)
class Ratings:
    layout: str
    labels: list[str]
    counts: list[list[int]]
    notes: list[str]
    pairs: list[tuple[int, int]] = field(
        default_factory=list
    )  # With just two annotators, their labels' numbers.


def tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).split())


def as_label(cell: str) -> str:
    """Case is ignored, and "2.0" is "2": pandas writes that in any column with a gap."""
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", tidy(cell).casefold())


def listed(title: str, names: Iterable[str]) -> list[str]:
    own = [name[:40] for name in dict.fromkeys(names)]
    return [f"{title}: {', '.join(own[:12])}{f' and {len(own) - 12:,} more' * (len(own) > 12)}."] * bool(own)


def tallied(
    layout: str, items: Iterable[Sequence[str]], hints: Hints, notes: list[str], annotators: int
) -> Ratings:
    """`items` hold their labels as they were typed, and with just two annotators, in their order."""
    typed = [list(map(tidy, labels)) for labels in items]
    spellings = {label for labels in typed for label in labels}
    missing = MISSING | set(map(as_label, hints.missing or ()))
    if "none" in map(as_label, spellings) and hints.missing is None:
        # Python writes None for a gap, whatever the labels round it look like.
        if "None" in spellings and not any(
            each[:1].isupper() for each in spellings - {"None"} if as_label(each) not in missing
        ):
            missing |= {"none"}
            notes = [*notes, "None was read as no rating. If it is a label, add --missing ''."]
        else:
            notes = [*notes, "None was read as a label. If it marks a gap, add --missing None."]
    given = [[cell.casefold() for cell in cells if as_label(cell) not in missing] for cells in typed]
    spelling, several = merged_spellings({cell for cells in given for cell in cells}, hints.separator)
    # Where commas part the labels, "1,0" is not the number 1.
    spelling = {cell: own if several and "," in own else as_label(own) for cell, own in spelling.items()}
    if several:
        notes = [*notes, SETS_NOTE]
    tallies = [Counter(spelling[label] for label in own) for own in given]
    labels = sorted({label for tally in tallies for label in tally})
    if len(labels) * len(tallies) > MOST_CELLS:
        raise UserError(
            f"There are {len(labels):,} different labels. Check that they are categories, not texts."
        )
    uses = Counter(label for tally in tallies for label in tally.elements())
    notes = notes + listed(
        "Labels used only once, which may be typing errors", (each for each in labels if uses[each] == 1)
    )
    if gaps := sum(map(len, typed)) - uses.total():
        notes.append(f"Ratings that are empty or marked as missing: {gaps:,}.")
    number = {label: at for at, label in enumerate(labels)}
    both = (own for own in given if annotators == len(own) == 2)
    pairs = [(number[spelling[first]], number[spelling[second]]) for first, second in both]
    return Ratings(
        layout, labels, [[tally[label] for label in labels] for tally in tallies if tally], notes, pairs
    )
