"""How often the ranking is right on the candidates' own texts, each held out of what it is compared with."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from stylestudio.attribution.verification.calibration import log10_ratios
from stylestudio.attribution.verification.comparison import Comparison
from stylestudio.attribution.verification.counting import count_features, spaced_words
from stylestudio.attribution.verification.verifier import Verifier
from stylestudio.attribution.verification.writing import PARTS, joined
from stylestudio.core.progress import report

_LENGTHS = (8, 16, 32, 64, 125, 250, 500, 1000, 2000)
_MOST_TRIALS = 300


class Accuracy(NamedTuple):
    everything: float
    style: float
    trials: int


def tried_length(words: int) -> int:
    return max((length for length in _LENGTHS if length <= words), default=_LENGTHS[0])


def try_own_texts(verifier: Verifier, lengths: Sequence[int]) -> dict[int, Accuracy]:
    """For each length in words. A single candidate is always first, so nothing is tried."""
    if len(verifier.authors) == 1:
        return dict.fromkeys(lengths, Accuracy(1.0, 1.0, 0))
    each = max(_MOST_TRIALS // (PARTS * len(verifier.authors)), 1)
    hits: dict[int, list[np.ndarray]] = {length: [] for length in lengths}
    for part in range(max(len(own.parts) for own in verifier.writing)):
        report("Trying the candidates' own texts", part, PARTS)
        held = {at: own.parts[part] for at, own in enumerate(verifier.writing) if part < len(own.parts)}
        rest = [own.without(part) if len(own.parts) > 1 else own for own in verifier.writing]
        comparison = Comparison(rest, verifier.population)
        for length in hits:
            tried = [(at, text) for at, texts in held.items() for text in _openings(texts, length)[:each]]
            texts = [text for _, text in tried]
            measures = comparison.measure(count_features(texts), [len(text.split()) for text in texts])
            hits[length].append(log10_ratios(measures).argmax(2) == [at for at, _ in tried])
    return {length: _accuracy(np.concatenate(own, axis=1)) for length, own in hits.items()}


def _accuracy(hits: np.ndarray) -> Accuracy:
    everything, style = hits.mean(1).round(3).tolist()
    return Accuracy(everything, style, hits.shape[1])


def _openings(texts: Sequence[str], words: int) -> list[str]:
    return ["".join(spaced_words(text)[:words]) for text in joined(texts, 0.7 * words)]
