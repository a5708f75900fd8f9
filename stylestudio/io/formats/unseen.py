"""Text that a file holds and its reader does not see."""

import re
from collections.abc import Iterator

Colour = tuple[float, float, float]  # Red, green and blue, from 0 to 255.

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)
LEAST_CONTRAST = 36  # In any one of the three. #ddd on white falls just short.
LEAST_POINTS = 2.5
BLACKED_OUT = "blacked-out"

_MARKER = "[text left out]"
_QUOTED, _QUOTED_CHARACTERS = 20, 200


def why_invisible(ink: Colour, paper: Colour) -> str | None:
    if max(abs(one - other) for one, other in zip(ink, paper, strict=True)) >= LEAST_CONTRAST:
        return None
    return why_covered(paper)


def why_covered(cover: Colour) -> str:
    return BLACKED_OUT if min(cover) < 128 else "hidden"


def with_single_markers(text: str) -> str:
    """A bar over several lines is one bar."""
    return re.sub(rf"({re.escape(_MARKER)})(?: \1)+", r"\1", text)


def without_markers(text: str) -> str:
    """For a sample of someone's writing."""
    return re.sub(r"\[[a-z ]+ left out\]", "", text)


class LeftOut:
    """Collects what a reader leaves out, to tell the user."""

    def __init__(self) -> None:
        self._texts: dict[str, dict[str, None]] = {}

    def replace(self, text: str, why: str) -> str:
        """What stands in the text's place. A black bar is there to be seen, so it leaves a marker."""
        if not text.strip():
            return text if why == BLACKED_OUT else ""
        self._texts.setdefault(why, {})[" ".join(text.split())] = None
        return text.replace(text.strip(), _MARKER) if why == BLACKED_OUT else ""

    def notices(self, name: str) -> Iterator[str]:
        for why, texts in self._texts.items():
            quoted = ", ".join(f"“{text[:_QUOTED_CHARACTERS]}”" for text in list(texts)[:_QUOTED])
            more = f" and {len(texts) - _QUOTED} more" if len(texts) > _QUOTED else ""
            yield f"{why.capitalize()} text in {name} was left out: {quoted}{more}"
