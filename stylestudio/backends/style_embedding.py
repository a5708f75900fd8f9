"""Wegmann et al.'s style embeddings, or any sentence encoder, as an author encoder."""

from collections.abc import Sequence

import numpy as np

from stylestudio.backends.encoding import unit
from stylestudio.backends.hub import Checkpoint
from stylestudio.backends.meters import by_group, flatten
from stylestudio.backends.sentence import SentenceEncoder


class MeanEncoder:
    """An author is the mean of their posts' unnormalised vectors."""

    def __init__(self, checkpoint: Checkpoint, name: str) -> None:
        self._sentences = SentenceEncoder(checkpoint, longest_window=512)
        self._sentences.model  # noqa: B018  (A bad checkpoint fails now, before any run is recorded.)
        self.signature = f"{name}@{checkpoint.revision}"

    def embed_authors(self, groups: Sequence[Sequence[str]]) -> np.ndarray:
        posts = self._sentences.embed_raw(flatten(groups))
        return unit(np.stack([own.mean(0) for own in by_group(posts, groups)]))
