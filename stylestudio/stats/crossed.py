"""Intervals and a paired test for a mean over source-by-target pairs.

Pairs that share an author are not independent. The variance is a two-way cluster jackknife, read against
Student's t. Nothing is drawn at random, so the same values always give the same result.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import stdtr, stdtrit

MIN_AUTHORS = 3

Pair = tuple[str, str]  # Source, target.
Codes = NDArray[np.int_]


@dataclass(frozen=True)
class Estimate:
    """A mean with its 95% interval and the two-sided p-value against zero. What is undefined is NaN."""

    mean: float
    low: float
    high: float
    p_value: float
    pairs: int  # That went into the mean.
    undefined: int  # Left out of it.

    @property
    def has_interval(self) -> bool:
        return not math.isnan(self.low)


def crossed_mean(values: ArrayLike, pairs: Sequence[Pair]) -> Estimate:
    """The interval is undefined with fewer than `MIN_AUTHORS` sources or targets among the defined values."""
    given = np.asarray(values, dtype=float)
    defined = ~np.isnan(given)
    kept = given[defined]
    people: dict[str, int] = {}
    codes = [people.setdefault(author, len(people)) for pair in pairs for author in pair]
    sources, targets = np.array(codes, dtype=int).reshape(-1, 2)[defined].T
    mean = float(kept.mean()) if kept.size else math.nan
    counts = kept.size, given.size - kept.size
    fewest = min(np.unique(sources).size, np.unique(targets).size)
    if fewest < MIN_AUTHORS:
        return Estimate(mean, math.nan, math.nan, math.nan, *counts)
    error = math.sqrt(_variance(kept - mean, sources, targets))
    if error < 1e-12:
        return Estimate(mean, mean, mean, float(abs(mean) < 1e-12), *counts)
    margin = float(stdtrit(fewest - 1, 0.975)) * error
    return Estimate(
        mean, mean - margin, mean + margin, 2 * float(stdtr(fewest - 1, -abs(mean) / error)), *counts
    )


def crossed_difference(first: ArrayLike, second: ArrayLike, pairs: Sequence[Pair]) -> Estimate:
    """The paired test: first minus second, on the pairs where both are defined."""
    return crossed_mean(np.asarray(first, dtype=float) - np.asarray(second, dtype=float), pairs)


def _variance(residuals: NDArray[np.float64], sources: Codes, targets: Codes) -> float:
    by_source, by_target = _jackknife(residuals, sources), _jackknife(residuals, targets)
    by_pair = _jackknife(residuals, np.arange(residuals.size))
    if np.isin(sources, targets).any():  # A corpus without roles: a person leaves both of theirs at once.
        both = _jackknife(residuals, sources, targets)
    else:
        both = by_source + by_target - by_pair  # Each pair's own noise is in both of the first two.
    return max(both, by_source, by_target, by_pair)  # By chance `both` can be too small, or negative.


def _jackknife(residuals: NDArray[np.float64], *memberships: Codes) -> float:
    """The variance of the mean, from how far it moves when each group's pairs are left out in turn."""
    groups = np.concatenate(memberships)
    sizes = np.bincount(groups)
    shifts = np.bincount(groups, np.tile(residuals, len(memberships))) / np.maximum(residuals.size - sizes, 1)
    return float(shifts @ shifts * (1 - 1 / np.count_nonzero(sizes)))
