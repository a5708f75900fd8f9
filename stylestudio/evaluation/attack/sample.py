"""The documents that every method rewrites."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from stylestudio.anonymization.dataset import Document
from stylestudio.anonymization.preparation import Sentence, usable_sentences


@dataclass(frozen=True)
class Excerpt:
    author: str
    sentences: tuple[Sentence, ...]


Rewrites = list[list[str]]  # For each excerpt, a text for each sentence.


def draw_excerpts(documents: Sequence[Document], per_author: int, sentences: int | None) -> list[Excerpt]:
    """The splits are already in a seeded order, so each author's first documents are a random sample."""
    taken: Counter[str] = Counter()
    excerpts = []
    for document in documents:
        taken[document.author] += 1
        if taken[document.author] <= per_author:
            excerpts.append(Excerpt(document.author, tuple(usable_sentences(document.text)[:sentences])))
    return excerpts


def spread(total: int, most: int | None) -> list[int]:
    """Up to `most` indexes, evenly spaced."""
    count = min(total, most or total)
    return [number * total // count for number in range(count)]


def untouched(excerpts: Sequence[Excerpt]) -> Rewrites:
    return [[sentence.text for sentence in excerpt.sentences] for excerpt in excerpts]
