"""Causal and encoder-decoder language models behind one batch interface."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import torch
from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM

from stylestudio.backends.generation import packed
from stylestudio.backends.generation.addresses import is_address
from stylestudio.backends.generation.chat import PromptEncoder
from stylestudio.backends.generation.decoding import Row, shared_prefix
from stylestudio.backends.generation.padded import PaddedEngine
from stylestudio.backends.generation.prompts import Completion, Finished, Prompt
from stylestudio.backends.generation.t5 import T5Engine
from stylestudio.backends.runtime import int8, loading
from stylestudio.backends.runtime.eviction import Resident
from stylestudio.backends.runtime.hub import Checkpoint, fetch
from stylestudio.backends.runtime.kernels import attention
from stylestudio.backends.runtime.kernels.kernel import Kernel
from stylestudio.backends.runtime.linear import pack_layers
from stylestudio.core.errors import ModelUnavailable, UserError
from stylestudio.core.memory import reuse_freed_memory
from stylestudio.core.progress import report, wait_for_language_model

if TYPE_CHECKING:
    from stylestudio.backends.generation.server import RemoteModel

_BATCH_ROWS = {"cpu": 48, "cuda": 256}
_BATCH_TOKENS = 12_000  # On a CPU. Rows times the longest of them, which is what their keys and values take.
_BATCH_BYTES = 0.9e9
_POOLED_ROWS = 96
_INT8_PARAMETERS = 1e9  # On a CPU, a smaller model is fast enough as it is, and loses more to rounding.
_SMALL_SLOT = 512
_CACHE_SHARE = 0.4  # Of a GPU's free memory. Activations and logits need the rest.
_ENCODER_DECODER_CONTEXT = 1024  # T5's relative positions have no limit, but it was tuned on no more.


def load_language_model(name: str, precision: str = "full") -> "LocalModel | RemoteModel":
    """One object a checkpoint. Its weights load when it first generates."""
    if not is_address(name):
        return _load(fetch(name), precision)
    from stylestudio.backends.generation.server import RemoteModel  # Its client takes a second to import.

    return RemoteModel(name)


@cache
def _load(checkpoint: Checkpoint, precision: str) -> "LocalModel":
    return LocalModel(checkpoint, precision)


@dataclass
class _Running:
    model: Any
    engine: packed.PackedEngine | PaddedEngine | T5Engine
    ends: set[int]


class LocalModel:
    def __init__(self, checkpoint: Checkpoint, precision: str = "full", *, model: Any = None) -> None:
        """`model` replaces the checkpoint's weights, as after fine-tuning."""
        self._checkpoint = checkpoint
        self._model = model
        self._token_limit: int | None = None  # Set once a batch has run out of memory.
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
        self._encoder = PromptEncoder(self.tokenizer)
        packs = model is None and loading.device() == "cpu" and int8.supports(config, checkpoint)
        if packs and precision == "auto" and self.parameters >= _INT8_PARAMETERS:
            precision = "int8"
        self._precision = loading.choose_precision(precision, self.parameters)
        self._packs_int8 = packs and self._precision == "int8"
        self._running = Resident(
            self._start, self.parameters if self._packs_int8 else loading.file_bytes(checkpoint)
        )
        self.signature = checkpoint.signature + ("" if self._precision == "full" else f"/{self._precision}")
        self.context_tokens: int = getattr(config, "max_position_embeddings", None) or (
            _ENCODER_DECODER_CONTEXT if config.is_encoder_decoder else 2048
        )

    @property
    def loaded_bytes(self) -> int:
        return self._running.bytes if self._running.is_loaded else 0

    def count_tokens(self, text: str) -> int:
        return len(self._encoder.plain(text))

    def generate(
        self, prompts: Sequence[Prompt], *, label: str = "Writing", finished: Finished | None = None
    ) -> list[Completion]:
        if not prompts:
            return []
        wait_for_language_model()
        if not self._running.is_loaded:
            report(f"Loading {self._checkpoint.name}")  # A job that overtakes here may load it first.
        running = self._running.get()
        with loading.explained(self._checkpoint):
            rows = [Row(each, self._encoder.encode(each), self.tokenizer, running.ends) for each in prompts]
        for row in rows:
            self._check_fit(row)
        open_rows = dict(enumerate(rows))

        def tick() -> None:
            for index, row in list(open_rows.items()):
                if row.completion and open_rows.pop(index) and finished:
                    finished(index, row.completion)
            report(label, len(rows) - len(open_rows), len(rows), fraction=_fraction_done(rows))

        while open_rows:
            self._complete(running, list(open_rows.values()), tick)
            tick()
        return [row.completion for row in rows if row.completion]

    def _complete(self, running: _Running, rows: list[Row], tick: Callable[[], None]) -> None:
        """Out of memory, it leaves the unfinished rows for another call, with batches half as large."""
        engine, most = running.engine, _BATCH_ROWS[loading.device()]
        tokens = self._token_limit or self._batch_tokens()
        slots = 0
        try:
            with torch.inference_mode():
                if isinstance(engine, packed.PackedEngine) and self._pooling:
                    shared = len(shared_prefix(rows))
                    needs = sorted((row.room_needed(shared) for row in rows), reverse=True)[:_POOLED_ROWS]
                    slots, longest = max(bisect(list(accumulate(needs)), tokens), 1), needs[0]
                    engine.complete(rows, slots, tick)
                elif isinstance(engine, packed.PackedEngine):
                    for group, longest in _groups(rows, len(shared_prefix(rows))):
                        slots = max(min(most, tokens // longest, len(group)), 1)
                        engine.complete(group, slots, tick)
                else:
                    for batch, longest in _batches(rows, most, tokens, self.context_tokens):  # noqa: B007
                        slots = len(batch)
                        engine.complete(batch, tick)
        except torch.OutOfMemoryError as error:
            if slots <= 1:
                raise ModelUnavailable(
                    f"{self._checkpoint.name} ran out of memory on a single prompt. Set STYLESTUDIO_PRECISION to "
                    "nf4, or name a smaller model."
                ) from error
            self._token_limit = slots // 2 * longest
            for row in rows:
                if not row.completion:
                    row.restart()
            torch.cuda.empty_cache()

    @cached_property
    def _pooling(self) -> Kernel | None:
        if not (self._packs_int8 and (kernel := int8.own_kernel())):
            return None
        config = self._config
        width = getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads
        return kernel if attention.fits(kernel, width) else None

    def _batch_tokens(self) -> int:
        if loading.device() == "cpu" and not self._packs_int8:
            return _BATCH_TOKENS
        config = self._config.get_text_config(decoder=True)
        shared_heads = (getattr(config, "num_key_value_heads", None) or 0) / config.num_attention_heads or 1
        token_numbers = 2 * config.num_hidden_layers * config.hidden_size * shared_heads
        if self._packs_int8:
            return min(_BATCH_TOKENS, int(_BATCH_BYTES / ((2 if self._pooling else 4) * token_numbers)))
        return int(_CACHE_SHARE * torch.cuda.mem_get_info()[0] / (2 * token_numbers))

    def _start(self) -> _Running:
        reuse_freed_memory()
        if self._packs_int8:
            with loading.explained(self._checkpoint):
                model = int8.load_model(self._checkpoint, self._config)
        else:
            model = self._model or loading.load_model(self._auto_class, self._checkpoint, self._precision)
        pack_layers(model, torch.bfloat16 if self._precision == "bf16" else torch.float32)
        listed = model.generation_config.eos_token_id
        ends = {*(listed if isinstance(listed, list) else [listed]), self.tokenizer.eos_token_id} - {None}
        if packed.supports(self._config):
            return _Running(model, packed.PackedEngine(model, self._pooling), ends)
        if self._config.model_type == "t5":
            return _Running(model, T5Engine(model), ends)
        return _Running(model, PaddedEngine(model, self.tokenizer.pad_token_id or 0), ends)

    def _check_fit(self, row: Row) -> None:
        needed = len(row.prompt_tokens) + (0 if self._config.is_encoder_decoder else row.prompt.max_tokens)
        if needed > self.context_tokens:
            raise UserError(
                f"A prompt and its answer need {needed} tokens, and {self._checkpoint.name} reads at most "
                f"{self.context_tokens}. Name a model with a longer context."
            )


def _fraction_done(rows: list[Row]) -> float:
    """An answer usually takes under half of the tokens that it may, and reading its prompt half as many again."""
    usual = [row.prompt.max_tokens / 2.5 for row in rows]
    done = sum(
        tokens
        if row.completion
        else (tokens / 3 + min(len(row.tokens), 0.9 * tokens) / 1.5) * bool(row.tokens)
        for row, tokens in zip(rows, usual, strict=True)
    )
    return done / sum(usual)


def _groups(rows: list[Row], shared: int) -> Iterator[tuple[list[Row], int]]:
    """Every slot is as large as a group's longest row needs, so a far longer row starts another group."""

    needed = partial(Row.room_needed, shared=shared)
    group: list[Row] = []
    for row in sorted(rows, key=needed):
        if group and needed(row) > max(2 * needed(group[0]), _SMALL_SLOT):
            yield group, needed(group[-1])
            group = []
        group.append(row)
    yield group, needed(group[-1])


def _batches(rows: list[Row], most: int, tokens: int, context: int) -> Iterator[tuple[list[Row], int]]:
    """Rows of like length go together, so that they end together."""

    def padded_length(batch: list[Row]) -> int:
        return len(batch[-1].prompt_tokens) + max(row.prompt.max_tokens for row in batch)

    batch: list[Row] = []
    for row in sorted(rows, key=lambda row: len(row.prompt_tokens)):
        longest = padded_length([*batch, row])
        if batch and ((len(batch) + 1) * longest > tokens or longest > context or len(batch) == most):
            yield batch, padded_length(batch)
            batch = []
        batch.append(row)
    yield batch, padded_length(batch)
