"""Noticing mode collapse: one word turning up everywhere, or outputs that no longer follow their inputs."""

from collections import Counter
from collections.abc import Callable, Sequence

from stylestudio.anonymization.methods.gan.vocabulary import PAD

_WINDOW_SENTENCES = 1000
_FAVOURITE_SHARE = 0.25  # Of the sentences, into which one word is put.
_LOST_SHARE = 0.5


class CollapseWatch:
    def __init__(self, spellings: Sequence[str], warn: Callable[[str], None]) -> None:
        self._spellings, self._warn = spellings, warn
        self._inserted: Counter[int] = Counter()
        self._sentences = self._tokens = self._lost = 0

    def see(self, inputs: Sequence[list[int]], outputs: Sequence[list[int]]) -> float:
        """Returns the share of this batch's tokens that the outputs lack."""
        tokens = lost = 0
        for pair in zip(inputs, outputs, strict=True):
            before, after = (Counter(token for token in row if token != PAD) for row in pair)
            self._inserted.update((after - before).keys())
            tokens, lost = tokens + before.total(), lost + (before - after).total()
        self._sentences, self._tokens, self._lost = (
            self._sentences + len(inputs),
            self._tokens + tokens,
            self._lost + lost,
        )
        if self._sentences >= _WINDOW_SENTENCES:
            self._judge()
        return lost / tokens

    def _judge(self) -> None:
        advice = "Raise the content weight or lower the generator's rate."
        for token, count in self._inserted.most_common(1):
            if count > _FAVOURITE_SHARE * self._sentences:
                word, share = self._spellings[token], count / self._sentences
                self._warn(f"Mode collapse: “{word}” is being put into {share:.0%} of sentences. {advice}")
        if self._lost > _LOST_SHARE * self._tokens:
            self._warn(
                f"Mode collapse: outputs lack {self._lost / self._tokens:.0%} of their input's words. {advice}"
            )
        self._inserted.clear()
        self._sentences = self._tokens = self._lost = 0
