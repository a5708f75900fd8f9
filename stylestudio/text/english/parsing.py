"""spaCy's analysis of a post, made once however many authors it is rewritten for."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from stylestudio.text.editing import MASK, masked
from stylestudio.text.english.resources import spacy_pipeline
from stylestudio.text.hidden import storable

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token


@lru_cache(maxsize=2048)
def parse(text: str) -> "Doc":
    """Positions match the text, but case may not: the tagger takes shouted words for names."""
    if masked(text).isupper() and len(text.lower()) == len(text):
        text = text.lower()
    return spacy_pipeline()(storable(text), disable=["ner"])


def end_of(token: "Token") -> int:
    return token.idx + len(token)


def is_editable(text: str, first: "Token", last: "Token") -> bool:
    return MASK not in masked(text)[first.idx : end_of(last)]


def whole_runs(document: "Doc", text: str, longest: int) -> Iterator["Span"]:
    """Each run of up to `longest` tokens that is no part of a longer word in `text`, which has the same positions."""
    for first in document:
        for last in document[first.i : first.i + longest]:
            start, end = first.idx, end_of(last)
            if not re.search(r"[\w'’/-]", text[max(start - 1, 0) : start] + text[end : end + 1]):
                yield document[first.i : last.i + 1]
