"""One person's known writing, in parts that can be held out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from stylestudio.attribution.verification.counting import count_features, cut

PARTS = 5
_LEAST_DOCUMENT_WORDS = 100


@dataclass(frozen=True)
class Writing:
    parts: tuple[tuple[str, ...], ...]  # Neighbouring texts share a part, since they often share an occasion.
    counts: sparse.csr_array  # A row for each part.

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Writing":
        documents = joined(texts, _LEAST_DOCUMENT_WORDS)
        if len(documents) < 3:  # Too few to hold one out, so pieces of them have to serve.
            whole = "\n".join(documents)
            documents = cut(whole, max(len(whole.split()) // PARTS, _LEAST_DOCUMENT_WORDS), 2)
        groups = np.array_split(np.arange(len(documents)), min(PARTS, len(documents)))
        parts = tuple(tuple(documents[at] for at in group) for group in groups)
        return cls(parts, count_features(["\n".join(part) for part in parts]))

    @property
    def texts(self) -> list[str]:
        return [text for part in self.parts for text in part]

    @property
    def words(self) -> int:
        return sum(len(text.split()) for text in self.texts)

    def without(self, part: int) -> "Writing":
        kept = [at for at in range(len(self.parts)) if at != part]
        return Writing(tuple(self.parts[at] for at in kept), self.counts[kept])

    def halves(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        """The counts of the earlier parts, and of the later ones."""
        rows = [self.counts[at : at + 1] for at in range(len(self.parts))]
        middle, nothing = (len(rows) + 1) // 2, sparse.csr_array(rows[0].shape, dtype=np.float32)
        return sum(rows[:middle], nothing), sum(rows[middle:], nothing)


def joined(texts: Sequence[str], least: float) -> list[str]:
    """Neighbours go together until they have that many words."""
    groups: list[list[str]] = [[]]
    words = 0
    for text in texts:
        if words >= least:
            groups.append([])
            words = 0
        groups[-1].append(text)
        words += len(text.split())
    if words < least / 2 and len(groups) > 1:
        groups[-2:] = [groups[-2] + groups[-1]]
    return ["\n".join(group) for group in groups]
