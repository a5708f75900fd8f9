"""Fluency as a causal model's perplexity."""

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn import functional
from transformers import AutoModelForCausalLM

from stylestudio.backends import loading
from stylestudio.backends.hub import fetch
from stylestudio.backends.memo import remember_vectors


class Perplexity:
    def __init__(self, name: str) -> None:
        checkpoint = fetch(name)
        self._model = loading.load_model(AutoModelForCausalLM, checkpoint)
        self._tokenizer = loading.load_tokenizer(checkpoint)
        self.signature = checkpoint.signature

    def score(self, sentences: Sequence[str]) -> np.ndarray:
        def compute(new: list[str]) -> np.ndarray:
            return np.array([self._one(sentence) for sentence in new])

        return remember_vectors(
            f"perplexity|{self.signature}", sentences, compute, label="Measuring fluency", step=32
        )[:, 0]

    def _one(self, sentence: str) -> float:
        own = self._tokenizer(sentence or " ", add_special_tokens=False, split_special_tokens=True)[
            "input_ids"
        ]
        tokens = torch.tensor([self._tokenizer.eos_token_id, *own[:512]], device=self._model.device)
        with torch.inference_mode():
            return (
                functional.cross_entropy(self._model(input_ids=tokens[None, :-1]).logits[0], tokens[1:])
                .exp()
                .item()
            )
