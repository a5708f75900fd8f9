"""Whether two texts imply each other, according to a natural language inference model."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from transformers import AutoModelForSequenceClassification

from stylestudio.backends.embeddings.batches import both_directions, run_encoder
from stylestudio.backends.runtime import loading
from stylestudio.backends.runtime.hub import Checkpoint
from stylestudio.backends.runtime.memo import remember_vectors
from stylestudio.core.errors import ModelUnavailable


@cache
def load_entailment(checkpoint: Checkpoint) -> "Entailment":
    return Entailment(checkpoint)


class Entailment:
    """A meter does without int8, so that its scores repeat."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        labels = {label.lower(): index for index, label in loading.load_config(checkpoint).id2label.items()}
        if "entailment" not in labels:
            raise ModelUnavailable(
                f"{checkpoint.name} cannot score meaning: it is neither MIS nor a classifier with an "
                "'entailment' label. Name such a model, or choose mis, fast or thorough."
            )
        self._label = labels["entailment"]
        self._contradiction = labels.get("contradiction", (self._label + 1) % len(labels))
        self._model = loading.resident_encoder(AutoModelForSequenceClassification, checkpoint)
        self._tokenizer = loading.load_tokenizer(checkpoint)
        self.signature = checkpoint.signature

    def probabilities(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """For each pair, that the first text implies the second, and that the second implies the first."""
        return remember_vectors(
            f"entailment|{self.signature}", pairs, self._compute, label="Comparing meanings", step=32
        )

    def verdicts(self, pairs: Sequence[tuple[str, str]], *, label: str | None = None) -> np.ndarray:
        """One way only: the log probabilities that the first text implies the second, and that it contradicts it."""
        return remember_vectors(f"verdicts|{self.signature}", pairs, self._judge, label=label, step=64)

    def score(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        return self.probabilities(pairs).mean(1)

    def _compute(self, pairs: list[tuple[str, str]]) -> np.ndarray:
        model = self._model.get()
        directions = both_directions(
            self._tokenizer,
            pairs,
            lambda inputs: model(**inputs).logits.float().softmax(-1)[:, self._label],
            model.device,
        )
        return np.stack(directions, axis=1)

    def _judge(self, pairs: list[tuple[str, str]]) -> np.ndarray:
        model, columns = self._model.get(), [self._label, self._contradiction]
        encoded = self._tokenizer(
            *map(list, zip(*pairs, strict=True)), truncation=True, max_length=512, split_special_tokens=True
        )
        return run_encoder(
            self._tokenizer,
            encoded,
            lambda inputs: model(**inputs).logits.float().log_softmax(-1)[:, columns],
            model.device,
        )
