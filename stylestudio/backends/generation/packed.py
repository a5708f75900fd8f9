"""The fast way to generate: one shared prefix, no padding, finished rows replaced, and drafts from the input."""

from collections import deque
from collections.abc import Callable
from itertools import groupby
from typing import Any

import torch
from transformers import AttentionInterface

from stylestudio.backends.generation.decoding import Row, common_length, shared_prefix
from stylestudio.backends.generation.packed_attention import Prefix, Suffixes, packed_attention
from stylestudio.backends.generation.pooled import Pool
from stylestudio.backends.runtime.kernels.kernel import Kernel

AttentionInterface.register("stylestudio_packed", packed_attention)

# Architectures whose attention is plain causal softmax. Each is tested against `generate`.
ARCHITECTURES = ("llama", "qwen2", "qwen3", "mistral", "smollm3", "gpt2")

_PREFIX_STEP = 256  # Tokens a call, which bounds the memory that attention takes.
_PREFIXES_KEPT = 4  # Each job alternates between two.
_STEP_TOKENS = 32  # Up to about this many, a step costs little more than reading the weights.
_LONGEST_DRAFT = 8
_FREE_TOKENS, _LONGEST_STEERED_DRAFT = 16, 3

Twins = list[Row]  # They have read and written the same so far, and share a slot until they differ.


def supports(config: Any) -> bool:
    rope_type = (getattr(config, "rope_parameters", None) or {}).get("rope_type", "default")
    return (
        config.model_type in ARCHITECTURES
        and not getattr(config, "sliding_window", None)
        and not getattr(config, "reorder_and_upcast_attn", False)
        and rope_type in ("default", "llama3", "linear")  # The others depend on the sequence's length.
    )


class PackedEngine:
    """Takes the model over: afterwards it runs only through this engine."""

    def __init__(self, model: Any, kernel: Kernel | None = None) -> None:
        """With a `kernel`, keys and values are pooled."""
        self._model, self._kernel = model, kernel
        model.set_attn_implementation("stylestudio_packed")
        self._prefixes: deque[Prefix] = deque(maxlen=_PREFIXES_KEPT)

    def complete(self, rows: list[Row], slots: int, tick: Callable[[], None]) -> None:
        """At most `slots` rows are in progress at a time."""
        prefix = self._compute_prefix(shared_prefix(rows), tick)
        skipped = len(prefix.tokens)
        needs = sorted(row.room_needed(skipped) + _LONGEST_DRAFT for row in rows)[-slots:]
        suffixes = (
            Pool(
                self._kernel, prefix, self._model.config.num_hidden_layers, len(needs), needs[-1], sum(needs)
            )
            if self._kernel
            else Suffixes(prefix, len(needs), needs[-1])
        )
        waiting = _twins(rows, slots)
        live: list[Twins] = []
        while live or waiting:
            tick()
            _admit(waiting, live, slots, skipped)
            self._step(live, suffixes, skipped, tick)
            _regroup(live, suffixes)

    def _step(
        self, live: list[Twins], suffixes: Suffixes | Pool, skipped: int, tick: Callable[[], None]
    ) -> None:
        """Feed each slot its newest token and a guess at the next few. A guess counts only if it is confirmed."""
        rows = [twins[0] for twins in live]
        drafts = [_draft(row, _draft_room(row, len(live))) for row in rows]
        feeds = [
            (row.tokens[-1:] or row.prompt_tokens[skipped:]) + draft
            for row, draft in zip(rows, drafts, strict=True)
        ]
        starts = [(len(row.prompt_tokens) + len(row.tokens) - 1 - skipped) * bool(row.tokens) for row in rows]
        positions = suffixes.plan(starts, [len(feed) for feed in feeds], self._model.device)
        hidden = self._forward([token for feed in feeds for token in feed], positions, suffixes, tick)
        by_slot = hidden.split([len(feed) for feed in feeds])
        wanted = [states[-len(draft) - 1 :] for states, draft in zip(by_slot, drafts, strict=True)]
        logits = self._model.get_output_embeddings()(torch.cat(wanted)).cpu()
        for twins, draft, own in zip(
            live, drafts, logits.split([len(states) for states in wanted]), strict=True
        ):
            for row in twins:
                for next_logits, guess in zip(own, [*draft, None], strict=True):
                    if row.advance(next_logits) != guess or row.completion:
                        break

    def _compute_prefix(self, tokens: list[int], tick: Callable[[], None]) -> Prefix:
        known = max(self._prefixes, key=lambda old: common_length([old.tokens, tokens]), default=Prefix())
        prefix = known.first(common_length([known.tokens, tokens]))
        superseded = len(prefix.tokens) > len(known.tokens) / 2
        for start in range(len(prefix.tokens), len(tokens), _PREFIX_STEP):
            part = tokens[start : start + _PREFIX_STEP]
            self._forward(
                part, torch.arange(start, start + len(part), device=self._model.device), prefix, tick
            )
            prefix.tokens += part
        if superseded:
            self._prefixes = deque((old for old in self._prefixes if old is not known), maxlen=_PREFIXES_KEPT)
        self._prefixes.append(prefix)
        return prefix

    def _forward(
        self,
        tokens: list[int],
        positions: torch.Tensor,
        memory: Prefix | Suffixes | Pool,
        tick: Callable[[], None],
    ) -> torch.Tensor:
        ids = torch.tensor([tokens], device=self._model.device)
        output = self._model.base_model(
            input_ids=ids, position_ids=positions[None], use_cache=False, memory=memory, tick=tick
        )
        return output.last_hidden_state[0]


def _twins(rows: list[Row], slots: int) -> list[Twins]:
    """The longest last. They are taken from the end, so that none is left to run on alone."""
    ordered = sorted(rows, key=lambda row: (len(row.prompt_tokens), row.prompt_tokens))
    groups = [list(group) for _, group in groupby(ordered, key=lambda row: row.prompt_tokens)]
    return [group[start : start + slots] for group in groups for start in range(0, len(group), slots)]


def _admit(waiting: list[Twins], live: list[Twins], slots: int, skipped: int) -> None:
    """Every row may come to need a slot of its own."""
    admitted = 0
    while waiting and sum(map(len, live)) + len(waiting[-1]) <= slots and admitted < _PREFIX_STEP:
        live.append(waiting.pop())
        admitted += len(live[-1][0].prompt_tokens) - skipped


def _regroup(live: list[Twins], suffixes: Suffixes | Pool) -> None:
    """Twins that now differ part, and the last slot fills the place of one that has finished."""
    for slot in reversed(range(len(live))):
        writing = sorted((row for row in live[slot] if not row.completion), key=lambda row: row.tokens)
        groups = [list(group) for _, group in groupby(writing, key=lambda row: row.tokens)]
        for group in groups[1:]:
            suffixes.copy(slot, len(live))
            live.append(group)
        if groups:
            live[slot] = groups[0]
        else:
            live[slot] = live[-1]
            suffixes.copy(len(live) - 1, slot)
            live.pop()


def _draft_room(row: Row, slots: int) -> int:
    if row.prompt.steering:  # Steered away from its input, it makes most guesses wrong.
        return min(_LONGEST_STEERED_DRAFT, max(0, _FREE_TOKENS // slots - 1))
    # With more slots than that, a step is bound by arithmetic, and a wrong guess costs as much as a token.
    return min(_LONGEST_DRAFT, max(1, _STEP_TOKENS // slots - 1)) if slots <= _STEP_TOKENS else 0


def _draft(row: Row, room: int) -> list[int]:
    """What followed the latest tokens the last time they appeared in the prompt: rewrites repeat their input."""
    source = row.prompt_tokens[-row.prompt.max_tokens - 32 :]
    room = min(room, row.prompt.max_tokens - len(row.tokens) - 1)
    for length in (3, 2, 1):
        if len(row.tokens) >= length:
            for end in range(len(source) - 1, length - 1, -1):
                if source[end - length : end] == row.tokens[-length:]:
                    return source[end : end + room]
    return []
