"""Choosing and calling the product that suits this CPU. Each template explains its arithmetic."""

import sys
from dataclasses import dataclass
from functools import cached_property

import torch

from stylestudio.backends.runtime.kernels.compiling import Compiled

_BLOCK = 64  # Inputs.


@dataclass(frozen=True)
class Kernel:
    name: str
    template: str
    cpu: str
    features: tuple[str, ...]
    largest_level: int
    panel: int  # Outputs that are computed together.
    tile_rows: int

    @property
    def lanes(self) -> int:
        return self.panel // 2

    def fits(self, weight: torch.Tensor) -> bool:
        return weight.shape[0] % self.panel == 0 and weight.shape[1] % _BLOCK == 0

    def arrange(self, levels: torch.Tensor) -> torch.Tensor:
        """As (panel, group of four inputs, output, input), and raised: the instructions want one side unsigned."""
        raised = levels.view(torch.uint8) + (self.largest_level + 1)
        return raised.view(len(levels) // self.panel, self.panel, -1, 4).transpose(1, 2).contiguous()

    def multiply(self, rows: torch.Tensor, arranged: torch.Tensor, scales: torch.Tensor) -> torch.Tensor:
        """It mixes the rows first, as the weights were mixed."""
        code, (count, width), rows = self._compiled, rows.shape, rows.float().contiguous()
        if arranged.shape != (len(scales) / self.panel, width / 4, self.panel, 4):
            raise ValueError(f"Rows of {width} do not fit weights of shape {tuple(arranged.shape)}.")
        padded, blocks = -(-count // self.tile_rows) * self.tile_rows, width // _BLOCK
        levels = torch.empty(padded, width, dtype=torch.int8)
        starts = torch.empty(padded, blocks, dtype=torch.int32)
        steps = torch.zeros(padded, dtype=torch.float32)
        outputs = torch.empty(padded, len(scales), dtype=torch.float32)
        if count:
            code.run("prepare", rows, torch.empty_like(rows), levels, starts, steps, count, blocks)
            code.run(
                "multiply", arranged, scales, levels, starts, steps, outputs, count, blocks, len(arranged)
            )
        return outputs[:count]

    @cached_property
    def is_available(self) -> bool:
        try:
            from llvmlite.binding import get_host_cpu_features

            if sys.platform != "linux" or not all(map(get_host_cpu_features().get, self.features)):
                return False
            if "amx-int8" in self.features and not torch.cpu._init_amx():  # Linux has to grant it.
                return False
            weights = self.arrange(torch.full((self.panel, _BLOCK), self.largest_level, dtype=torch.int8))
            first_part = (torch.arange(_BLOCK) < 4) * 4.0  # Mixed, it is all ones.
            product = self.multiply(first_part[None], weights, torch.ones(self.panel))
        except (ImportError, AttributeError, OSError, RuntimeError):
            return False
        return bool(((product / (_BLOCK * self.largest_level) - 1).abs() < 0.05).all())

    @cached_property
    def _compiled(self) -> Compiled:
        return Compiled(
            self.template, self.cpu, offset=self.largest_level + 1, panel=self.panel, tile_rows=self.tile_rows
        )


AMX = Kernel("amx", "amx", "sapphirerapids", ("amx-int8", "avx512bw", "avx512vl", "avx512dq"), 127, 32, 32)
VNNI = Kernel("vnni", "vnni", "cascadelake", ("avx512vnni", "avx512bw", "avx512vl", "avx512dq"), 127, 32, 8)
AVX512 = Kernel("avx512", "pairs", "skylake-avx512", ("avx512bw", "avx512vl", "avx512dq"), 63, 32, 6)
AVX2 = Kernel("avx2", "pairs", "haswell", ("avx2", "fma", "bmi2"), 63, 16, 4)
