"""Training multiplies in bfloat16 where the hardware can, unless STYLESTUDIO_PRECISION is full."""

import torch

from stylestudio.backends.runtime.loading import device
from stylestudio.core.settings import settings


def trains_in_bf16() -> bool:
    if settings().precision == "full":
        return False
    if device() == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def mixed_precision() -> torch.autocast:
    return torch.autocast(device(), torch.bfloat16, enabled=trains_in_bf16())
