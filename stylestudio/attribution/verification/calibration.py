"""From measures to likelihood ratios, by curves that benchmarks/train_verifier.py fits on cases with known answers."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache

import numpy as np
from scipy.special import expit

from stylestudio.attribution.verification.comparison import Measures
from stylestudio.attribution.verification.population import reference_folder


@dataclass(frozen=True)
class Curve:
    """The log ratio rises with the score. Each list weighs the case's conditions, such as its lengths."""

    mix: list[float]  # Of `unique` and `contrast`, in the score.
    slope: list[float]
    midpoint: list[float]
    low: list[float]  # Conditions are held to the range that training saw.
    high: list[float]

    def log_ratios(self, scores: np.ndarray, conditions: np.ndarray) -> np.ndarray:
        seen = np.clip(conditions, self.low, self.high)
        share = expit(seen @ np.array(self.mix))
        score = share * scores[..., 0] + (1 - share) * scores[..., 1]
        return np.exp(seen @ np.array(self.slope)) * (score - seen @ np.array(self.midpoint))


def log10_ratios(measures: Measures) -> np.ndarray:
    """By reading, text and candidate."""
    natural = [
        load_curves()[curve_name(measures, reading)].log_ratios(*curve_inputs(measures, reading))
        for reading in range(2)
    ]
    return np.array(natural) / np.log(10)


def curve_name(measures: Measures, reading: int) -> str:
    candidates = "one candidate" if measures.unique.shape[2] == 1 else "several candidates"
    return f"{candidates}, {('everything', 'style')[reading]}"


def curve_inputs(measures: Measures, reading: int) -> tuple[np.ndarray, np.ndarray]:
    """Scores and conditions along the last axis. The constants only bring each to about 0, give or take 1."""
    own = Measures(*(each[reading] for each in measures))
    candidates = own.unique.shape[1]
    scores = [own.unique, own.contrast if candidates > 1 else own.unique]
    conditions = [
        np.ones_like(own.unique),
        np.log(own.text_words.clip(1) / 300),
        np.log(own.known_words.clip(1) / 3000),
        np.arcsinh(own.consistency / 0.1),
        np.log(own.spread.clip(1e-6) / 0.012),
        3 * np.log(own.novelty / 0.6),
        4 * np.log(own.text_novelty / 0.8),
    ]
    if candidates > 1:
        conditions += [np.arcsinh(own.kinship / 0.05), np.full_like(own.unique, 2 / candidates)]
    return np.arcsinh(np.stack(scores, axis=-1) / 0.05), np.stack(conditions, axis=-1)


def save_curves(curves: Mapping[str, Curve]) -> None:
    text = json.dumps({name: asdict(curve) for name, curve in curves.items()}, indent=1)
    (reference_folder() / "calibration.json").write_text(f"{text}\n", encoding="utf-8")


@cache
def load_curves() -> dict[str, Curve]:
    stored = json.loads((reference_folder() / "calibration.json").read_text(encoding="utf-8"))
    return {name: Curve(**fields) for name, fields in stored.items()}
