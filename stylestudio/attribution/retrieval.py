"""Ranking a pool of candidate authors for a query, with FAISS."""

import faiss
import numpy as np

_RESULTS_A_SEARCH = 4_000_000  # Bounds memory: a rank needs the whole ranking.


class AuthorIndex:
    """Exact search by cosine over unit vectors."""

    def __init__(self, vectors: np.ndarray) -> None:
        self._index = faiss.IndexFlatIP(vectors.shape[1])
        self._index.add(np.ascontiguousarray(vectors, dtype=np.float32))

    def __len__(self) -> int:
        return self._index.ntotal

    def ranks(self, queries: np.ndarray, authors: np.ndarray) -> np.ndarray:
        """Where each of authors[i] comes for queries[i], from 1. Authors who tie share the worst of their ranks."""
        ranks = np.empty(authors.shape, dtype=np.int64)
        step = max(1, _RESULTS_A_SEARCH // len(self))
        for start in range(0, len(queries), step):
            part = np.ascontiguousarray(queries[start : start + step], dtype=np.float32)
            # A range search below any cosine returns every score unsorted, which is faster than a full top-k.
            limits, scores, found = self._index.range_search(part, -2.0)
            for row in range(len(part)):
                own = slice(int(limits[row]), int(limits[row + 1]))
                by_author = np.empty(len(self), dtype=np.float32)
                by_author[found[own]] = scores[own]
                ranks[start + row] = (by_author >= by_author[authors[start + row], None]).sum(1)
        return ranks
