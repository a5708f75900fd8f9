"""The Transformer that rewrites a sentence. It reads and predicts through the same frozen embeddings."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from stylestudio.anonymization.methods.gan.settings import Shape
from stylestudio.anonymization.methods.gan.vocabulary import END, PAD, START

KeysValues = tuple[Tensor, Tensor]

EXTRA_TOKENS = 3  # How far an output may outgrow its input.
_COPY_LENGTH = 40  # Embeddings have unit length, so near neighbours need a long vector to part.


class Encoded(NamedTuple):
    by_block: list[KeysValues]
    mask: Tensor
    states: Tensor
    embedded: Tensor


def padded(rows: Sequence[Sequence[int]], device: torch.device) -> Tensor:
    return pad_sequence([torch.tensor([*row, END]) for row in rows], batch_first=True, padding_value=PAD).to(
        device
    )


class _Attention(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads = shape.heads
        self.norm = nn.LayerNorm(shape.width)
        self.query = nn.Linear(shape.width, shape.width)
        self.key_value = nn.Linear(shape.width, 2 * shape.width)
        self.out = nn.Linear(shape.width, shape.width)

    def keys_values(self, states: Tensor) -> KeysValues:
        keys, values = self.key_value(states).chunk(2, -1)
        return self._by_head(keys), self._by_head(values)

    def forward(self, normed: Tensor, seen: KeysValues, mask: Tensor | None, causal: bool = False) -> Tensor:
        mixed = functional.scaled_dot_product_attention(
            self._by_head(self.query(normed)), *seen, mask, is_causal=causal
        )
        return self.out(mixed.transpose(1, 2).flatten(2))

    def _by_head(self, states: Tensor) -> Tensor:
        return states.unflatten(-1, (self.heads, -1)).transpose(1, 2)


def _feed_forward(shape: Shape) -> nn.Module:
    return nn.Sequential(
        nn.LayerNorm(shape.width),
        nn.Linear(shape.width, shape.feed_forward),
        nn.ReLU(),
        nn.Linear(shape.feed_forward, shape.width),
    )


class _EncoderBlock(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.own, self.feed_forward = _Attention(shape), _feed_forward(shape)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        normed = self.own.norm(states)
        states = states + self.own(normed, self.own.keys_values(normed), mask)
        return states + self.feed_forward(states)


class _DecoderBlock(nn.Module):
    """torch's own has no key-value cache, without which sampling takes most of a training step."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.own, self.source, self.feed_forward = _Attention(shape), _Attention(shape), _feed_forward(shape)

    def forward(
        self, states: Tensor, source: KeysValues, mask: Tensor, past: KeysValues | None
    ) -> tuple[Tensor, KeysValues]:
        normed = self.own.norm(states)
        seen = self.own.keys_values(normed)
        if past:
            seen = torch.cat([past[0], seen[0]], 2), torch.cat([past[1], seen[1]], 2)
        states = states + self.own(normed, seen, None, causal=past is None)
        states = states + self.source(self.source.norm(states), source, mask)
        return states + self.feed_forward(states), seen


class _CopyPath(nn.Module):
    """Adds the embedding of the input token that it points at, so that one never seen in training can be written."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query, self.gate = nn.Linear(width, width), nn.Linear(width, 1)
        nn.init.constant_(self.gate.bias, -2.0)

    def forward(self, states: Tensor, source: Encoded) -> Tensor:
        normed = functional.layer_norm(states, states.shape[-1:])
        pointed = functional.scaled_dot_product_attention(
            self.query(normed), source.states, source.embedded, source.mask[:, 0]
        )
        return _COPY_LENGTH * self.gate(normed).sigmoid() * pointed


class Generator(nn.Module):
    def __init__(
        self, shape: Shape, embeddings: Tensor, shortlist: Tensor | None = None, *, copies: bool = False
    ) -> None:
        """With a `shortlist`, it writes one token for each of its input's: that one, or one from its row."""
        super().__init__()
        self.shape = shape
        self.register_buffer("shortlist", shortlist)
        self.register_buffer("embeddings", embeddings)
        self.register_buffer(
            "positions", _sinusoids(shape.longest + EXTRA_TOKENS + 2, shape.width), persistent=False
        )
        # Words enter through a learned map, so that they and the positions can keep out of each other's way.
        self.read = nn.Linear(shape.width, shape.width, bias=False)
        self.encoder = nn.ModuleList(_EncoderBlock(shape) for _ in range(shape.blocks))
        self.encoder_norm = nn.LayerNorm(shape.width)
        self.decoder = nn.ModuleList(_DecoderBlock(shape) for _ in range(shape.blocks))
        self.write = nn.Sequential(nn.LayerNorm(shape.width), nn.Linear(shape.width, shape.width))
        self.copy_path = _CopyPath(shape.width) if copies else None

    def encode(self, tokens: Tensor) -> Encoded:
        mask, states = (tokens != PAD)[:, None, None, :], self._embed(tokens, 0)
        for block in self.encoder:
            states = block(states, mask)
        states = self.encoder_norm(states)
        by_block = [block.source.keys_values(states) for block in self.decoder]
        return Encoded(by_block, mask, states, self.embeddings[tokens])

    def predict(self, encoded: Encoded, outputs: Tensor) -> Tensor:
        """For each place in `outputs`, given the tokens before it: a vector whose dot products are the logits."""
        states = self._embed(functional.pad(outputs[:, :-1], (1, 0), value=START), 0)
        for block, source in zip(self.decoder, encoded.by_block, strict=True):
            states, _ = block(states, source, encoded.mask, None)
        return self._vectors(states, encoded)

    def logits(self, vectors: Tensor) -> Tensor:
        return vectors @ self.embeddings.T

    @torch.no_grad()
    def unroll(self, inputs: Tensor, encoded: Encoded, choose: Callable[[Tensor], Tensor]) -> Tensor:
        """Writes one token at a time; `choose` picks them from the logits. Rows are padded after their END."""
        sources, mask = encoded.by_block, encoded.mask
        limits = mask.flatten(1).sum(1) + EXTRA_TOKENS
        token, ended = torch.full_like(limits, START), torch.zeros_like(limits, dtype=torch.bool)
        pasts: list[KeysValues | None] = [None] * len(sources)
        outputs: list[Tensor] = []
        while not ended.all():
            states = self._embed(token[:, None], len(outputs))
            for layer, block in enumerate(self.decoder):
                states, pasts[layer] = block(states, sources[layer], mask, pasts[layer])
            logits = self.logits(self._vectors(states, encoded)[:, 0]).masked_fill_(
                self._barred(inputs, len(outputs)), -math.inf
            )
            token = choose(logits).masked_fill(ended, PAD)
            outputs.append(token)
            ended = ended | (token == END) | (limits <= len(outputs))
        return torch.stack(outputs, 1)

    def _barred(self, inputs: Tensor, place: int) -> Tensor:
        barred = inputs.new_full(
            (len(inputs), len(self.embeddings)), self.shortlist is not None, dtype=torch.bool
        )
        if self.shortlist is not None:
            token = inputs[:, place].masked_fill(inputs[:, place] == PAD, END)
            barred.scatter_(1, torch.cat([token[:, None], self.shortlist[token].long()], 1), False)
        barred[:, [PAD, START]] = True
        return barred

    def _embed(self, tokens: Tensor, start: int) -> Tensor:
        words = self.read(self.embeddings[tokens]) * math.sqrt(self.shape.width)
        return words + self.positions[start : start + tokens.shape[1]]

    def _vectors(self, states: Tensor, encoded: Encoded) -> Tensor:
        return 4 * self.write(states) + (self.copy_path(states, encoded) if self.copy_path else 0)


def _sinusoids(length: int, width: int) -> Tensor:
    # Periods suit a sentence, not the thousands of tokens of the original Transformer.
    angles = torch.arange(length)[:, None] * (2 * length) ** -torch.linspace(-0.2, 1, width // 2)
    return torch.cat([angles.sin(), angles.cos()], 1) * math.sqrt(2)
