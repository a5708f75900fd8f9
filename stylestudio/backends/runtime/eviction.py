"""Keeping models in memory under a budget. The one used longest ago makes room, and loads again when it is needed."""

import gc
from collections.abc import Callable
from itertools import chain
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary, WeakSet

import torch

from stylestudio.backends.runtime.catalogue import memory_bytes
from stylestudio.backends.runtime.int8 import Int8Linear
from stylestudio.backends.runtime.linear import PackedLinear
from stylestudio.core.memory import return_freed_memory
from stylestudio.core.settings import settings

T = TypeVar("T")

_SHARE = 0.7  # Of the machine's memory. The rest is for batches, and for everything else.

# In the order of their last use.
_loaded: WeakKeyDictionary["Resident[Any]", int] = WeakKeyDictionary()
_known: WeakSet["Resident[Any]"] = WeakSet()


class Resident(Generic[T]):
    """`load` returns a torch module, or something with one as its `model`."""

    def __init__(self, load: Callable[[], T], expected_bytes: int = 0) -> None:
        self._load, self.bytes = load, expected_bytes
        self._value: T | None = None
        _known.add(self)

    def get(self) -> T:
        if (value := self._value) is None:
            _make_room(self.bytes)
            value = self._value = self._load()
            self.bytes = bytes_in(value if isinstance(value, torch.nn.Module) else vars(value)["model"])
            _make_room(self.bytes)
            return_freed_memory()  # What was converted leaves gaps of several times its size.
        _loaded.pop(self, None)
        _loaded[self] = self.bytes
        return value

    @property
    def is_loaded(self) -> bool:
        return self._value is not None

    def evict(self) -> None:
        self._value = None
        _loaded.pop(self, None)


def load_all() -> None:
    for resident in list(_known):
        resident.get()


def budget_bytes() -> float:
    return 1e9 * (settings().model_memory_gb or _SHARE * _machine_bytes() / 1e9)


def bytes_in(model: Any) -> int:
    packed = sum(layer.bytes for layer in model.modules() if isinstance(layer, PackedLinear | Int8Linear))
    return packed + sum(tensor.nbytes for tensor in chain(model.parameters(), model.buffers()))


def _machine_bytes() -> int:
    if torch.cuda.is_available():
        return torch.cuda.mem_get_info()[1]
    return memory_bytes()


def _make_room(needed: int) -> None:
    """A model that is larger than the whole budget still loads, alone."""
    budget, before = budget_bytes(), len(_loaded)
    while _loaded and sum(_loaded.values()) + needed > budget:
        next(iter(_loaded)).evict()
    if len(_loaded) < before:
        gc.collect()
        torch.cuda.empty_cache()
