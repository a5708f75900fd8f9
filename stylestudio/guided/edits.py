"""What a proposer offers. It changes no text itself."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from stylestudio.text.editing import Change, apply
from stylestudio.text.verbatim import Marked

# What an edit costs: about how far it takes a text from its writer's own words.
TYPING = 0.15  # Case, spacing, marks and spelling.
GRAMMAR = 0.5
WORDING = 1.0


class Edit(NamedTuple):
    changes: tuple[Change, ...]
    cost: float
    is_guess: bool = False  # Whether the check must read it before it is used.
    by_model: bool = False
    doubt: float = 0.0  # The check's chance that it is unsound.
    needed: str = ""  # Why it is made whatever the guide says, as a misspelling's fix is.

    @property
    def start(self) -> int:
        return min(change.start for change in self.changes)

    @property
    def end(self) -> int:
        return max(change.end for change in self.changes)

    def collides(self, other: "Edit") -> bool:
        """Neighbouring words count, since each was made to suit the other's old ones. Fixes of slips were not."""
        gap = 0 if self.needed and other.needed else 2
        return any(
            a.start < b.end + gap and b.start < a.end + gap for a in self.changes for b in other.changes
        )

    def spares(self, text: Marked) -> bool:
        """Whether it leaves all that is protected as it is, though perhaps in another place."""
        if all(text.is_free(start, end) for start, end, _ in self.changes):
            return True
        return not text.lost_in(apply(text.text, self.changes))


Proposer = Callable[[Marked], Iterable[Edit]]


def replacing(start: int, end: int, new: str, cost: float) -> Edit:
    return Edit((Change(start, end, new),), cost)
