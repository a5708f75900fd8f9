"""The one gate. It compares a rewrite, as it will be exported, with what its writer wrote."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from stylestudio.checks.api import by_rules
from stylestudio.core.rewrites import Flag
from stylestudio.text.similarity import words
from stylestudio.text.verbatim import OPENING, Marked

if TYPE_CHECKING:
    from stylestudio.checks.meaning import MeaningCheck

_KINDS = {"code": "link", "initialism": "name", "identifier": "name", OPENING: "name"}


class Verdict(NamedTuple):
    faults: tuple[Flag, ...] = ()  # What rules can prove: something protected, or a fact, has changed.
    doubts: tuple[Flag, ...] = ()  # What the models suspect.
    doubt: float = 0.0  # Their chance that the rewrite is unsound.

    @property
    def passes(self) -> bool:
        return not self.faults and not self.doubts


def faults(original: Marked, rewrite: str) -> list[Flag]:
    if found := by_rules(original.text, rewrite, quotations=_quotations(original)):
        return found
    return [
        Flag(
            f"{_KINDS.get(span.kind, span.kind)}-lost", f"“{span.of(original.text)}” was not copied as it is"
        )
        for span in original.lost_in(rewrite)
    ]


def verdicts(pairs: Sequence[tuple[Marked, str]], check: "MeaningCheck | None") -> list[Verdict]:
    """The `check` reads each pair that has new words and no fault. Without one, the rules decide alone."""
    found = [Verdict(tuple(faults(*pair))) for pair in pairs]
    unsure = [at for at, (a, b) in enumerate(pairs) if found[at].passes and words(a.text) != words(b)]
    if check and unsure:
        readings = check.read([(pairs[at][0].text, pairs[at][1]) for at in unsure], wary=True)
        for at, (doubt, flags) in zip(unsure, readings, strict=True):
            found[at] = Verdict((), tuple(flags), doubt)
    return found


def _quotations(original: Marked) -> list[str]:
    return [span.of(original.text) for span in original.fixed if span.kind == "quotation"]
