"""Mean ratings, Bradley-Terry scores and rank correlations, where judgments share items and raters."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import root
from scipy.sparse.csgraph import connected_components
from scipy.special import expit, ndtri, stdtrit
from scipy.stats import spearmanr

from stylestudio.stats.proportions import Figure, variance_of_mean


def clustered_mean(ratings: ArrayLike, *clusterings: Sequence[int]) -> Figure:
    values = np.asarray(ratings, dtype=float)
    if not len(values):
        return Figure(0)
    return _figure(len(values), values.mean(), variance_of_mean(values, clusterings), clusterings)


def bradley_terry(
    winners: Sequence[str], losers: Sequence[str], *clusterings: Sequence[int]
) -> tuple[dict[str, Figure], bool]:
    """Log-odds that sum to zero, and whether each pair was given half a win each way to keep them finite."""
    names = sorted({*winners, *losers})
    if not names:
        return {}, False
    each = np.eye(len(names))
    won, lost = (each[list(map(names.index, own))] for own in (winners, losers))
    wins = won.T @ lost
    if evened := connected_components(wins, connection="strong")[0] > 1:
        wins = wins + (1 - each) / 2
    games = wins + wins.T

    def excess_wins(scores: np.ndarray) -> np.ndarray:
        return wins.sum(1) - (games * expit(scores[:, None] - scores)).sum(1) - scores.sum()

    scores = root(excess_wins, np.zeros(len(names))).x
    chances = expit(scores[:, None] - scores)
    weights = games * chances * chances.T
    covariance = np.linalg.pinv(np.diag(weights.sum(1)) - weights, hermitian=True, rcond=1e-10)
    influence = len(won) * ((won - lost) * expit((lost - won) @ scores)[:, None]) @ covariance
    counts = (won + lost).sum(0)
    return {
        name: _figure(
            int(counts[at]),
            scores[at],
            max(variance_of_mean(influence[:, at], clusterings), covariance[at, at]),
            clusterings,
        )
        for at, name in enumerate(names)
    }, bool(evened)


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> Figure:
    """Spearman's, with Bonett and Wright's interval."""
    if len(set(first)) < 2 or len(set(second)) < 2:
        return Figure(len(first))
    value = float(spearmanr(first, second).statistic)
    if len(first) < 4 or abs(value) > 1 - 1e-9:
        return Figure(len(first), value)
    margin = ndtri(0.975) * ((1 + value**2 / 2) / (len(first) - 3)) ** 0.5
    return Figure(len(first), value, *np.tanh(np.arctanh(value) + np.array([-margin, margin])).tolist())


def _figure(n: int, value: float, variance: float, clusterings: Sequence[Sequence[int]]) -> Figure:
    freedom = min([n, *(len(set(groups)) for groups in clusterings)]) - 1
    if freedom < 1 or variance == 0:
        return Figure(n, float(value))
    margin = stdtrit(freedom, 0.975) * variance**0.5
    return Figure(n, float(value), float(value - margin), float(value + margin))
