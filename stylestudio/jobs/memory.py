"""Keeps a long-lived worker's memory level."""

import ctypes
import os
import sys

# oneDNN compiles a kernel for each new number of rows. It keeps 1,024, and torch as many again for each thread.
KERNELS_KEPT = {"ONEDNN_PRIMITIVE_CACHE_CAPACITY": "128", "LRU_CACHE_CAPACITY": "32"}


def limit_kernel_caches() -> None:
    """Call it before any model runs."""
    for name, capacity in KERNELS_KEPT.items():
        os.environ.setdefault(name, capacity)


def return_freed_memory() -> None:
    """glibc otherwise holds on to the gaps between what is still in use."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
