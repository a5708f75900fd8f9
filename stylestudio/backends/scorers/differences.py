"""What an entailment model makes of the places where a rewrite differs from its original."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification

from stylestudio.backends.embeddings.batches import run_encoder
from stylestudio.backends.runtime import int8, loading
from stylestudio.backends.runtime.hub import Checkpoint


@cache
def load_differences(checkpoint: Checkpoint) -> "Differences":
    return Differences(checkpoint)


class Differences:
    def __init__(self, checkpoint: Checkpoint) -> None:
        labels = {label.lower(): index for index, label in loading.load_config(checkpoint).id2label.items()}
        self._entailment, rounded = labels["entailment"], int8.rounds_encoders()
        self._model = loading.resident_encoder(
            AutoModelForSequenceClassification, checkpoint, in_int8=rounded
        )
        self._tokenizer = loading.load_tokenizer(checkpoint)
        self.signature = checkpoint.signature + ("/int8" if rounded else "")

    def vectors(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """A row a pair: the mean of the last layer over the tokens that went, the same over those that came, and last
        the probability that the first text implies the second.
        """
        model = self._model.get()
        originals, rewrites = map(list, zip(*pairs, strict=True))
        encoded = self._tokenizer(
            originals, rewrites, truncation=True, max_length=512, split_special_tokens=True
        )

        def compute(inputs: dict[str, torch.Tensor]) -> torch.Tensor:
            output = model(**inputs, output_hidden_states=True)
            means = [
                torch.cat([states[places].float().mean(0) for places in self._changed(tokens)])
                for tokens, states in zip(inputs["input_ids"].tolist(), output.hidden_states[-1], strict=True)
            ]
            return torch.column_stack(
                [torch.stack(means), output.logits.float().softmax(-1)[:, self._entailment]]
            )

        return run_encoder(self._tokenizer, encoded, compute, model.device)

    def _changed(self, tokens: list[int]) -> tuple[list[int], list[int]]:
        """Places on each side. Where something was only added or only dropped, the next token stands for the gap."""
        middle, end = (at for at, token in enumerate(tokens) if token == self._tokenizer.sep_token_id)
        matcher = SequenceMatcher(None, tokens[1:middle], tokens[middle + 1 : end], autojunk=False)
        went: list[int] = []
        came: list[int] = []
        for action, start, stop, new_start, new_stop in matcher.get_opcodes():
            if action != "equal":
                went += range(1 + start, 1 + max(stop, start + 1))
                came += range(middle + 1 + new_start, middle + 1 + max(new_stop, new_start + 1))
        return went or [0], came or [0]
