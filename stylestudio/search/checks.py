"""The models' checks that drop a damaged rewrite. None uses a model that the evaluation scores meaning with."""

from collections.abc import Sequence

from stylestudio.backends.catalogue import meter_model
from stylestudio.backends.entailment import load_entailment
from stylestudio.backends.hub import fetch
from stylestudio.backends.perplexity import load_perplexity

_ENTAILED = 0.9
_FIT_NATS = 3.5  # How much less likely an edited passage may be. A rarer synonym alone costs 2 to 4.
_SENTENCE_NATS = 2.0


class ModelChecks:
    def __init__(self) -> None:
        self._entailment = load_entailment(fetch(meter_model("quick_entailment")))
        self._fluency = load_perplexity(meter_model("quick_fluency"))
        self.models = {"meaning_check": self._entailment.signature, "fluency_check": self._fluency.signature}

    def fits(self, pairs: Sequence[tuple[str, str]], allowed: float = _FIT_NATS) -> list[bool]:
        if not pairs:
            return []
        surprise = self._fluency.surprise([text for pair in pairs for text in pair])
        return [
            after - before <= allowed for before, after in zip(surprise[::2], surprise[1::2], strict=True)
        ]

    def passes(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        """For whole sentences: as fluent, and each implies the other."""
        fluent = [pair for pair, fits in zip(pairs, self.fits(pairs, _SENTENCE_NATS), strict=True) if fits]
        entailed = self._entailment.probabilities(fluent).min(1) if fluent else []
        good = {pair for pair, least in zip(fluent, entailed, strict=True) if least >= _ENTAILED}
        return [pair in good for pair in pairs]
