"""What is counted in a text. A change here needs a new reference: run benchmarks/train_verifier.py."""

import html
import re
import unicodedata
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from stylestudio.attribution.verification.hashing import run_codes, token_codes
from stylestudio.text.english.function_words import WORD, is_function_word, mask_content, one_line

VIEWS = ("phrasing", "masked characters", "words", "word pairs")  # The first two see no content word.
_BITS = 18
VIEW_COLUMNS = 1 << _BITS
COLUMNS = len(VIEWS) * VIEW_COLUMNS

_PASSAGE_WORDS = 150
_TOKEN = re.compile(rf"{WORD.pattern}|\d+|[^\w\s]| {{2,}}")
_LINK = re.compile(
    r"(?:https?://|www\.)[^\s)\]]+"
)  # Nobody types these, and all who paste them would look alike.
_ENDING = re.compile(r"(?<=...)(?:ing|ed|ly|tion|ment|ness|ity|ive|ous|able|al|er|est|s)$")


def count_features(texts: Sequence[str]) -> sparse.csr_array:
    """A row for each text. Each passage adds the root of its count, so a burst weighs less than a habit."""
    rows = [_row(text) for text in texts]
    starts = np.cumsum([0, *(len(columns) for columns, _ in rows)], dtype=np.int32)
    all_columns, values = (np.concatenate(part) for part in zip(*rows, strict=True))
    return sparse.csr_array((values, all_columns, starts), shape=(len(texts), COLUMNS))


def spaced_words(text: str) -> list[str]:
    """Each with the space after it, since two spaces are a habit."""
    return re.findall(r"\S+\s*", text)


def cut(text: str, size: int = _PASSAGE_WORDS, least_parts: int = 1) -> list[str]:
    """Into equal parts of about that many words."""
    words = spaced_words(text)
    parts = max(round(len(words) / size), min(least_parts, len(words)), 1)
    return [
        "".join(words[part * len(words) // parts : (part + 1) * len(words) // parts]) for part in range(parts)
    ]


def _row(text: str) -> tuple[np.ndarray, np.ndarray]:
    passages = cut(_LINK.sub("link", unicodedata.normalize("NFC", html.unescape(text))))
    counted = [np.unique(_features(one_line(each).strip()), return_counts=True) for each in passages]
    features, counts = (np.concatenate(part) for part in zip(*counted, strict=True))
    columns, places = np.unique(features, return_inverse=True)
    return columns, np.bincount(places, np.sqrt(counts)).astype(np.float32)


def _features(passage: str) -> np.ndarray:
    tokens = _TOKEN.findall(passage)
    shapes, words = token_codes(map(_shape, tokens)), token_codes(map(str.lower, tokens))
    characters = np.frombuffer(mask_content(passage).encode("utf-32-le"), dtype="<u4").astype(np.uint64)
    runs_by_view = ((shapes, (1, 2, 3)), (characters, (2, 3, 4)), (words, (1,)), (words, (2,)))
    return np.concatenate(
        [
            (run_codes(codes, length) >> np.uint64(64 - _BITS)).astype(np.int32) + view * VIEW_COLUMNS
            for view, (codes, lengths) in enumerate(runs_by_view)
            for length in lengths
        ]
    )


def _shape(token: str) -> str:
    """Of a content word, only its capital and its ending are left, which hint at its part of speech."""
    if token.isdigit():
        return "#"
    if not token[0].isalpha() or is_function_word(token):
        return token
    ending = _ENDING.search(token[-8:])
    return ("^" if token[0].isupper() else "*") + (ending[0] if ending else "")
