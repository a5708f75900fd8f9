"""What the pipeline needs to know about a job. imitating.py and disguising.py each fill it in."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from stylestudio.core.rewrites import Flag
from stylestudio.guided.edits import Edit, Proposer
from stylestudio.guided.guides.guide import Guide
from stylestudio.guided.passages import Passage
from stylestudio.guided.proposers.model import Attempt, Brief, Writer
from stylestudio.text.verbatim import Marked


class Task(Protocol):
    originals: Sequence[Marked]
    guide: Guide
    typing: Sequence[Sequence[Proposer]]  # How a wording is spelt and punctuated: groups of rules, in order.
    attempts: Sequence[Attempt]  # On a CPU only the first is made, unless there is little to rewrite.
    briefing_words: int  # About how much the model writes for `brief`.

    def part(self, indexes: Sequence[int]) -> "Task":
        """The same job on some of the texts, as if there were no others."""

    def rewordings(self, index: int) -> Iterable[Edit]:
        """What the rules offer for that text."""

    def guesses(self, index: int) -> Iterable[Edit]:
        """What may be worth the check's time, beside the model's answers."""

    def passages(self) -> list[Passage]:
        """What the model is given."""

    def brief(self, writer: Writer) -> Brief: ...
    def objections(self, original: str, rewrite: str) -> list[Flag]:
        """The job's own, beside the gate's."""
