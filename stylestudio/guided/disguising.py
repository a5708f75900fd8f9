"""The anonymization job: away from the author, into standard English. A loose habit would be a new giveaway."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from stylestudio.checks.negations import count_negations
from stylestudio.core.rewrites import Flag
from stylestudio.giveaways.habits.finding import sure_marks
from stylestudio.guided.edits import TYPING, Edit, Proposer
from stylestudio.guided.guides.guide import Guide
from stylestudio.guided.passages import Passage, context_for, is_worth_rewriting
from stylestudio.guided.proposers.briefs import DISGUISE
from stylestudio.guided.proposers.model import Attempt, Brief, Writer
from stylestudio.guided.proposers.phrases import phrase_edits
from stylestudio.guided.proposers.rules import marks, structure
from stylestudio.guided.proposers.rules.variants import Variants
from stylestudio.guided.proposers.word_biases import word_biases
from stylestudio.text.editing import Change
from stylestudio.text.verbatim import Marked

RECAST = Flag("recast", "A negation was put in other words")

WORDING_RULES: Sequence[Proposer] = (Variants(), *structure.FOR_BOTH_JOBS)


class Line(NamedTuple):
    """A sentence, with what its whole document tells about it."""

    text: Marked
    is_prose: bool
    habits: tuple[
        str, ...
    ] = ()  # Its words and phrases that mark the writer, and that no rule can put right.


def habit_fixes(text: Marked) -> Iterator[Edit]:
    for start, end, kind, fix, _ in sure_marks(text):
        yield Edit((Change(start, end, fix or ""),), TYPING, needed=f"your {kind} could mark you")


class Disguising:
    briefing_words = 0
    attempts: Sequence[Attempt] = (Attempt(1.1), Attempt(0.7, 0.7), Attempt(1.4, 0.6))

    def __init__(
        self, lines: Sequence[Line], guide_for: Callable[[Sequence[str]], Guide], apostrophe: str = ""
    ) -> None:
        self._lines, self._guide_for = lines, guide_for
        self.originals: Sequence[Marked] = [line.text for line in lines]
        self.guide = guide_for([each.text for each in self.originals])
        # Quotations and names are copied, so where they have curly marks, the rest has them too.
        copied = "".join(span.of(each.text) for each in self.originals for span in each.fixed)
        self._apostrophe = apostrophe or ("’" if set(copied) & set("’“”") else "'")
        self.typing: Sequence[Sequence[Proposer]] = [
            [habit_fixes],
            [partial(marks.one_keyboard, apostrophe=self._apostrophe)],
        ]

    def part(self, indexes: Sequence[int]) -> "Disguising":
        return Disguising([self._lines[at] for at in indexes], self._guide_for, self._apostrophe)

    def rewordings(self, index: int) -> list[Edit]:
        text, is_prose, _ = self._lines[index]
        return [edit for rule in WORDING_RULES for edit in rule(text)] if is_prose else []

    def guesses(self, index: int) -> Iterator[Edit]:
        return phrase_edits(self.originals[index])

    def passages(self) -> list[Passage]:
        before = ["", *(each.text for each in self.originals)]
        return [
            Passage(index, 0, len(text.text), text.text, context_for(text.text, before[index]), habits)
            for index, (text, is_prose, habits) in enumerate(self._lines)
            if is_prose and is_worth_rewriting(text.visible)
        ]

    def brief(self, writer: Writer) -> Brief:
        texts = [each.text for each in self.originals]
        biases = word_biases(self.guide, texts, scale=2.5, lowest=-3.0, highest=1.2)
        return replace(DISGUISE, biases=biases, keeps_negations=True, is_light=True)

    def objections(self, original: str, rewrite: str) -> list[Flag]:
        """Stricter than the check: "not able" may not become "unable"."""
        return [RECAST] if count_negations(original) != count_negations(rewrite) else []
