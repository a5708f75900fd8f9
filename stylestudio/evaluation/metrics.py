"""Away, Towards, Sim and Joint for one author pair (section 5 of the STYLL paper)."""

import math
from dataclasses import dataclass

import numpy as np

VERSION = "1"  # Part of every signature. Raise it when a formula changes.

_NO_ANGLE = 1e-5  # Radians. Below this, two embeddings differ by rounding alone.
_NO_ROOM = 1e-6


@dataclass(frozen=True)
class PairMetrics:
    """None is undefined: the two authors cannot be told apart, so there is no scale to measure on."""

    away: float | None
    towards: float | None
    sim: float | None
    joint: float | None


def angle(first: np.ndarray, second: np.ndarray) -> float:
    """With the cosine clamped to [0, 1]. The half-angle form is exact near zero, where arccos is not."""
    a, b = (
        vector.astype(np.float64) / np.linalg.norm(vector.astype(np.float64)) for vector in (first, second)
    )
    radians = 2 * math.atan2(np.linalg.norm(a - b), np.linalg.norm(a + b))
    return 0.0 if radians < _NO_ANGLE else min(radians, math.pi / 2)


def measure_pair(
    *,
    source: np.ndarray,
    target: np.ndarray,
    output: np.ndarray,
    output_meaning: float,
    target_meaning: float,
) -> PairMetrics:
    """The meanings are the mean scores of the outputs, and of the target's posts, against the source's posts."""
    apart = angle(source, target)
    away = min(angle(output, source), apart) / apart if apart > 0 else None
    towards = max(apart - angle(output, target), 0) / apart if apart > 0 else None
    room = 1 - target_meaning
    sim = max(output_meaning - target_meaning, 0) / room if room > _NO_ROOM else None
    if away is None or towards is None or sim is None:
        return PairMetrics(away, towards, sim, None)
    return PairMetrics(away, towards, sim, math.sqrt(math.sqrt(away * towards) * sim))
