"""Causal and encoder-decoder language models behind one batch interface."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM

from stylestudio.backends import loading, packed
from stylestudio.backends.decoding import Row, shared_prefix
from stylestudio.backends.hub import Checkpoint, fetch
from stylestudio.backends.padded import PaddedEngine
from stylestudio.backends.prompts import Completion, Prompt
from stylestudio.errors import ModelUnavailable, UserError
from stylestudio.progress import report

_BATCH_ROWS = 48
_BATCH_TOKENS = 12_000  # Rows times the longest of them, which is what their keys and values take.
_ENCODER_DECODER_CONTEXT = 1024  # T5's relative positions have no limit, but it was tuned on no more.


def load_language_model(name: str, precision: str = "full") -> "LocalModel":
    """One object a checkpoint. Its weights load when it first generates."""
    return _load(fetch(name), precision)


@cache
def _load(checkpoint: Checkpoint, precision: str) -> "LocalModel":
    return LocalModel(checkpoint, precision)


class LocalModel:
    def __init__(self, checkpoint: Checkpoint, precision: str = "full", *, model: Any = None) -> None:
        """`model` replaces the checkpoint's weights, as after fine-tuning."""
        self._checkpoint = checkpoint
        self._model = model
        self._started: tuple[packed.PackedEngine | PaddedEngine, set[int]] | None = None
        self._config = config = loading.load_config(checkpoint)
        if any(
            name.endswith(("MaskedLM", "Classification", "BertModel")) for name in config.architectures or ()
        ):
            raise ModelUnavailable(
                f"{checkpoint.name} cannot write text. Name a causal or encoder-decoder model."
            )
        self._auto_class = AutoModelForSeq2SeqLM if config.is_encoder_decoder else AutoModelForCausalLM
        self.architecture: str = config.model_type
        self.tokenizer = loading.load_tokenizer(checkpoint)
        self.parameters = loading.count_parameters(self._auto_class, checkpoint)
        self._precision = loading.choose_precision(precision, self.parameters)
        self.signature = checkpoint.signature + ("" if self._precision == "full" else f"/{self._precision}")
        self.context_tokens: int = getattr(config, "max_position_embeddings", None) or (
            _ENCODER_DECODER_CONTEXT if config.is_encoder_decoder else 2048
        )

    def count_tokens(self, text: str) -> int:
        return len(self._encode(text))

    def generate(self, prompts: Sequence[Prompt], *, label: str = "Writing") -> list[Completion]:
        if not prompts:
            return []
        if self._started is None:
            report(f"Loading {self._checkpoint.name}")  # A job that overtakes here may load it first.
        self._started = engine, ends = self._started or self._start()
        rows = [Row(prompt, self._encode(prompt.text), self.tokenizer, ends) for prompt in prompts]
        for row in rows:
            self._check_fit(row)

        def tick() -> None:
            report(label, sum(row.completion is not None for row in rows), len(rows))

        shared = len(shared_prefix(rows)) if isinstance(engine, packed.PackedEngine) else 0
        with torch.inference_mode():
            for batch in _batches(rows, shared, self.context_tokens):
                engine.complete(batch, tick)
        return [row.completion for row in rows if row.completion]

    def _start(self) -> tuple[packed.PackedEngine | PaddedEngine, set[int]]:
        if self._model is None:
            self._model = loading.load_model(self._auto_class, self._checkpoint, self._precision)
        listed = self._model.generation_config.eos_token_id
        ends = {*(listed if isinstance(listed, list) else [listed]), self.tokenizer.eos_token_id} - {None}
        if packed.supports(self._config):
            return packed.PackedEngine(self._model), ends
        return PaddedEngine(self._model, self.tokenizer.pad_token_id or 0), ends

    def _encode(self, text: str) -> list[int]:
        # A post that quotes "<|endoftext|>" is still only text.
        return self.tokenizer(text, split_special_tokens=True)["input_ids"]

    def _check_fit(self, row: Row) -> None:
        needed = len(row.prompt_tokens) + (0 if self._config.is_encoder_decoder else row.prompt.max_tokens)
        if needed > self.context_tokens:
            raise UserError(
                f"A prompt and its answer need {needed} tokens, and {self._checkpoint.name} reads at most "
                f"{self.context_tokens}. Name a model with a longer context."
            )


def _batches(rows: list[Row], shared: int, context: int) -> Iterator[list[Row]]:
    """Rows of like length go together, so that they end together."""
    batch: list[Row] = []
    for row in sorted(rows, key=lambda row: len(row.prompt_tokens)):
        longest = len(row.prompt_tokens) + max(other.prompt.max_tokens for other in [*batch, row])
        # Padding makes every row as long as the longest prompt plus the longest answer.
        too_big = (len(batch) + 1) * (longest - shared) > _BATCH_TOKENS or longest > context
        if batch and (too_big or len(batch) == _BATCH_ROWS):
            yield batch
            batch = []
        batch.append(row)
    yield batch
