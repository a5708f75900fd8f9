"""Keeps the memory of a long-running process level, and cheap to reuse."""

import ctypes
import os
import sys
from pathlib import Path

# oneDNN compiles a kernel for each new number of rows. It keeps 1,024, and torch as many again for each thread.
KERNELS_KEPT = {"ONEDNN_PRIMITIVE_CACHE_CAPACITY": "128", "LRU_CACHE_CAPACITY": "32"}

_M_TRIM_THRESHOLD, _M_TOP_PAD, _M_MMAP_THRESHOLD, _M_MMAP_MAX, _M_ARENA_MAX = -1, -2, -3, -4, -8


def limit_kernel_caches() -> None:
    """Call it before any model runs."""
    for name, capacity in KERNELS_KEPT.items():
        os.environ.setdefault(name, capacity)


def prefer_huge_pages() -> None:
    """torch reads this at its first tensor. Faulting in small pages takes a fifth of the time that a start does."""
    if Path("/sys/kernel/mm/transparent_hugepage").is_dir():
        os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")


def reuse_freed_memory() -> None:
    """glibc otherwise hands each layer's activations back to the system, which clears them for the next layer."""
    for setting, megabytes in ((_M_TRIM_THRESHOLD, 256), (_M_TOP_PAD, 64), (_M_MMAP_THRESHOLD, 32)):
        _call_glibc("mallopt", setting, megabytes << 20)


def reuse_large_blocks_too() -> None:
    """For training, where each step's logits are past the largest size that glibc will keep by itself."""
    reuse_freed_memory()
    _call_glibc("mallopt", _M_MMAP_MAX, 0)
    _call_glibc("mallopt", _M_TRIM_THRESHOLD, 2**31 - 1)


def share_one_heap() -> None:
    """glibc otherwise gives threads heaps of their own, and each grows to the most that it ever held."""
    _call_glibc("mallopt", _M_ARENA_MAX, 1)


def return_freed_memory() -> None:
    """glibc otherwise holds on to the gaps between what is still in use."""
    _call_glibc("malloc_trim", 0)


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
