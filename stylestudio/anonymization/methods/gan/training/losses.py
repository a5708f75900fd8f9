"""Sampling that gradients pass through, and the terms of the GAN's objective."""

import math
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from stylestudio.anonymization.methods.gan.generator import Generator
from stylestudio.anonymization.methods.gan.training.discriminators import StyleCritic
from stylestudio.anonymization.methods.gan.vocabulary import PAD

CANDIDATES = 32  # The softmax is over these likeliest tokens: the rest have no weight, and most of the cost.
_POOL = 3


class Embedded(NamedTuple):
    tokens: Tensor
    vectors: Tensor  # Zero at padding.

    @property
    def present(self) -> Tensor:
        return self.tokens != PAD

    def detach(self) -> "Embedded":
        return Embedded(self.tokens, self.vectors.detach())

    def at_length(self, length: int) -> "Embedded":
        gap = length - self.tokens.shape[1]
        return Embedded(
            functional.pad(self.tokens, (0, gap), value=PAD), functional.pad(self.vectors, (0, 0, 0, gap))
        )


def embed(embeddings: Tensor, tokens: Tensor) -> Embedded:
    return Embedded(tokens, embeddings[tokens] * (tokens != PAD)[..., None])


class Draws:
    """Tokens are drawn one at a time without gradients. One parallel pass with the same noise then supplies them."""

    def __init__(self) -> None:
        self._candidates: list[Tensor] = []
        self._noises: list[Tensor] = []

    @property
    def candidates(self) -> Tensor:
        return torch.stack(self._candidates, 1)

    def choose(self, logits: Tensor) -> Tensor:
        best = logits.topk(min(CANDIDATES, logits.shape[1] - 2))
        noise = -torch.empty_like(best.values).exponential_().clamp(min=1e-12).log()
        self._candidates.append(best.indices)
        self._noises.append(noise.masked_fill(best.values.isinf(), -math.inf))  # A barred token stays barred.
        return best.indices.gather(1, (best.values + self._noises[-1]).argmax(1, keepdim=True)).squeeze(1)

    def straight_through(
        self, tokens: Tensor, logits: Tensor, embeddings: Tensor, temperature: float
    ) -> Embedded:
        """The tokens' embeddings, whose gradients are those of the Gumbel softmax over the candidates' `logits`."""
        shares = ((logits + torch.stack(self._noises, 1)) / temperature).softmax(-1)
        soft = torch.einsum("btk,btkw->btw", shares, embeddings[self.candidates])
        hard = embed(embeddings, tokens)
        return Embedded(tokens, hard.vectors + (soft - soft.detach()) * hard.present[..., None])


def sample_straight_through(generator: Generator, inputs: Tensor, temperature: float) -> Embedded:
    draws, encoded = Draws(), generator.encode(inputs)
    tokens = generator.unroll(inputs, encoded, draws.choose)
    options = generator.embeddings[draws.candidates]
    logits = torch.einsum("btw,btkw->btk", generator.predict(encoded, tokens), options)
    return draws.straight_through(tokens, logits, generator.embeddings, temperature)


def content_similarity(original: Embedded, output: Embedded) -> Tensor:
    """The mean cosine between average-pooled windows. Both have one length; a missing window scores zero."""
    pooled = [
        functional.avg_pool1d(each.vectors.transpose(1, 2), _POOL, stride=1, padding=_POOL // 2)
        for each in (original, output)
    ]
    return functional.cosine_similarity(*pooled, dim=1)[original.present | output.present].mean()


def fluency_loss(logits: Tensor, present: Tensor, *, real: bool) -> Tensor:
    return functional.softplus(-logits if real else logits)[present].mean()


def style_gap(styles: Tensor, partners: Tensor) -> Tensor:
    """How much higher the critic scores same-author pairs. `partners` are two by the author, then two by others."""
    scores = torch.einsum("bw,bpw->bp", styles, partners)
    return scores[:, :2].mean() - scores[:, 2:].mean()


def gradient_penalty(
    critic: StyleCritic, original: Embedded, output: Embedded, partner: Tensor, share: float
) -> Tensor:
    between = (share * original.vectors + (1 - share) * output.vectors).detach().requires_grad_()
    scores = (critic(between, original.present | output.present) * partner).sum()
    (gradient,) = torch.autograd.grad(scores, between, create_graph=True)
    # In the critic's own units: it scales each unit vector up to unit variance.
    return (gradient.flatten(1).norm(dim=1) / between.shape[-1] ** 0.5 - 1).square().mean()
