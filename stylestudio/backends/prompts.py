"""What a language model is asked, and what it answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Prompt:
    text: str
    max_tokens: int
    stop: str | None = None  # A regular expression. The completion ends before its first match.
    temperature: float = 0.0  # Zero is greedy.
    top_p: float = 1.0
    seed: int = 0  # Each prompt draws its own random numbers, whatever it is batched with.


@dataclass(frozen=True)
class Completion:
    text: str
    tokens: tuple[int, ...] = ()
    truncated: bool = False  # It reached max_tokens without ending.


Finished = Callable[[int, Completion], None]  # Told of each prompt, by its index, as soon as it is answered.


class LanguageModel(Protocol):
    @property
    def signature(self) -> str: ...
    @property
    def architecture(self) -> str: ...
    @property
    def parameters(self) -> int: ...
    @property
    def context_tokens(self) -> int: ...
    def count_tokens(self, text: str) -> int: ...
    def generate(
        self, prompts: Sequence[Prompt], *, label: str = "Writing", finished: Finished | None = None
    ) -> list[Completion]: ...
