"""Choosing, compiling and calling the product that suits this CPU. Each template explains its arithmetic."""

import ctypes
import sys
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import torch

_BLOCK = 64  # Inputs.


class _Compiled(NamedTuple):
    engine: Any  # It owns the code.
    quantize: Any
    multiply: int
    in_parallel: Any


@dataclass(frozen=True)
class Kernel:
    name: str
    template: str
    cpu: str
    features: tuple[str, ...]
    largest_level: int
    panel: int  # Outputs that are computed together.
    tile_rows: int

    def fits(self, weight: torch.Tensor) -> bool:
        return weight.shape[0] % self.panel == 0 and weight.shape[1] % _BLOCK == 0

    def arrange(self, levels: torch.Tensor) -> torch.Tensor:
        """As (panel, group of four inputs, output, input), and raised: the instructions want one side unsigned."""
        raised = levels.view(torch.uint8) + (self.largest_level + 1)
        return raised.view(len(levels) // self.panel, self.panel, -1, 4).transpose(1, 2).contiguous()

    def multiply(self, rows: torch.Tensor, arranged: torch.Tensor, scales: torch.Tensor) -> torch.Tensor:
        code, (count, width), rows = self._compiled, rows.shape, rows.float().contiguous()
        if arranged.shape != (len(scales) / self.panel, width / 4, self.panel, 4):
            raise ValueError(f"Rows of {width} do not fit weights of shape {tuple(arranged.shape)}.")
        padded, blocks = -(-count // self.tile_rows) * self.tile_rows, width // _BLOCK
        levels = torch.empty(padded, width, dtype=torch.int8)
        starts = torch.empty(padded, blocks, dtype=torch.int32)
        steps = torch.zeros(padded, dtype=torch.float32)
        outputs = torch.empty(padded, len(scales), dtype=torch.float32)
        if count:
            code.quantize(*(each.data_ptr() for each in (rows, levels, starts, steps)), count, blocks)
            addresses = (each.data_ptr() for each in (arranged, scales, levels, starts, steps, outputs))
            job = (ctypes.c_int64 * 10)(*addresses, count, blocks, len(arranged), 0)
            code.in_parallel(code.multiply, job, torch.get_num_threads(), 0)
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
            product = self.multiply(torch.ones(1, _BLOCK), weights, torch.ones(self.panel))
        except (ImportError, AttributeError, OSError, RuntimeError):
            return False
        return bool(((product / (_BLOCK * self.largest_level) - 1).abs() < 0.05).all())

    @cached_property
    def _compiled(self) -> _Compiled:
        from jinja2 import Environment, PackageLoader
        from llvmlite import binding

        template = Environment(loader=PackageLoader(__package__, "")).get_template(f"{self.template}.ll.j2")
        source = template.render(offset=self.largest_level + 1, panel=self.panel, tile_rows=self.tile_rows)
        binding.initialize_native_target()
        binding.initialize_native_asmprinter()
        machine = binding.Target.from_default_triple().create_target_machine(cpu=self.cpu, opt=3, jit=True)
        engine = binding.create_mcjit_compiler(binding.parse_assembly(source), machine)
        engine.finalize_object()
        pointer, number, address = ctypes.c_void_p, ctypes.c_int64, engine.get_function_address
        quantize = ctypes.CFUNCTYPE(None, *[pointer] * 4, number, number)(address("quantize"))
        # On torch's own threads: others would have to compete with them, as they spin between operations.
        in_parallel = ctypes.CDLL(torch._C.__file__).GOMP_parallel
        in_parallel.argtypes, in_parallel.restype = [pointer, pointer, ctypes.c_uint, ctypes.c_uint], None
        return _Compiled(engine, quantize, address("multiply"), in_parallel)


AMX = Kernel("amx", "amx", "sapphirerapids", ("amx-int8", "avx512bw", "avx512vl", "avx512dq"), 127, 32, 32)
VNNI = Kernel("vnni", "vnni", "cascadelake", ("avx512vnni", "avx512bw", "avx512vl", "avx512dq"), 127, 32, 8)
AVX512 = Kernel("avx512", "pairs", "skylake-avx512", ("avx512bw", "avx512vl", "avx512dq"), 63, 32, 6)
AVX2 = Kernel("avx2", "pairs", "haswell", ("avx2", "fma", "bmi2"), 63, 16, 4)
