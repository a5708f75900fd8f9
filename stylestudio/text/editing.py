"""Changing parts of a text while links and code stay as they are."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from stylestudio.text.protected import protected_spans

MASK = "\ue000"  # A private-use character: no letter, space or punctuation.


class Change(NamedTuple):
    start: int
    end: int
    replacement: str


@lru_cache(maxsize=2048)
def masked(text: str) -> str:
    """The text with every protected character blanked, so that positions still match."""
    return apply(text, (Change(start, end, MASK * (end - start)) for start, end in protected_spans(text)))


def apply(text: str, changes: Iterable[Change]) -> str:
    """Of two changes that overlap, the earlier one wins."""
    pieces, position = [], 0
    for change in sorted(changes, key=lambda change: change.start):
        if change.start >= position:
            pieces += [text[position : change.start], change.replacement]
            position = change.end
    return "".join([*pieces, text[position:]])


def cased_like(original: str, replacement: str) -> str:
    if original.isupper() and len(original) > 1:
        return replacement.upper()
    return replacement[:1].upper() + replacement[1:] if original[:1].isupper() else replacement
