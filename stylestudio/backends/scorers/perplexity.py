"""Fluency as a causal model's perplexity."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForCausalLM

from stylestudio.backends.embeddings.batches import batches_by_length
from stylestudio.backends.runtime import loading
from stylestudio.backends.runtime.hub import Checkpoint, fetch
from stylestudio.backends.runtime.memo import remember_vectors

_BATCH_TOKENS = 256  # Each has a logit for the whole vocabulary.


def load_perplexity(name: str) -> "Perplexity":
    return _load(fetch(name))


@cache
def _load(checkpoint: Checkpoint) -> "Perplexity":
    return Perplexity(checkpoint)


class Perplexity:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._model = loading.resident_encoder(AutoModelForCausalLM, checkpoint)
        self._tokenizer = loading.load_tokenizer(checkpoint)
        self.signature = checkpoint.signature

    def score(self, sentences: Sequence[str]) -> np.ndarray:
        return np.exp(self.surprise(sentences) / [len(self._encode(each)) - 1 for each in sentences])

    def surprise(self, sentences: Sequence[str]) -> np.ndarray:
        """Each sentence's negative log probability."""
        return remember_vectors(
            f"surprise|{self.signature}", sentences, self._compute, label="Measuring fluency", step=64
        )[:, 0]

    def _encode(self, sentence: str) -> list[int]:
        own = self._tokenizer(sentence or " ", add_special_tokens=False, split_special_tokens=True)
        return [self._tokenizer.eos_token_id, *own["input_ids"][:512]]

    def _compute(self, sentences: list[str]) -> np.ndarray:
        rows, totals = [torch.tensor(self._encode(each)) for each in sentences], np.zeros(len(sentences))
        model = self._model.get()
        for batch in batches_by_length([len(row) for row in rows], _BATCH_TOKENS):
            # Padding on the right needs no mask: no real token attends to it.
            tokens = pad_sequence([rows[at] for at in batch], batch_first=True, padding_value=-100).to(
                model.device
            )
            with torch.inference_mode():
                logits = model(input_ids=tokens[:, :-1].clamp(min=0), use_cache=False).logits.float()
                losses = functional.cross_entropy(
                    logits.flatten(0, 1), tokens[:, 1:].flatten(), reduction="none"
                )
            totals[batch] = losses.view(len(batch), -1).sum(1).float().cpu().numpy()
        return totals
