"""A row for each rating: ours, MTurk's batches and Crowd-Kit's."""

from collections.abc import Sequence

from stylestudio.core.errors import UserError, unknown_name
from stylestudio.io import Row
from stylestudio.study.ratings.headings import key, says
from stylestudio.study.ratings.tallies import MISSING, Hints, Ratings, as_label, listed, tallied, tidy

_ROLES = ("item", "annotator", "label")
_USUAL = ("item", "hitid", "item id", "annotator", "workerid", "label", "choice")


def _candidates(header: Sequence[str], role: str, hints: Hints) -> list[int]:
    if named := getattr(hints, role):
        return [at for at, name in enumerate(header) if key(name) == key(named)]
    found = [at for at, name in enumerate(header) if says(name, role) and not says(name, "aside")]
    found = [at for at in found if key(header[at]) != "id"] or found
    return [at for at in found if key(header[at]) in _USUAL][:1] or found


def is_header(cells: Sequence[str], hints: Hints) -> bool:
    return all(_candidates(cells, role, hints) for role in _ROLES)


def read_long(tables: Sequence[Sequence[Row]], hints: Hints) -> Ratings:
    """Each table starts with its header."""
    given: dict[tuple[str, str], tuple[str, Row]] = {}
    unused, repeats, rejected, scripted = [], 0, 0, False
    for header, *rows in tables:
        columns = [_column(header, role, hints) for role in _ROLES]
        unused += [name for at, name in enumerate(header.cells) if at not in columns and name.strip()]
        keys = list(map(key, header.cells))
        for row in (row for row in rows if row.cells != header.cells):
            if any(map(str.strip, row.cells[len(keys) :])):
                raise UserError(
                    f"{row.where} has more cells than the header. Put quotes around one that holds the separator."
                )
            item, annotator, label = (tidy("".join(row.cells[at : at + 1])) for at in columns)
            values = dict(zip(keys, map(as_label, row.cells), strict=False))
            scripted |= values.get("scripted") == "true"
            if values.get("assignmentstatus") == "rejected":
                rejected += 1
            elif not (item and annotator) and as_label(label) not in MISSING:
                raise UserError(
                    f"{row.where}: this rating has no {'annotator' if item else 'item'}. Fill it in."
                )
            elif (earlier := given.get((item, annotator))) is None or as_label(earlier[0]) in MISSING:
                given[item, annotator] = label, row
            elif as_label(label) not in (as_label(earlier[0]), *MISSING):
                raise UserError(
                    f"{row.where}: {annotator} gave item {item} the label '{label}', but '{earlier[0]}' on line "
                    f"{earlier[1].line}. Keep one of the two, or put several labels in one cell."
                )
            else:
                repeats += 1
    items: dict[str, list[str]] = {item: [] for item, _ in given}
    for item, annotator in sorted(given):
        items[item].append(given[item, annotator][0])
    notes = listed("Annotators", (annotator for _, annotator in given)) + listed("Columns left out", unused)
    notes += [f"Repeated rows counted once: {repeats:,}."] * bool(repeats)
    notes += [f"Rejected assignments left out: {rejected:,}."] * bool(rejected)
    notes += ["These ratings are marked as scripted. They are not human results."] * scripted
    return tallied("long", items.values(), hints, notes, len({annotator for _, annotator in given}))


def _column(header: Row, role: str, hints: Hints) -> int:
    found = _candidates(header.cells, role, hints)
    if not found and (named := getattr(hints, role)):
        raise unknown_name("column", named, header.cells)
    if len(found) != 1:
        names = ", ".join(header.cells[at] for at in found or range(len(header.cells)))
        raise UserError(f"{header.where}: which column holds the {role}? Name one with --{role}: {names}.")
    return found[0]
