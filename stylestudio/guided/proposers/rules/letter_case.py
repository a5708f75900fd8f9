"""Other ways to capitalize the same words. What is protected keeps its capitals."""

import re
from collections.abc import Iterator

from stylestudio.guided.edits import TYPING, Edit
from stylestudio.text.conventions.casing import lower_case, sentence_case, upper_case
from stylestudio.text.editing import Change, apply
from stylestudio.text.verbatim import Marked, may_be_shouted


def cases(text: Marked, *, shouts: bool) -> Iterator[Edit]:
    """Each is one whole way of typing a post, so no two of them mix."""
    small = lower_case(text.text)
    ways = [sentence_case(lower_case(text.text) if text.visible.isupper() else text.text), small]
    ways.append(re.sub(r"\bi\b(?!\.\w)", "I", small))
    exact = [(span.start, span.end) for span in text.fixed if not may_be_shouted(span, text.text)]
    for way in ways:
        yield from _recased(text, way, exact if text.text.isupper() else [span[:2] for span in text.fixed])
    if shouts:
        yield from _recased(text, upper_case(text.text), exact)


def _recased(text: Marked, cased: str, exact: list[tuple[int, int]]) -> Iterator[Edit]:
    if len(cased) == len(text.text):  # "ß" has no capital of its own.
        cased = apply(cased, (Change(start, end, text.text[start:end]) for start, end in exact))
        if cased != text.text:
            yield Edit((Change(0, len(cased), cased),), TYPING)
