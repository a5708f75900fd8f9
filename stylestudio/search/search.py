"""The search behind `guided`: in each pass, propose edits for every text, and choose among them all together."""

import re
from collections.abc import Sequence
from functools import partial

from stylestudio.backends.rewriter import load_rewriter
from stylestudio.progress import report
from stylestudio.search import letter_case, marks, structure
from stylestudio.search.checks import ModelChecks
from stylestudio.search.choosing import Guard, choose, choose_alike
from stylestudio.search.conventions import CONVENTIONS
from stylestudio.search.edits import Check, Edit, Found, Proposer
from stylestudio.search.guide import Guide
from stylestudio.search.markers import Markers
from stylestudio.search.relinking import relinkings
from stylestudio.search.rewording import Rewording, register_of
from stylestudio.search.synonyms import synonyms
from stylestudio.search.variants import Variants
from stylestudio.text.editing import apply

Pass = Sequence[Proposer]

_BOLD_STRENGTH = 0.7  # From here on, WordNet's synonyms are tried too.
_REACH = 250  # Characters.
_CONTEXTS = {
    Check.FIT: (re.compile(r"(?:\S+\s+){0,7}\S*\Z"), re.compile(r"\S*(?:\s+\S+){0,4}")),
    Check.MEANING: (re.compile(r"(?:[^\s.!?][^.!?\n]*)?\Z"), re.compile(r"[^.!?\n]*[.!?]?")),
}


class Search:
    def __init__(self, *, strength: float, quick: bool, adapter: str | None = None) -> None:
        """`quick` uses the rules alone, and only those that need no model's check."""
        self._strength = strength
        self._rewriter = None if quick else load_rewriter(adapter)
        self._checks = None if quick else ModelChecks()
        self.models = (
            {"adapter": self._rewriter.signature, **self._checks.models}
            if self._rewriter and self._checks
            else {}
        )

    @property
    def draft(self) -> "Search | None":
        """A search that answers at once, unless this is one."""
        return Search(strength=self._strength, quick=True) if self._rewriter else None

    def imitate(
        self, texts: Sequence[str], examples: Sequence[str], guide: Guide, guard: Guard
    ) -> list[Found]:
        shouts = sum(map(str.isupper, examples)) >= len(examples) / 4
        passes: list[Pass] = [
            [
                *self._rewording(texts, register_of(examples), guide),
                structure.restructurings,
                structure.joins,
            ],
            # Before words are chosen too, so that "dont" competes with "do not" for an author who writes it.
            [letter_case.tidy_case],
            [marks.dropped_apostrophes],
            [Variants("\n".join(examples)), relinkings, marks.contractions, *self._bold()],
            [marks.commas, marks.dropped_commas, partial(marks.swaps, listed=[*marks.TIDY, *marks.LOOSE])],
            [Markers(examples)],
            [marks.end_marks, marks.apostrophes, marks.dropped_apostrophes],
            [partial(marks.swaps, listed=marks.LAYOUT)],
            [letter_case.tidy_case, partial(letter_case.loose_case, shouts=shouts)],
        ]
        return self._run(texts, passes, guide, guard)

    def anonymize(self, sentences: Sequence[str], guide: Guide, guard: Guard) -> list[Found]:
        """Only edits that leave standard English: a loose habit would be a new thing to be known by."""
        passes: list[Pass] = [
            [*self._rewording(sentences, "plain", guide), structure.restructurings],
            [Variants(), relinkings, marks.contractions, *self._bold()],
            [marks.commas, partial(marks.swaps, listed=marks.TIDY)],
        ]
        found = self._run(sentences, passes, guide, guard)
        for ways in CONVENTIONS if self._strength else ():
            found = choose_alike(found, ways, guide, guard=guard)
        return found

    def _rewording(self, texts: Sequence[str], register: str, guide: Guide) -> Pass:
        return (
            [Rewording(self._rewriter, texts, register, guide)] if self._rewriter and self._strength else []
        )

    def _bold(self) -> Pass:
        return [synonyms] if self._strength >= _BOLD_STRENGTH else []

    def _run(self, texts: Sequence[str], passes: Sequence[Pass], guide: Guide, guard: Guard) -> list[Found]:
        found = [Found(text) for text in texts]
        for number, proposers in enumerate(passes if self._strength else ()):
            edits = []
            for each in found:
                report("Choosing edits", number, len(passes))
                proposed = dict.fromkeys(edit for propose in proposers for edit in propose(each.text))
                edits.append([edit for edit in proposed if self._checks or edit.check is Check.NONE])
            found = choose(
                found, edits, guide, price=guide.UNIT * price_at(self._strength), guard=guard, vet=self._vet
            )
        return found

    def _vet(self, edits: Sequence[tuple[str, Edit]]) -> list[bool]:
        assert self._checks  # Without them, no edit that needs one is offered.
        verdicts: dict[tuple[str, Edit], bool] = {}
        for check, passes in ((Check.FIT, self._checks.fits), (Check.MEANING, self._checks.passes)):
            own = [(text, edit) for text, edit in edits if edit.check is check]
            verdicts |= dict(zip(own, passes([_passages(*each) for each in own]), strict=True))
        return [verdicts[each] for each in edits]


def price_at(strength: float) -> float:
    """What an edit must gain for each unit of its cost: 0.25 at the middle strength, and nothing at the highest."""
    return 0.25 * ((1 - strength) / strength) ** 1.5


def _passages(text: str, edit: Edit) -> tuple[str, str]:
    """Before and after: the whole sentence, or a word in its context."""
    start, tail = edit.start, len(text) - edit.end
    leading, trailing = _CONTEXTS[edit.check]
    start -= len(leading.findall(text[max(start - _REACH, 0) : start])[0])
    tail -= len(trailing.findall(text[edit.end - 1 :][:_REACH])[0][1:])
    before, after = (each[start : len(each) - tail] for each in (text, apply(text, edit.changes)))
    return before, after
