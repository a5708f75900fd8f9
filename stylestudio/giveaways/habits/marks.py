"""A habit, at one place in a sentence and as it is reported."""

from dataclasses import dataclass
from typing import NamedTuple


class Mark(NamedTuple):
    start: int
    end: int
    kind: str
    fix: str | None  # None where only the writer can say what to put.
    sure: bool = False  # Whether the fix is safe to make unasked.


@dataclass(frozen=True)
class Habit:
    text: str
    kind: str
    sentence: int  # Its index.
    fixed: str | None  # The whole sentence without it.
