"""Shares of yes-or-no outcomes, and paired comparisons of them, where outcomes share items and raters."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import bdtr, ndtri, stdtr, stdtrit

_Z = float(ndtri(0.975))


@dataclass(frozen=True)
class Figure:
    """A value over n cases, with a 95% interval, where each is defined."""

    n: int
    value: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Difference:
    """First against second over n cases, with a 95% interval and a two-sided p-value, where defined."""

    test: str
    n: int
    value: float | None = None
    low: float | None = None
    high: float | None = None
    p: float | None = None


def wilson(value: float, n: float, z: float = _Z) -> tuple[float, float]:
    centre = (value + z**2 / (2 * n)) / (1 + z**2 / n)
    margin = z * (value * (1 - value) / n + z**2 / (4 * n**2)) ** 0.5 / (1 + z**2 / n)
    return min(max(centre - margin, 0.0), value), max(min(centre + margin, 1.0), value)


def share(hits: ArrayLike, *clusterings: Sequence[int]) -> Figure:
    """A Wilson interval, at the smaller sample size that clustered outcomes are worth."""
    values = np.asarray(hits, dtype=float)
    if not len(values):
        return Figure(0)
    mean = float(values.mean())
    variance = variance_of_mean(values, clusterings)
    if variance > 0:
        worth = mean * (1 - mean) / variance
    elif clusterings:
        worth = len(set(clusterings[0]))  # No spread to learn from, so count an item once.
    else:
        worth = len(values)
    return Figure(len(values), mean, *wilson(mean, worth))


def mcnemar(first: ArrayLike, second: ArrayLike) -> Difference:
    """The exact test, with Agresti and Min's interval."""
    test = "exact McNemar test"
    differences = np.asarray(first, dtype=float) - np.asarray(second, dtype=float)
    n, wins, losses = len(differences), int((differences > 0).sum()), int((differences < 0).sum())
    if not n:
        return Difference(test, 0)
    p = min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))
    centre = (wins - losses) / (n + 2)
    margin = _Z * (wins + losses + 1 - (wins - losses) ** 2 / (n + 2)) ** 0.5 / (n + 2)
    return Difference(test, n, (wins - losses) / n, max(centre - margin, -1.0), min(centre + margin, 1.0), p)


def clustered_difference(first: ArrayLike, second: ArrayLike, *clusterings: Sequence[int]) -> Difference:
    test = "paired t-test with clustered errors"
    differences = np.asarray(first, dtype=float) - np.asarray(second, dtype=float)
    if not len(differences):
        return Difference(test, 0)
    mean = float(differences.mean())
    error = variance_of_mean(differences, clusterings) ** 0.5
    freedom = min([len(differences), *(len(set(groups)) for groups in clusterings)]) - 1
    if freedom < 1 or error == 0:
        return Difference(test, len(differences), mean)
    margin = float(stdtrit(freedom, 0.975)) * error
    p = 2 * float(stdtr(freedom, -abs(mean) / error))
    return Difference(test, len(differences), mean, max(mean - margin, -1.0), min(mean + margin, 1.0), p)


def variance_of_mean(values: NDArray[np.float64], clusterings: Sequence[Sequence[int]]) -> float:
    """Cluster-robust, for clusterings that cross in single outcomes. Never below a one-way figure."""
    residuals = values - values.mean()
    independent = float(residuals @ residuals) / len(values) ** 2
    one_way = []
    for groups in clusterings:
        totals = np.bincount(np.unique(groups, return_inverse=True)[1], weights=residuals)
        if len(totals) > 1:
            one_way.append(float(totals @ totals) / len(values) ** 2 * len(totals) / (len(totals) - 1))
    return max([independent, *one_way, independent + sum(variance - independent for variance in one_way)])
