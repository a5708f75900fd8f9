"""Other ways to punctuate the same words."""

import re
from collections.abc import Iterator, Sequence

from stylestudio.guided.edits import TYPING, Edit, replacing
from stylestudio.text.conventions.endings import endings
from stylestudio.text.editing import Change
from stylestudio.text.verbatim import Marked

DASH = r"(?<=[^\W\d]{2})(?: ?(?:--|—) ?| [–-] )(?=[^\W\d]{2}|[aI] )"

# A pattern, and what it may become.
_SWAPS: Sequence[tuple[str, Sequence[str]]] = (
    (r"(?<=[a-z])(?:\.{2,}|…)", ("..", "...", "....", "…")),
    (DASH, (" - ", " -- ", "—", " – ")),
    (r"(?<=[a-z]), (?=(?:but|so) (?:I|i|we|it|they|you|he|she)\b)", ("... ", " - ", " — ")),
    (r"(?<=\w) ?\?+(?=\s|\Z)", ("?", "??", " ?")),
    (r"(?<=\w) ?!+(?=\s|\Z)", ("!", "!!", "!!!", " !")),
    (r"(?<=[a-z]{3}[.!?]) {1,2}(?=[A-Z])", (" ", "  ")),
    (r"(?<=[a-z]) {2,}(?=[a-z])", (" ",)),
)
_NEEDLESS_APOSTROPHE = re.compile(
    r"(?i)\b(?:\w+n(?=['’]t\b)|I(?=['’](?:m|ve)\b)|(?:that|there|what)(?=['’]s\b)|(?:you|they)(?=['’][rv]e\b))['’]"
)
_MISSING_APOSTROPHE = re.compile(
    r"\b(?:[Dd]o|[Dd]oes|[Dd]id|is|was|are|were|have|has|would|could|should)n(?=t\b)|\b(?:[Tt]hat|[Tt]here)(?=s\b)"
)


def swaps(text: Marked) -> Iterator[Edit]:
    if _has_code(text):
        return
    for pattern, forms in _SWAPS:
        for match in re.finditer(pattern, text.visible):
            yield from (replacing(*match.span(), form, TYPING) for form in forms if form != match[0])


def end_marks(text: Marked) -> Iterator[Edit]:
    """A post's last full stop may go, or trail off. Nothing becomes an exclamation, since it may be bad news."""
    for ending in endings(text.text):
        start, end = ending.start, ending.start + len(ending.mark)
        if (
            end == len(text.text.rstrip())
            and ending.mark in ("", ".", "..", "...")
            and not _asks(text.text[:start])
        ):
            yield from (
                replacing(start, end, mark, TYPING) for mark in ("", ".", "...") if mark != ending.mark
            )


def line_ends(text: Marked) -> Iterator[Edit]:
    """Two spaces before a single line break stay, since Markdown needs them."""
    for spaces in re.finditer(r"(?<![ \t])(?:[ \t]+(?=\n\n)| (?=\n))|(?<!\s)\s+\Z", text.visible):
        yield Edit((Change(*spaces.span(), ""),), TYPING, needed="no reader sees it")


def _asks(text: str) -> bool:
    """A question that was typed without its mark."""
    last = re.split(r"[.!?\n]\s", text[-300:])[-1]
    return bool(re.match(r"(?i)\W*(?:wh(?:o|y|at|ere|ich)|how|is|are|do|does|did|can|could|any\w*)\b", last))


def apostrophes(text: Marked) -> Iterator[Edit]:
    """All of a text's at once, since people keep to one keyboard."""
    for form in "'’":
        yield from _everywhere(
            [
                Change(*each.span(), form)
                for each in re.finditer(r"(?<=\w)['’](?=\w)", text.visible)
                if each[0] != form
            ]
        )
    yield from _everywhere(
        [Change(each.end(), each.end(), "'") for each in _MISSING_APOSTROPHE.finditer(text.visible)]
    )
    yield from _everywhere(
        [Change(each.end() - 1, each.end(), "") for each in _NEEDLESS_APOSTROPHE.finditer(text.visible)]
    )


def one_keyboard(text: Marked, *, apostrophe: str) -> Iterator[Edit]:
    """For anonymizing: everyone's dashes, dots and apostrophes come out alike."""
    dashes = [] if _has_code(text) else [(DASH, "—")]
    for pattern, form in ((r"(?<=\w)['’](?=\w|\s)", apostrophe), *dashes, ("…", "...")):
        for match in re.finditer(pattern, text.visible):
            if match[0] != form:
                yield Edit((Change(*match.span(), form),), TYPING, needed="a keyboard can mark its user")


def _has_code(text: Marked) -> bool:
    """There, a dash may be a minus."""
    return any(span.kind == "code" for span in text.fixed)


def _everywhere(changes: list[Change]) -> Iterator[Edit]:
    if changes:
        yield Edit(tuple(changes), TYPING)
