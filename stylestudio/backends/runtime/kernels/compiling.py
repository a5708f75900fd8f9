"""Compiling a template of LLVM code, and running its functions on every thread."""

import ctypes
from typing import Any

import torch


class Compiled:
    def __init__(self, template: str, cpu: str, **values: Any) -> None:
        from jinja2 import Environment, PackageLoader
        from llvmlite import binding

        source = Environment(loader=PackageLoader(__package__, "")).get_template(f"{template}.ll.j2")
        binding.initialize_native_target()
        binding.initialize_native_asmprinter()
        machine = binding.Target.from_default_triple().create_target_machine(cpu=cpu, opt=3, jit=True)
        self._engine = binding.create_mcjit_compiler(binding.parse_assembly(source.render(values)), machine)
        self._engine.finalize_object()
        # On torch's own threads: others would have to compete with them, as they spin between operations.
        self._in_parallel = ctypes.CDLL(torch._C.__file__).GOMP_parallel
        self._in_parallel.argtypes = [ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint, ctypes.c_uint]
        self._in_parallel.restype = None

    def run(self, function: str, *fields: torch.Tensor | int) -> None:
        """It is given the fields, and after them a counter with which the threads share out the work."""
        numbers = (each if isinstance(each, int) else each.data_ptr() for each in fields)
        job = (ctypes.c_int64 * (len(fields) + 1))(*numbers, 0)
        self._in_parallel(self._engine.get_function_address(function), job, torch.get_num_threads(), 0)
