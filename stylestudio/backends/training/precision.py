"""Training multiplies in bfloat16 where the hardware can, unless STYLESTUDIO_PRECISION is full."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from stylestudio.backends.runtime.loading import device
from stylestudio.core.settings import settings


def trains_in_bf16() -> bool:
    if settings().precision == "full":
        return False
    if device() == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


@contextmanager
def mixed_precision() -> Iterator[None]:
    # A CPU's fused attention is several times slower backwards in bfloat16.
    unfused = trains_in_bf16() and device() == "cpu"
    with (
        torch.autocast(device(), torch.bfloat16, enabled=trains_in_bf16()),
        sdpa_kernel(SDPBackend.MATH) if unfused else nullcontext(),
    ):
        yield
