"""How alike a text and each candidate are, once all that the reference population explains is taken away.

Each profile is regressed on the population's, and the remainders are compared. So a trait counts only as far as
other writers lack it, as in the impostors method. Every array's first axis holds two readings: everything, and style.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from stylestudio.attribution.verification.population import Population
from stylestudio.attribution.verification.writing import Writing

_SHRINKING = 0.01
_SAME_WRITING = 0.4  # A partial correlation that two people's writing does not reach.
_TINY = 1e-6


class Measures(NamedTuple):
    """Each is indexed by reading, text and candidate."""

    unique: np.ndarray  # The correlation of the two remainders, beyond what the other candidates explain.
    contrast: np.ndarray  # The same, less what the candidates have in common, such as a genre.
    consistency: np.ndarray  # The correlation between two halves of the candidate's writing.
    kinship: np.ndarray  # The candidate's mean correlation with the other candidates.
    spread: np.ndarray  # Of the text's correlations with the population's people.
    novelty: np.ndarray  # The share of the candidate's profile that the population leaves unexplained.
    text_novelty: np.ndarray  # The same for the text.
    text_words: np.ndarray
    known_words: np.ndarray


class Comparison:
    def __init__(
        self, candidates: Sequence[Writing], population: Population, absent: Collection[int] = ()
    ) -> None:
        """The people at the places in `absent` are left out of the population, like any who is a candidate."""
        self._population = population
        early, late = (
            sparse.vstack(rows, format="csr")
            for rows in zip(*(each.halves() for each in candidates), strict=True)
        )
        self._profiles = population.profiles(early + late)
        self._words = np.array([each.words for each in candidates])

        to_people = self._profiles.likeness(population.people)
        self._use_people(np.setdiff1d(np.arange(len(population.genres)), list(absent)))
        correlations = _partial(to_people[..., self._people], self._inverse, np.ones((2, len(candidates))))
        is_double = (correlations[0] > _SAME_WRITING).any(0)
        self.doubles = int(is_double.sum())  # People of the population who have a candidate's very texts.
        if self.doubles:
            self._use_people(self._people[~is_double])
        self._to_people = to_people[..., self._people]
        self.nearest_genres = [population.genres[self._people[at]] for at in self._to_people[1].argmax(1)]

        self._among = (
            self._profiles.likeness(self._profiles) - self._to_people @ self._inverse @ self._to_people.mT
        )
        self._among += _SHRINKING * np.eye(len(candidates))
        self._consistency = self._correlations(early, late)

    def measure(self, counts: sparse.csr_array, words: Sequence[int]) -> Measures:
        texts = self._population.profiles(counts)
        to_people = texts.likeness(self._population.people)[..., self._people]
        explained = to_people @ self._inverse
        remainder = self._remainder(to_people)
        to_candidates = texts.likeness(self._profiles) - explained @ self._to_people.mT

        sizes = np.sqrt(_diagonal(self._among))
        others = max(len(self._profiles) - 1, 1)
        kinship = ((self._among / sizes[:, :, None] / sizes[:, None, :]).sum(2) - 1) / others
        inverse = np.linalg.inv(self._among)
        totals = inverse.sum(2, keepdims=True)
        centred = inverse - totals @ totals.mT / totals.sum(1, keepdims=True)  # The weights must add up to 0.
        return Measures(
            *np.broadcast_arrays(
                _partial(to_candidates, inverse, remainder),
                _partial(to_candidates, centred, remainder),
                self._consistency[:, None, :],
                kinship[:, None, :],
                _partial(to_people, self._inverse, np.ones_like(remainder)).std(2, keepdims=True),
                (sizes**2)[:, None, :],
                remainder[:, :, None],
                np.array(words)[:, None],
                self._words,
            )
        )

    def _use_people(self, people: np.ndarray) -> None:
        self._people = people
        likeness = self._population.likeness[:, people][:, :, people]
        self._inverse = np.linalg.inv(likeness + _SHRINKING * np.eye(len(people)))

    def _remainder(self, to_people: np.ndarray) -> np.ndarray:
        """The share of each profile that the population leaves unexplained."""
        return np.maximum(1 - (to_people @ self._inverse * to_people).sum(2), _TINY)

    def _correlations(self, first: sparse.csr_array, second: sparse.csr_array) -> np.ndarray:
        """Between the remainders of each row of the first and the same row of the second."""
        one, other = self._population.profiles(first), self._population.profiles(second)
        of_one, of_other = (
            each.likeness(self._population.people)[..., self._people] for each in (one, other)
        )
        shared = _diagonal(one.likeness(other)) - (of_one @ self._inverse * of_other).sum(2)
        return shared / np.sqrt(self._remainder(of_one) * self._remainder(of_other))


def _diagonal(matrices: np.ndarray) -> np.ndarray:
    return np.diagonal(matrices, axis1=1, axis2=2)


def _partial(likeness: np.ndarray, inverse: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Each text's regression weight for each profile, in units of what the regression leaves unexplained."""
    weights = likeness @ inverse
    unexplained = np.maximum(lengths - (weights * likeness).sum(2), _TINY)
    return (
        weights
        / np.sqrt(np.maximum(_diagonal(inverse), _TINY))[:, None, :]
        / np.sqrt(unexplained)[:, :, None]
    )
