"""Passages that two texts have word for word. A notice, a quotation or a signature says nothing about style."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from stylestudio.attribution.verification.hashing import run_codes, token_codes

LEAST_WORDS = 8

_WORD = re.compile(r"[\w\u0300-\u036f]+(?:['’]\w+)*")
_CLOSING_MARKS = re.compile(r"[^\w\s]*")


@dataclass(frozen=True)
class SharedPassage:
    start: int
    end: int
    words: int
    authors: tuple[str, ...]  # Those whose writing holds some of it.


class PassageIndex:
    """Case, punctuation and line breaks make no difference."""

    def __init__(self, writing: Mapping[str, Sequence[str]]) -> None:
        self._runs = {name: np.unique(_runs("\n".join(texts))) for name, texts in writing.items()}

    def find(self, text: str) -> list[SharedPassage]:
        runs = _runs(text)
        held = {}
        for name, known in self._runs.items():
            if len(known) and (is_held := known[np.searchsorted(known, runs) % len(known)] == runs).any():
                held[name] = is_held
        if not held:
            return []
        words = list(_WORD.finditer(text))
        return [
            SharedPassage(
                *_span(text, words[first], words[after - 1]),
                after - first,
                tuple(name for name, is_held in held.items() if is_held[first:after].any()),
            )
            for first, after in _stretches(np.any(list(held.values()), axis=0))
        ]


def without(text: str, passages: Sequence[SharedPassage]) -> str:
    starts, ends = [0, *(each.end for each in passages)], [*(each.start for each in passages), len(text)]
    return "\n".join(text[start:end] for start, end in zip(starts, ends, strict=True))


def blanked(text: str, passages: Sequence[SharedPassage]) -> str:
    """Line breaks stand for the passages, so that the rest keeps its positions."""
    characters = list(text)
    for each in passages:
        characters[each.start : each.end] = "\n" * (each.end - each.start)
    return "".join(characters)


def without_shared(texts: Sequence[str], others: Sequence[str]) -> list[str]:
    index = PassageIndex({"": others})
    return [rest for text in texts if (rest := without(text, index.find(text))).strip()]


def without_repeats(texts: Sequence[str]) -> list[str]:
    """A passage that one person's texts repeat stays only where it first appears."""
    runs = [_runs(text) for text in texts]
    is_repeat = np.ones(sum(map(len, runs)), dtype=bool)
    is_repeat[np.unique(np.concatenate(runs), return_index=True)[1]] = False
    kept = []
    for text, repeats in zip(
        texts, np.split(is_repeat, np.cumsum([len(own) for own in runs[:-1]], dtype=int)), strict=True
    ):
        if not repeats.any():
            kept.append(text)
            continue
        words = list(_WORD.finditer(text))
        passages = [
            SharedPassage(*_span(text, words[first], words[after - 1]), after - first, ())
            for first, after in _stretches(repeats)
        ]
        kept.append(without(text, passages))
    return [text for text in kept if text.strip()]


def _runs(text: str) -> np.ndarray:
    words = (unicodedata.normalize("NFC", word).lower().replace("’", "'") for word in _WORD.findall(text))
    return run_codes(token_codes(words), LEAST_WORDS)


def _stretches(starts_a_run: np.ndarray) -> list[list[int]]:
    """The first word of each stretch that the runs cover, and the word after it."""
    covered = np.convolve(starts_a_run, np.ones(LEAST_WORDS)) > 0
    return np.flatnonzero(np.diff(covered, prepend=False, append=False)).reshape(-1, 2).tolist()


def _span(text: str, first: re.Match[str], last: re.Match[str]) -> tuple[int, int]:
    marks = _CLOSING_MARKS.match(text, last.end())
    return first.start(), marks.end() if marks else last.end()
