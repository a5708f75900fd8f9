"""Names in a text, as a transformer tagger finds them."""

import json
from collections.abc import Sequence
from functools import cache

import torch
from transformers import AutoModelForTokenClassification

from stylestudio.backends.embeddings.batches import batches_by_length
from stylestudio.backends.runtime import int8, loading
from stylestudio.backends.runtime.hub import Checkpoint
from stylestudio.backends.runtime.memo import remember_texts
from stylestudio.core.progress import report

Tagged = tuple[int, int, str, float]  # A word's place, its likeliest kind of name, and the chance of that.

_LEAST_CHANCE = 0.05


@cache
def load_tagger(checkpoint: Checkpoint) -> "Tagger":
    return Tagger(checkpoint)


class Tagger:
    """transformers' own pipeline gives each word's best label alone, and a missed name costs more than a false one."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        rounded = int8.rounds_encoders()
        self._model = loading.resident_encoder(AutoModelForTokenClassification, checkpoint, in_int8=rounded)
        self._tokenizer = loading.load_tokenizer(checkpoint)
        labels = [
            label.rpartition("-")[2] for _, label in sorted(loading.load_config(checkpoint).id2label.items())
        ]
        self._kinds = sorted(set(labels) - {"O"})
        self._by_kind = torch.tensor([[float(label == kind) for kind in self._kinds] for label in labels])
        self.signature = checkpoint.signature + "/int8" * rounded

    def tag(self, texts: Sequence[str]) -> list[list[Tagged]]:
        return [
            json.loads(own or "[]")
            for own in remember_texts(f"names|{self.signature}", texts, self._tag, step=512)
        ]

    def _tag(self, texts: list[str]) -> list[str | None]:
        model, found = self._model.get(), [list[Tagged]() for _ in texts]
        encoded = self._tokenizer(texts, truncation=True, max_length=256, return_overflowing_tokens=True)
        rows, done = encoded["input_ids"], 0
        for batch in batches_by_length(list(map(len, rows))):
            report("Finding names", done := done + len(batch), len(rows))
            inputs = self._tokenizer.pad({"input_ids": [rows[row] for row in batch]}, return_tensors="pt")
            with torch.inference_mode():
                best = (
                    model(**inputs.to(model.device)).logits.float().cpu().softmax(-1) @ self._by_kind
                ).max(-1)
            for row, chances, kinds in zip(batch, best.values.tolist(), best.indices.tolist(), strict=True):
                words = encoded.word_ids(row)
                found[encoded["overflow_to_sample_mapping"][row]] += [
                    (*encoded.word_to_chars(row, word), self._kinds[kinds[at]], round(chances[at], 3))
                    for at, word in enumerate(words)
                    if word is not None and word != words[at - 1] and chances[at] >= _LEAST_CHANCE
                ]
        return list(map(json.dumps, found))
