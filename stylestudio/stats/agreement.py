"""Agreement on nominal or ordered labels, with missing ratings.

Standard errors follow Gwet's linearisation, which treats the items as a sample and the raters as given.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import stdtrit

Floats = NDArray[np.float64]

_TINY = 1e-12
_NO_PAIRS = "no item has two ratings"
_ONE_LABEL = "every rating is the same label, so chance agreement is already total"
_BANDS = [(0.2, "slight"), (0.4, "fair"), (0.6, "moderate"), (0.8, "substantial")]

COEFFICIENT_NAMES = {
    "percent": "Percent agreement",
    "fleiss_kappa": "Fleiss' kappa",
    "krippendorff_alpha": "Krippendorff's alpha",
    "gwet_ac1": "Gwet's AC1",
    "cohen_kappa": "Cohen's kappa",
    "ordinal_alpha": "Krippendorff's ordinal alpha",
    "weighted_kappa": "Fleiss' kappa, quadratic weights",
    "cohen_weighted_kappa": "Cohen's kappa, quadratic weights",
}


@dataclass(frozen=True)
class Coefficient:
    """With a 95% interval. Where the value or the interval is None, `note` says why."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    band: str | None = None
    note: str | None = None


def landis_koch(value: float) -> str:
    value = round(value, 2)  # The bands are published to two decimals.
    if value < 0:
        return "poor"
    return next((band for top, band in _BANDS if value <= top), "almost perfect")


def agreement(counts: ArrayLike) -> dict[str, Coefficient]:
    """`counts[i][k]` is how many raters gave item i label k. An unused label still counts for AC1."""
    if (table := _rated_items(counts)) is None:
        return dict.fromkeys(list(COEFFICIENT_NAMES)[:4], _undefined(_NO_PAIRS))
    raters, labels = table.sum(axis=1), table.shape[1]
    paired = raters >= 2
    observed = (table * (table - 1)).sum(axis=1) / np.maximum(raters * (raters - 1), 1)
    shares = table / raters[:, None]
    prevalence = shares.mean(axis=0)
    # With one label there is nothing to choose between: chance agreement is 1.
    gwet_chance = shares @ (1 - prevalence) / (labels - 1) if labels > 1 else np.ones(len(table))
    return {
        "percent": _percent(observed, paired, labels),
        "fleiss_kappa": _corrected(observed, shares @ prevalence, paired),
        "krippendorff_alpha": _krippendorff(table[paired]),
        "gwet_ac1": _corrected(observed, gwet_chance, paired),
    }


def ordinal_agreement(counts: ArrayLike, positions: ArrayLike) -> dict[str, Coefficient]:
    """`positions` are the labels' places on the scale. Alpha uses only their order."""
    if (table := _rated_items(counts)) is None:
        return dict.fromkeys(["ordinal_alpha", "weighted_kappa"], _undefined(_NO_PAIRS))
    places = np.asarray(positions, dtype=float)
    raters, weights = table.sum(axis=1), _quadratic_weights(places)
    paired, shares = raters >= 2, table / raters[:, None]
    observed = (table * (table @ weights - 1)).sum(axis=1) / np.maximum(raters * (raters - 1), 1)
    uses = table[paired].sum(axis=0)
    middle_ranks = (places[:, None] > places) @ uses + uses / 2
    return {
        "ordinal_alpha": _krippendorff(table[paired], _quadratic_weights(middle_ranks)),
        "weighted_kappa": _corrected(observed, shares @ weights @ shares.mean(axis=0), paired),
    }


def cohen_weighted_kappa(pairs: ArrayLike, positions: ArrayLike) -> Coefficient:
    """`pairs[i]` are the numbers of the labels that two raters gave item i."""
    weights = _quadratic_weights(np.asarray(positions, dtype=float))
    first, second = np.asarray(pairs).T
    chance = (weights[second].mean(axis=0)[first] + weights[first].mean(axis=0)[second]) / 2
    return _corrected(weights[first, second], chance, np.ones(len(first), dtype=bool))


def _rated_items(counts: ArrayLike) -> Floats | None:
    """None unless some item has two ratings."""
    table = np.asarray(counts, dtype=float)
    return table[table.sum(axis=1) > 0] if table.size and table.sum(axis=1).max() >= 2 else None


def _quadratic_weights(places: Floats) -> Floats:
    squares = (places[:, None] - places) ** 2
    return 1 - squares / max(squares.max(), _TINY)


def agreement_between(first: ArrayLike, second: ArrayLike) -> dict[str, Coefficient]:
    """Percent agreement and Cohen's kappa between two sides, each given as counts by item and label.

    Where a side has several ratings of an item, this is the agreement of one of them drawn at random.
    """
    one, other = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    both = (one.sum(axis=-1) > 0) & (other.sum(axis=-1) > 0)
    if not both.any():
        return dict.fromkeys(["percent", "cohen_kappa"], _undefined("no item has a choice from both sides"))
    one, other = (side[both] / side[both].sum(axis=1, keepdims=True) for side in (one, other))
    observed = (one * other).sum(axis=1)
    chance = (one @ other.mean(axis=0) + other @ one.mean(axis=0)) / 2
    return {
        "percent": _percent(observed, both[both], one.shape[1]),
        "cohen_kappa": _corrected(observed, chance, both[both]),
    }


def _percent(observed: Floats, paired: NDArray[np.bool_], labels: int) -> Coefficient:
    raw = _corrected(observed, np.zeros(len(observed)), paired, floor=0.0)
    if labels < 2:
        return replace(raw, band=None)
    # The bands describe agreement beyond chance. Coin flips agree half the time, which is not "moderate".
    return replace(raw, band=landis_koch((observed[paired].mean() - 1 / labels) / (1 - 1 / labels)))


def _corrected(
    observed: Floats, chance: Floats, paired: NDArray[np.bool_], floor: float = -1.0
) -> Coefficient:
    """From each item's observed agreement and its part in chance agreement."""
    expected = chance.mean()
    if 1 - expected < _TINY:
        return _undefined(_ONE_LABEL)
    value = (observed[paired].mean() - expected) / (1 - expected)
    own = (observed - expected) * paired / paired.mean()
    parts = (own - 2 * (1 - value) * (chance - expected)) / (1 - expected)
    return _with_interval(value, parts, expected, int(paired.sum()), floor)


def _krippendorff(table: Floats, weights: Floats | None = None) -> Coefficient:
    alike = table if weights is None else table @ weights  # Each label's count, with its neighbours' part.
    raters = table.sum(axis=1)
    typical = raters.mean()
    prevalence = table.mean(axis=0) / typical
    expected = float(alike.mean(axis=0) / typical @ prevalence)
    if 1 - expected < _TINY:
        return _undefined(_ONE_LABEL)
    observed = (table * (alike - 1)).sum(axis=1) / (typical * (raters - 1))
    large_sample = (observed.mean() - expected) / (1 - expected)
    excess = (raters - typical) / typical
    chance = alike @ prevalence / typical - expected * excess
    own = observed - observed.mean() * excess - expected
    parts = (own - 2 * (1 - large_sample) * (chance - expected)) / (1 - expected)
    value = large_sample + (1 - large_sample) / raters.sum()
    return _with_interval(value, parts, expected, len(table), -1.0)


def _with_interval(value: float, parts: Floats, expected: float, paired: int, floor: float) -> Coefficient:
    value = float(value)
    if paired < 2:
        return Coefficient(value, band=landis_koch(value), note="an interval needs two items rated twice")
    margin = stdtrit(len(parts) - 1, 0.975) * parts.std(ddof=1) / np.sqrt(len(parts))
    if margin < _TINY:
        # Items that all look alike do not prove certainty. Allow for others that the sample missed.
        margin = (1 - 0.025 ** (1 / paired)) / (1 - expected)
    low, high = max(value - margin, min(floor, value)), min(value + margin, 1.0)
    return Coefficient(value, float(low), float(high), landis_koch(value))


def _undefined(reason: str) -> Coefficient:
    return Coefficient(note=f"undefined: {reason}")
