"""Splitting text into pieces that join back into exactly the same text."""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

import sentencex

from stylestudio.text.editing import MASK, masked
from stylestudio.text.hidden import storable
from stylestudio.text.protected import protected_spans

_PARAGRAPH_END = re.compile(r"\n[^\S\n]*\n\s*")
# Where a text can be cut cleanly. Whether a full stop there ends a sentence is for the library to say.
_SENTENCE_END = re.compile(r"(?<![.!?…])[.!?…]+[\"'”’)\]*]*(?:\[\^\d+\])*\s+|[。！？]+\s*|\n\s*")
_SURE_END = re.compile(r"\n|[!?]\s")
_CLAUSE_END = re.compile(r"[,;:]\s+")
_WORD_END = re.compile(r"\s+")
_LIST_NUMBER = re.compile(r"\s*\d{1,3}\.\s*")
_QUESTION = re.compile(
    r"(?i)(?:(?:hey|hi|so|ok|wait|but|and),? )?(?:(?:why|how|what|where|when) )?"
    r"(?:can|could|would|will|do|does|did|are|is|am|should) (?:you|u|i|we|they|he|she|there|any\w+) \w"
)


def split_sentences(text: str) -> list[str]:
    """Each piece keeps the white space after it. Links and code are never split."""
    return _split_after(_SENTENCE_END, text)


def split_to_fit(text: str, fits: Callable[[str], bool]) -> list[str]:
    """Few pieces that each fit, broken at paragraphs if possible, else at sentences, clauses or words.

    A single word, link or block of code that does not fit stays whole.
    """
    return _fit(text, fits, (_PARAGRAPH_END, _SENTENCE_END, _CLAUSE_END, _WORD_END))


def _fit(text: str, fits: Callable[[str], bool], boundaries: tuple[re.Pattern[str], ...]) -> list[str]:
    if not boundaries or fits(text):
        return [text]
    pieces: list[str] = []
    for part in _split_after(boundaries[0], text):
        if pieces and fits(pieces[-1] + part):
            pieces[-1] += part
        else:
            pieces += _fit(part, fits, boundaries[1:])
    return pieces


def _split_after(boundary: re.Pattern[str], text: str) -> list[str]:
    inside = {position for start, end in protected_spans(text) for position in range(start + 1, end)}
    cuts = [match for match in boundary.finditer(text) if match.end() not in inside]
    if boundary is _SENTENCE_END and cuts:
        cuts = _sentence_ends(text, cuts)
    pieces, start = [], 0
    for cut in cuts:
        piece = text[start : cut.end()]
        if piece.strip() and not _LIST_NUMBER.fullmatch(piece):
            pieces.append(piece)
            start = cut.end()
    return [*pieces, text[start:]] if text[start:] else pieces


def _sentence_ends(text: str, cuts: list[re.Match[str]]) -> list[re.Match[str]]:
    without_notes = re.sub(r"\[\^\d+\]", lambda note: " " * len(note[0]), text)
    readable = storable(masked(without_notes).replace(MASK, "x"))
    ends = list(accumulate(map(len, sentencex.segment("en", readable))))
    return [
        cut
        for cut in cuts
        if _SURE_END.search(cut[0]) or bisect_right(ends, cut.start()) < bisect_right(ends, cut.end())
    ]


def asks(text: str) -> bool:
    """Whether its last sentence is a question, with its mark or without."""
    last = (split_sentences(text) or [""])[-1].strip()
    return bool(re.search(r"\?\W*\Z", last) or (last[-1:].isalnum() and _QUESTION.match(last)))
