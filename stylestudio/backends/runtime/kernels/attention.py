"""Calling the attention kernel, whose template explains its arithmetic."""

import math
from functools import cache

import torch

from stylestudio.backends.runtime.kernels.compiling import Compiled
from stylestudio.backends.runtime.kernels.kernel import Kernel

READS_AHEAD = 6  # Each line of the table needs this many places to spare.


def fits(kernel: Kernel, width: int) -> bool:
    return width % kernel.lanes == 0


def attend(
    kernel: Kernel,
    queries: torch.Tensor,
    cells: torch.Tensor,
    table: torch.Tensor,
    lines: torch.Tensor,
    places: torch.Tensor,
    scale: float,
) -> torch.Tensor:
    """Queries are (tokens, key heads, group, width), and cells (key heads, cells, key and value, width).

    Token i attends to the cells that `table[lines[i]]` lists, up to and with `places[i]`.
    """
    tokens, heads, group, width = queries.shape
    outputs = torch.empty(queries.shape)
    scaled = torch.mul(queries, scale / math.log(2), out=torch.empty(queries.shape))
    _compiled(kernel, group, width).run(
        "attend", scaled, cells, table, lines, places, outputs, tokens, heads, cells.shape[1], table.shape[1]
    )
    return outputs


@cache
def _compiled(kernel: Kernel, group: int, width: int) -> Compiled:
    terms = torch.tensor([math.log(2) ** power / math.factorial(power) for power in range(5, -1, -1)])
    series = [f"{term:.30e}" for term in terms.tolist()]  # LLVM takes only what a float holds exactly.
    return Compiled(
        "attention",
        kernel.cpu,
        lanes=kernel.lanes,
        group=group,
        width=width,
        ahead=READS_AHEAD,
        series=series,
    )
