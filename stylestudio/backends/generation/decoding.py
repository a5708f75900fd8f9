"""One completion in progress: choosing its next token, and knowing when it has ended."""

import random
import re
from collections.abc import Collection
from typing import Any

import torch

from stylestudio.backends.generation.prompts import Completion, Prompt
from stylestudio.backends.generation.steering import Steer


class Row:
    def __init__(
        self, prompt: Prompt, prompt_tokens: list[int], tokenizer: Any, ends: Collection[int]
    ) -> None:
        self.prompt = prompt
        self.prompt_tokens = prompt_tokens
        self.completion: Completion | None = None
        self._tokenizer = tokenizer
        self._ends = ends
        self._steer = Steer(prompt.steering, tokenizer) if prompt.steering else None
        self.restart()

    def restart(self) -> None:
        self.tokens: list[int] = []
        self._random = random.Random(self.prompt.seed)

    def room_needed(self, shared: int) -> int:
        """In tokens, beyond a prefix of `shared` tokens."""
        return len(self.prompt_tokens) - shared + self.prompt.max_tokens

    def advance(self, logits: torch.Tensor) -> int:
        """Choose the next token and add it."""
        if self._steer:
            logits = self._steer(logits, self.tokens)
        token = (
            self._sample(logits) if self.prompt.temperature and self.prompt.top_p else int(logits.argmax())
        )
        self.tokens.append(token)
        text = self._tokenizer.decode(
            self.tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        if self.prompt.stop and (stop := re.search(self.prompt.stop, text)):
            self.completion = Completion(text[: stop.start()], tuple(self.tokens))
        elif token in self._ends or len(self.tokens) >= self.prompt.max_tokens:
            self.completion = Completion(text, tuple(self.tokens), truncated=token not in self._ends)
        return token

    def _sample(self, logits: torch.Tensor) -> int:
        probabilities = torch.softmax(logits.float() / self.prompt.temperature, dim=-1)
        # Sorting the whole vocabulary costs more than the model's step, and the nucleus is usually small.
        ranked, tokens = probabilities.topk(min(256, len(probabilities)))
        if ranked.sum() < self.prompt.top_p:
            ranked, tokens = probabilities.sort(descending=True)
        nucleus = ranked.cumsum(0)
        nucleus = nucleus[: int((nucleus < self.prompt.top_p).sum()) + 1]
        return int(tokens[(nucleus < self._random.random() * nucleus[-1]).sum()])


def common_length(sequences: list[list[int]]) -> int:
    """How many leading tokens they all share."""
    first, last = min(sequences), max(sequences)
    return next((i for i, (a, b) in enumerate(zip(first, last, strict=False)) if a != b), len(first))


def shared_prefix(rows: list[Row]) -> list[int]:
    """Each row keeps a token of its own, since its first logits come from feeding one."""
    return rows[0].prompt_tokens[: common_length([row.prompt_tokens[:-1] for row in rows])]
