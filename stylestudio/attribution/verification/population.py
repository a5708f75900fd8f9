"""The reference population: other writers, who show what is merely typical."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from stylestudio.attribution.giveaways import Habits, count_habits
from stylestudio.attribution.verification.counting import COLUMNS, VIEW_COLUMNS, VIEWS, count_features, cut
from stylestudio.core.paths import shipped

MOST_WORDS_EACH = 5000

_DAMPING = 0.75
_RARITY = 0.35
_UNSEEN_COUNT = 20  # Added to each feature's count, so that the rarest do not decide alone.


def reference_folder() -> Path:
    return shipped("models") / "reference"


@dataclass(frozen=True)
class Profiles:
    """Weighted counts with a row for each text or person. Every view has the same weight in a row."""

    style: sparse.csr_array
    vocabulary: sparse.csr_array

    def __len__(self) -> int:
        return self.style.shape[0]

    def likeness(self, other: "Profiles") -> np.ndarray:
        """The cosine of each row with each of the other's: first in everything, then in style alone."""
        style, vocabulary = (
            (rows @ columns).toarray().astype(float)
            for rows, columns in zip((self.style, self.vocabulary), other._transposed, strict=True)
        )
        return np.stack([(style + vocabulary) / 2, style])

    @cached_property
    def _transposed(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        return self.style.T.tocsr(), self.vocabulary.T.tocsr()


@dataclass(frozen=True)
class Population:
    genres: tuple[str, ...]  # Of each person.
    counts: sparse.csr_array  # A row for each person.
    habits: Mapping[str, Habits]  # Of each genre.

    @classmethod
    def of(cls, genre: str, people: Sequence[Sequence[str]], words: int = MOST_WORDS_EACH) -> "Population":
        samples = [_sample(texts, words) for texts in people]
        return cls((genre,) * len(people), count_features(samples), {genre: count_habits(samples)})

    def __add__(self, other: "Population") -> "Population":
        counts = sparse.vstack([self.counts, other.counts], format="csr")
        return Population(self.genres + other.genres, counts, {**self.habits, **other.habits})

    def profiles(self, counts: sparse.csr_array) -> Profiles:
        """A feature weighs more the rarer it is in this population."""
        weighted = counts.power(_DAMPING)
        weighted.data *= self._weights[weighted.indices]
        views = [
            normalize(weighted[:, view * VIEW_COLUMNS : (view + 1) * VIEW_COLUMNS]) / np.float32(2**0.5)
            for view in range(len(VIEWS))
        ]
        return Profiles(sparse.hstack(views[:2], format="csr"), sparse.hstack(views[2:], format="csr"))

    @cached_property
    def people(self) -> Profiles:
        return self.profiles(self.counts)

    @cached_property
    def likeness(self) -> np.ndarray:
        return self.people.likeness(self.people)

    @cached_property
    def _weights(self) -> np.ndarray:
        return (self.counts.sum(axis=0) + _UNSEEN_COUNT) ** -_RARITY

    def save(self, folder: Path) -> None:
        """Counts are rounded, and each column is stored as its step from the last, to keep the file small."""
        np.savez_compressed(
            folder / "counts.npz",
            values=self.counts.data.round().astype(np.uint16),
            steps=np.diff(self.counts.indices, prepend=0).astype(np.int32),
            starts=self.counts.indptr,
        )
        habits = {genre: own._asdict() for genre, own in self.habits.items()}
        described = json.dumps({"genres": self.genres, "habits": habits}, ensure_ascii=False, sort_keys=True)
        (folder / "population.json").write_text(f"{described}\n", encoding="utf-8")


@cache
def load_population() -> Population:
    described = json.loads((reference_folder() / "population.json").read_text(encoding="utf-8"))
    with np.load(reference_folder() / "counts.npz") as stored:
        columns = stored["steps"].cumsum(dtype=np.int32)
        counts = sparse.csr_array(
            (stored["values"].astype(np.float32), columns, stored["starts"]),
            shape=(len(described["genres"]), COLUMNS),
        )
    habits = {
        genre: Habits(Counter(own["counts"]), own["words"]) for genre, own in described["habits"].items()
    }
    return Population(tuple(described["genres"]), counts, habits)


def _sample(texts: Sequence[str], words: int) -> str:
    """Passages spread evenly over the writing, with about that many words in all."""
    passages = cut("\n".join(texts))
    wanted = max(round(words / max(len(passages[0].split()), 1)), 1)
    places = np.unique(np.linspace(0, len(passages) - 1, wanted).round().astype(int))
    return "\n".join(passages[at] for at in places)
