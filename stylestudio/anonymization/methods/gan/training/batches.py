"""Drawing training batches, and each sentence's 2 + 2 partners."""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from stylestudio.anonymization.dataset import Document
from stylestudio.core.errors import UserError

T = TypeVar("T")

# A batch comes from this share of the sentences, sorted by length, so it needs little padding.
_LENGTH_WINDOW = 0.05


class Encoder(Protocol):
    def encode(self, words: Iterable[str]) -> list[int]: ...


class Example(NamedTuple):
    author: str
    document: int
    tokens: list[int]


def neighbours(by_length: Sequence[T], count: int, rng: random.Random) -> list[T]:
    reach, centre = max(count, int(_LENGTH_WINDOW * len(by_length) / 2)), rng.randrange(len(by_length))
    return rng.choices(by_length[max(centre - reach, 0) : centre + reach], k=count)


class Examples:
    def __init__(self, documents: Iterable[Document], vocabulary: Encoder, longest: int) -> None:
        self.all = [
            Example(document.author, number, vocabulary.encode(sentence.split())[:longest])
            for number, document in enumerate(documents)
            for sentence in document.sentences
        ]
        self.all.sort(key=lambda example: len(example.tokens))
        self._by_author: dict[str, list[Example]] = {}
        for example in self.all:
            self._by_author.setdefault(example.author, []).append(example)
        self._authors = sorted(self._by_author)
        if len(self._authors) < 2:
            raise UserError("Training needs sentences by at least 2 authors.")

    def batch(self, size: int, rng: random.Random) -> list[Example]:
        return neighbours(self.all, size, rng)

    def partners(self, example: Example, rng: random.Random) -> list[Example]:
        """Two by its author, from other documents if there are any, which keeps out their topic; two by others."""
        drawn = rng.choices(self._by_author[example.author], k=12)
        same = sorted(drawn, key=lambda other: (other.document == example.document, other is example))[:2]
        others: list[Example] = []
        while len(others) < 2:
            if (other := rng.choice(self.all)).author != example.author:
                others.append(other)
        return same + others
