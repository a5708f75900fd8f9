"""The meaning scorers by name."""

from functools import cache

from stylestudio.backends import loading
from stylestudio.backends.builtin_meaning import FastScorer, ThoroughScorer
from stylestudio.backends.catalogue import meter_model
from stylestudio.backends.choosing import choose_meter
from stylestudio.backends.entailment import load_entailment
from stylestudio.backends.hub import Checkpoint, fetch
from stylestudio.backends.meters import MeaningScorer
from stylestudio.backends.mis import HEAD_KEY, MisScorer

NAMES = ("mis", "fast", "thorough")


def choose_meaning_scorer(name: str | None = None) -> tuple[MeaningScorer, str | None]:
    return choose_meter("meaning", name, _load_named, names=NAMES, stand_in="fast")


def _load_named(name: str) -> MeaningScorer:
    if name == "fast":
        return FastScorer()
    if name == "thorough":
        return ThoroughScorer()
    return _load(fetch(meter_model("mis") if name == "mis" else name), name)


@cache
def _load(checkpoint: Checkpoint, name: str) -> MeaningScorer:
    if name == "mis" or HEAD_KEY in loading.read_weights(checkpoint):
        return MisScorer(checkpoint, name)
    return load_entailment(checkpoint)
