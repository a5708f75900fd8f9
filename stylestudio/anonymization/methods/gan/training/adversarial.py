"""One adversarial step: the generator, the style critic and the fluency discriminator all learn from one sample."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from stylestudio.anonymization.methods.gan.settings import Objective, Size
from stylestudio.anonymization.methods.gan.training import losses
from stylestudio.anonymization.methods.gan.training.batches import Example, Examples
from stylestudio.anonymization.methods.gan.training.collapse import CollapseWatch
from stylestudio.anonymization.methods.gan.training.discriminators import FluencyDiscriminator, StyleCritic
from stylestudio.anonymization.methods.gan.training.learners import Learner
from stylestudio.anonymization.methods.gan.training.losses import Embedded

_BETAS = (0.5, 0.9)


class Adversarial:
    """For the size's first `warm_up_steps` only the critic learns, from real pairs: until then it is noise."""

    def __init__(
        self, learner: Learner, examples: Examples, size: Size, objective: Objective, watch: CollapseWatch
    ) -> None:
        self._learner, self._examples, self._size = learner, examples, size
        self._objective, self._watch = objective, watch
        generator, width, device = learner.network, learner.embeddings.shape[1], learner.embeddings.device
        self._critic = StyleCritic(width, size.critic_width, size.critic_blocks).to(device)
        self._fluency = FluencyDiscriminator(width, size.critic_width).to(device)
        networks = {"generator": generator, "critic": self._critic, "fluency": self._fluency}
        self._optimizers = {
            network: torch.optim.Adam(
                network.parameters(),
                objective.generator_rate if network is generator else objective.discriminator_rate,
                betas=_BETAS,
                fused=True,
            )
            for network in networks.values()
        }
        self.parts = networks | {f"{name} optimizer": self._optimizers[own] for name, own in networks.items()}

    def step(self, number: int, rng: random.Random) -> dict[str, float]:
        batch, objective = self._examples.batch(self._size.batch, rng), self._objective
        original = self._embed(batch)
        partners = self._styles_by_length(
            [other for own in batch for other in self._examples.partners(own, rng)]
        )
        partners = partners.unflatten(0, (len(batch), 4))
        real_gap = losses.style_gap(self._style(original), partners)
        if number < self._size.warm_up_steps:
            self._update({self._critic: -real_gap})
            return {"style gap, real": real_gap.item()}

        output = self._learner.sample(original.tokens, objective.temperature)
        length = max(original.tokens.shape[1], output.tokens.shape[1])
        original, output = original.at_length(length), output.at_length(length)
        left_gap = losses.style_gap(self._style(output), partners)
        penalty = losses.gradient_penalty(
            self._critic, original, output, partners[:, 0].detach(), objective.interpolation
        )
        judged = self._fluency(output.vectors)
        fluency = losses.fluency_loss(judged, output.present, real=True)
        detection = losses.fluency_loss(judged, output.present, real=False) + losses.fluency_loss(
            self._fluency(original.vectors), original.present, real=True
        )
        content = losses.content_similarity(original, output)
        self._update(
            {
                self._learner.network: objective.style_weight * left_gap
                + objective.fluency_weight * fluency
                - objective.content_weight * content,
                self._critic: objective.gradient_penalty * penalty - real_gap - left_gap,
                self._fluency: detection,
            }
        )
        measured = {
            "style gap, real": real_gap,
            "style gap, rewritten": left_gap,
            "gradient penalty": penalty,
            "fluency loss": fluency,
            "content similarity": content,
        }
        changed = self._watch.see(original.tokens.tolist(), output.tokens.tolist())
        return {name: value.item() for name, value in measured.items()} | {"tokens changed": changed}

    def _embed(self, examples: Sequence[Example]) -> Embedded:
        rows = [example.tokens for example in examples]
        return losses.embed(self._learner.embeddings, self._learner.padded(rows))

    def _style(self, sentences: Embedded) -> Tensor:
        return self._critic(sentences.vectors, sentences.present)

    def _styles_by_length(self, examples: list[Example]) -> Tensor:
        order = torch.tensor([len(example.tokens) for example in examples]).argsort(stable=True)
        parts = [
            self._style(self._embed([examples[index] for index in part.tolist()])) for part in order.chunk(4)
        ]
        return torch.cat(parts)[order.argsort()]

    def _update(self, objectives: dict[nn.Module, Tensor]) -> None:
        """Every gradient is taken before any weight moves, and each network feels only its own loss."""
        for network, loss in objectives.items():
            network.zero_grad()
            loss.backward(inputs=list(network.parameters()), retain_graph=True)
        for network in objectives:
            self._optimizers[network].step()
