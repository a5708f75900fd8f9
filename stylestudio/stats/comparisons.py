"""Which of two systems people judged better, where judgments share items and raters.

The variance allows for both. Its degrees of freedom are Satterthwaite's: they fall from the number of items
towards the number of raters, as far as the raters differ in which system they favour.
"""

from collections.abc import Sequence
from math import comb

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import stdtr, stdtrit

from stylestudio.stats.proportions import Difference, variance_of_mean, wilson


def win_rate(wins: ArrayLike, items: Sequence[int], raters: Sequence[int]) -> Difference:
    """The share of wins, tested against a half. Wilson's interval leaves out a half exactly when p < 0.05."""
    test = "score test with clustered errors"
    values = np.asarray(wins, dtype=float)
    if not len(values):
        return Difference(test, 0)
    rate, item_count = float(values.mean()), len(set(items))
    if item_count < 2:
        return Difference(test, len(values), rate)
    if rate in (0, 1):  # No spread to learn from, so count an item once.
        worth, freedom = float(item_count), float(item_count - 1)
    else:
        variance, freedom = _variance_and_freedom(values, items, raters, means=1)
        worth = rate * (1 - rate) / variance
    low, high = wilson(rate, worth, float(stdtrit(freedom, 0.975)))
    p = 2 * float(stdtr(freedom, -abs(rate - 0.5) / (0.25 / worth) ** 0.5))
    return Difference(test, len(values), rate, low, high, p)


def rating_difference(
    ratings: ArrayLike, is_first: ArrayLike, items: Sequence[int], raters: Sequence[int]
) -> Difference:
    """The mean rating of the first system's items, minus that of the other items."""
    test = "t-test with clustered errors"
    values, first = np.asarray(ratings, dtype=float), np.asarray(is_first, dtype=bool)
    if first.all() or not first.any():
        return Difference(test, len(values))
    first_mean, second_mean = float(values[first].mean()), float(values[~first].mean())
    gap = first_mean - second_mean
    item_counts = [len(np.unique(np.asarray(items)[side])) for side in (first, ~first)]
    if min(item_counts) < 2:
        return Difference(test, len(values), gap)
    influence = np.where(
        first, (values - first_mean) / first.mean(), (second_mean - values) / (~first).mean()
    )
    if not influence.any():
        # Each system got one rating throughout. Only two ways to deal out the items part them so well.
        p = 2 / comb(sum(item_counts), item_counts[0]) if gap else 1.0
        return Difference("exact permutation test of items", len(values), gap, p=p)
    variance, freedom = _variance_and_freedom(influence, items, raters, means=2)
    margin = float(stdtrit(freedom, 0.975)) * variance**0.5
    p = 2 * float(stdtr(freedom, -abs(gap) / variance**0.5))
    return Difference(test, len(values), gap, gap - margin, gap + margin, p)


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Adjusted for the number of comparisons. One that could not be tested still counts as one."""
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, place) in enumerate(sorted((p, at) for at, p in enumerate(p_values) if p is not None)):
        highest = max(highest, min(1.0, p * (len(p_values) - rank)))
        adjusted[place] = highest
    return adjusted


def _variance_and_freedom(
    values: NDArray[np.float64], items: Sequence[int], raters: Sequence[int], means: int
) -> tuple[float, float]:
    """Of the values' mean. `means` is how many were estimated from the items."""
    item_count, rater_count = len(set(items)), len(set(raters))
    by_item = variance_of_mean(values, [items])
    by_rater = variance_of_mean(values, [items, raters]) - by_item
    by_item *= (item_count - 1) / (item_count - means)
    variance = by_item + by_rater
    uncertainty = by_item**2 / (item_count - means) + by_rater**2 / max(rater_count - 1, 1)
    return variance, variance**2 / uncertainty
