"""Keys and values in one pool of cells, for a model in int8 on a CPU.

A slot only lists its cells, so rows that began alike go on sharing them, and none is padded to the longest. They are
kept in half precision, whose rounding is far below that of the model's layers.
"""

import torch

from stylestudio.backends.generation.packed_attention import Prefix
from stylestudio.backends.runtime.kernels import attention
from stylestudio.backends.runtime.kernels.kernel import Kernel


class Pool:
    """It takes the place of `Suffixes`. `size` is the most tokens that the slots hold together."""

    def __init__(
        self, kernel: Kernel, prefix: Prefix, layers: int, slots: int, capacity: int, size: int
    ) -> None:
        self._kernel, self._prefix, self._layers = kernel, prefix, layers
        self._skipped = len(prefix.tokens)
        self._size = self._skipped + size
        self._table = torch.zeros(slots, self._skipped + capacity + attention.READS_AHEAD, dtype=torch.long)
        self._table[:, : self._skipped] = torch.arange(self._skipped)
        self._cells: torch.Tensor | None = None

    def plan(self, starts: list[int], counts: list[int], device: torch.device) -> torch.Tensor:
        """The lowest free cells are taken, so that memory which is not needed is never touched."""
        held = torch.arange(self._table.shape[1]) < torch.tensor(starts)[:, None] + self._skipped
        free = torch.ones(self._size, dtype=torch.bool)
        free[self._table[: len(starts)][held]] = False
        self._lines = torch.arange(len(counts)).repeat_interleave(torch.tensor(counts))
        self._places = self._skipped + torch.tensor(
            [start + at for start, count in zip(starts, counts, strict=True) for at in range(count)]
        )
        self._table[self._lines, self._places] = self._new = free.nonzero()[: sum(counts), 0]
        return self._places

    def copy(self, source: int, destination: int) -> None:
        self._table[destination] = self._table[source]

    def attend(
        self, layer: int, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, scale: float
    ) -> torch.Tensor:
        heads, count, width = key.shape
        if self._cells is None:
            self._cells = torch.empty(self._layers, heads, self._size, 2, width, dtype=torch.half)
            for at, pair in self._prefix.layers.items():
                self._cells[at, :, : self._skipped] = torch.stack(pair, dim=2)
        cells = self._cells[layer]
        cells.index_copy_(1, self._new, torch.stack([key, value], dim=2).half())
        queries = query.transpose(0, 1).unflatten(1, (heads, -1))
        outputs = attention.attend(
            self._kernel, queries, cells, self._table, self._lines, self._places, scale
        )
        return outputs.view(count, -1, width).transpose(0, 1)
