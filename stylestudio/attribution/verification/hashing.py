"""Numbers that stand for tokens and for runs of them. They are the same on every machine."""

import zlib
from collections.abc import Iterable

import numpy as np

_MIXER = np.uint64(0x9E3779B97F4A7C15)


def token_codes(tokens: Iterable[str]) -> np.ndarray:
    return np.array([zlib.crc32(token.encode()) for token in tokens], dtype=np.uint64)


def run_codes(codes: np.ndarray, length: int) -> np.ndarray:
    """One for each run of that many neighbours. Its high bits are the best mixed."""
    runs = np.zeros(max(len(codes) - length + 1, 0), dtype=np.uint64)
    for offset in range(length):
        runs = (runs + codes[offset : offset + len(runs)] + np.uint64(1)) * _MIXER
        runs ^= runs >> np.uint64(29)
    return runs * _MIXER
