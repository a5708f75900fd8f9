"""Faster linear layers on a CPU, for models that only run forwards.

torch's BLAS rearranges a layer's weights on every call, which is most of the work when a call has few rows. oneDNN,
which torch also ships, lets that be done once.
"""

from functools import cache
from itertools import chain
from typing import Any

import torch
from transformers.pytorch_utils import Conv1D

_USUAL_ROWS = 64


class PackedLinear(torch.nn.Module):
    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None, dtype: torch.dtype) -> None:
        super().__init__()
        self._packed = torch.ops.mkldnn._reorder_linear_weight(
            weight.detach().to(dtype).contiguous(), _USUAL_ROWS
        )
        self._bias = None if bias is None else bias.detach().to(dtype, copy=True)
        self.weight = weight.new_empty(0)  # T5 asks for its type.
        self.bytes = weight.numel() * dtype.itemsize

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        rows = inputs.to(self._packed.dtype).contiguous()
        return torch.ops.mkldnn._linear_pointwise(rows, self._packed, self._bias, "none", [], "").to(
            inputs.dtype
        )


@cache
def can_pack(dtype: torch.dtype = torch.float32) -> bool:
    """These operators serve torch's compiler and are not public, so they are tried before they are trusted."""
    try:
        if dtype is torch.bfloat16 and not torch.ops.mkldnn._is_mkldnn_bf16_supported():
            return False
        return PackedLinear(torch.ones(2, 3), torch.ones(2), dtype)(torch.ones(1, 3)).tolist() == [[4, 4]]
    except (AttributeError, RuntimeError):
        return False


def pack_layers(model: Any, dtype: torch.dtype = torch.float32) -> Any:
    """In place. With bfloat16, only these layers multiply in it. The model can no longer be trained or saved."""
    if model.device.type != "cpu" or not can_pack(dtype):
        return model
    names = [name for name, layer in model.named_modules() if type(layer) in (torch.nn.Linear, Conv1D)]
    for name in names:
        layer = model.get_submodule(name)
        weight = layer.weight.T if isinstance(layer, Conv1D) else layer.weight
        model.set_submodule(name, PackedLinear(weight, layer.bias, dtype))
    return unmapped(model) if names else model


def unmapped(model: Any) -> Any:
    """One weight that is left in the checkpoint's mapping keeps the whole file in memory, replaced layers and all."""
    for tensor in chain(model.parameters(), model.buffers()):
        tensor.data = tensor.data.clone()
    return model
