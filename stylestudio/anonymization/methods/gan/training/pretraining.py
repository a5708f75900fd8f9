"""Maximum likelihood with scheduled sampling: the generator learns to rebuild a noised sentence, and to reword."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from stylestudio.anonymization.methods.gan.generator import Generator, padded
from stylestudio.anonymization.methods.gan.settings import Size
from stylestudio.anonymization.methods.gan.synonyms import synonym_table
from stylestudio.anonymization.methods.gan.training.batches import Examples, neighbours
from stylestudio.anonymization.methods.gan.vocabulary import END, PAD, SPECIAL, Vocabulary
from stylestudio.backends.training.loop import descend
from stylestudio.backends.training.precision import mixed_precision

_RATE = 2e-3
_WARM_UP_STEPS = 100
_REBUILDS_EVERY = 4  # Steps, where there are pairs for the others.
_FINAL_SAMPLING = 0.25  # The share of places where the decoder is fed its own guess, at the last step.
# A plain copier is so sure of itself that no gradient passes its softmax. So some input words become a synonym.
_SWAPPED = 0.4
_UNSEEN = 0.03  # And some become any token on both sides, so that words outside the corpus are copied too.


class Pretraining:
    def __init__(
        self,
        generator: Generator,
        vocabulary: Vocabulary,
        examples: Examples,
        pairs: Sequence[tuple[str, str]],
        size: Size,
    ) -> None:
        """`pairs` are prepared sentences, each with its rewording."""
        self._generator, self._examples, self._size = generator, examples, size
        encoded = ((vocabulary.encode(a.split()), vocabulary.encode(b.split())) for a, b in pairs)
        self._pairs = sorted(
            (pair for pair in encoded if max(map(len, pair)) <= generator.shape.longest),
            key=lambda pair: len(pair[0]) + len(pair[1]),
        )
        self._optimizer = torch.optim.Adam(generator.parameters(), _RATE, betas=(0.9, 0.98), fused=True)
        self._is_word = torch.tensor(
            [*map(vocabulary.is_word, vocabulary.tokens)], device=generator.embeddings.device
        )
        self._synonyms = synonym_table(vocabulary, generator.embeddings)
        self.parts = {"generator": generator, "optimizer": self._optimizer}

    def step(self, number: int, rng: random.Random) -> dict[str, float]:
        generator, done = self._generator, number / self._size.pretraining_steps
        rewords = bool(self._pairs) and number % _REBUILDS_EVERY > 0
        inputs, targets = self._rewordings(rng) if rewords else self._noised(rng)
        present, fed = targets != PAD, targets.clone()
        own = present & (torch.rand_like(targets, dtype=torch.float) < _FINAL_SAMPLING * done)
        with mixed_precision():
            encoded = generator.encode(inputs)
            if not rewords:  # A rewording has many right next words, so a guess would not fit what follows.
                with torch.no_grad():
                    fed[own] = generator.logits(generator.predict(encoded, targets)[own]).argmax(-1)
        with mixed_precision():
            logits = generator.logits(generator.predict(encoded, fed)[present])
            loss = functional.cross_entropy(logits, targets[present])
        descend(self._optimizer, loss, _RATE * min((number + 1) / _WARM_UP_STEPS, 1, 2 * (1 - done)))
        return {"rewording loss" if rewords else "likelihood loss": loss.item()}

    def _rewordings(self, rng: random.Random) -> tuple[Tensor, Tensor]:
        sides = zip(*neighbours(self._pairs, self._size.batch, rng), strict=True)
        inputs, targets = (padded(rows, self._is_word.device) for rows in sides)
        # One word of each becomes a placeholder or any token, on both sides.
        word = inputs.gather(
            1, (torch.rand_like(inputs, dtype=torch.float) * (inputs >= len(SPECIAL))).argmax(1, True)
        )
        new = torch.randint_like(word, END + 1, rng.choice([len(SPECIAL), len(self._is_word)]))
        swaps = (
            (word >= len(SPECIAL))
            & (targets == word).any(1, True)
            & (torch.rand_like(word, dtype=torch.float) < 0.5)
        )
        return torch.where(swaps & (inputs == word), new, inputs), torch.where(
            swaps & (targets == word), new, targets
        )

    def _noised(self, rng: random.Random) -> tuple[Tensor, Tensor]:
        tokens = padded(
            [each.tokens for each in self._examples.batch(self._size.batch, rng)], self._is_word.device
        )
        draw, words = torch.rand_like(tokens, dtype=torch.float), self._is_word[tokens]
        anything = torch.randint_like(tokens, END + 1, len(self._is_word))
        targets = torch.where(words & (draw > 1 - _UNSEEN), anything, tokens)
        synonyms = self._synonyms[targets, torch.randint_like(tokens, self._synonyms.shape[1])]
        return torch.where(words & (draw < _SWAPPED), synonyms, targets), targets
