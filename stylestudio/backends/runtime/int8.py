"""Language models in int8 on a CPU: a scale for each weight row, and for each token of the input.

One scale for a whole batch would be ruled by its largest token, and break the rest.
"""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch
from safetensors import safe_open
from scipy.linalg import hadamard
from transformers import AutoModelForCausalLM, GenerationConfig

from stylestudio.backends.runtime.hub import Checkpoint, weight_files
from stylestudio.backends.runtime.kernels.kernel import AMX, AVX2, AVX512, VNNI, Kernel
from stylestudio.backends.runtime.linear import unmapped
from stylestudio.core.progress import report
from stylestudio.text.english.resources import cache_folder

# Their checkpoints name each weight as the model does, so that one can be read at a time.
ARCHITECTURES = ("llama", "qwen2", "qwen3", "mistral", "smollm3")

_HEAD, _EMBEDDINGS = "lm_head.weight", "model.embed_tokens.weight"
_MIDDLE = 128  # The kernel takes unsigned inputs.
_ROWS_A_STEP = 4096
_MIXED_PARTS = 16  # More would cost time, and gain little.


class Int8Linear(torch.nn.Module):
    """Takes its weights as `quantize` gives them."""

    def __init__(self, weight: torch.Tensor, scales: torch.Tensor, bias: torch.Tensor | None = None) -> None:
        super().__init__()
        self._weight, self._scales, self._bias = weight, scales, bias
        self.weight = scales.new_empty(0)  # T5 asks for its type.
        self.bytes = weight.numel()
        if weight.ndim > 2 and (kernel := own_kernel()):
            self._product, self._kernel = Int8Linear._by_own_kernel, kernel
        elif has_onednn():
            self._product, self._weight = Int8Linear._by_onednn, _pack(weight)
            self._zeros = torch.zeros(len(scales), dtype=torch.long)
            # oneDNN could undo the shift itself, but would add up the weights again on every call.
            sums = torch.cat([part.sum(1, dtype=torch.int32) for part in weight.split(_ROWS_A_STEP)])
            self._shift = -_MIDDLE * scales * sums
        else:
            self._product = Int8Linear._by_floats

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        outputs = self._product(self, inputs.reshape(-1, inputs.shape[-1]))
        return (outputs if self._bias is None else outputs.add_(self._bias)).view(*inputs.shape[:-1], -1)

    def _by_own_kernel(self, rows: torch.Tensor) -> torch.Tensor:
        return self._kernel.multiply(rows, self._weight, self._scales)

    def _by_onednn(self, rows: torch.Tensor) -> torch.Tensor:
        rows = _mixed(rows)
        steps = rows.abs().amax(1, keepdim=True).clamp_(min=1e-8).div_(127)
        levels = (rows / steps).add_(_MIDDLE + 0.5).to(torch.uint8)
        return _multiply(levels, self._weight, self._scales, self._zeros, self._shift).mul_(steps)

    def _by_floats(self, rows: torch.Tensor) -> torch.Tensor:
        """Slow, but it still saves the memory."""
        rows = _mixed(rows)
        parts = [rows @ part.float().T for part in self._weight.split(_ROWS_A_STEP)]
        return torch.cat(parts, dim=1).mul_(self._scales)


def supports(config: Any, checkpoint: Checkpoint) -> bool:
    return config.model_type in ARCHITECTURES and weight_files(checkpoint.folder)[0].suffix == ".safetensors"


def quantize(weight: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    levels, scales = torch.empty(weight.shape, dtype=torch.int8), torch.empty(len(weight))
    for start in range(0, len(weight), _ROWS_A_STEP):
        place = slice(start, start + _ROWS_A_STEP)
        part = _mixed(weight[place])
        scales[place] = part.abs().amax(1).clamp_(min=1e-12) / largest_level()
        levels[place] = part.div_(scales[place, None]).round_()
    return kernel.arrange(levels) if (kernel := own_kernel()) and kernel.fits(levels) else levels, scales


def _mixed(rows: torch.Tensor) -> torch.Tensor:
    """Spreads each outlier over several places, which halves the rounding error.

    It is a rotation, so a product stays the same when both of its sides are mixed.
    """
    parts = math.gcd(rows.shape[1], _MIXED_PARTS)
    return (_rotation(parts) @ rows.float().unflatten(1, (parts, -1))).flatten(1)


@cache
def _rotation(size: int) -> torch.Tensor:
    return torch.from_numpy(hadamard(size) / math.sqrt(size)).float()


def quantize_encoder(model: Any) -> Any:
    """In place. The small layers at the end, which decide the answer, stay as they are."""
    base = model.base_model
    for name in [name for name, layer in base.named_modules() if type(layer) is torch.nn.Linear]:
        layer = base.get_submodule(name)
        bias = None if layer.bias is None else layer.bias.detach().to(torch.float32, copy=True)
        base.set_submodule(name, Int8Linear(*quantize(layer.weight.detach()), bias))
    return unmapped(model)


def rounds_encoders() -> bool:
    return not torch.cuda.is_available() and has_onednn()


def load_model(checkpoint: Checkpoint, config: Any) -> Any:
    file = quantized_file(checkpoint)
    if file.is_file():
        with suppress(
            RuntimeError, OSError, KeyError, EOFError, UnpicklingError
        ):  # A damaged copy is made again.
            return _assemble(checkpoint, config, _stored(file))
    weights = _quantized(checkpoint, config)
    partial = file.with_suffix(f".{os.getpid()}.partial")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        torch.save(weights, partial)
        partial.replace(file)
        weights = _stored(file)
    except (RuntimeError, OSError):
        report(f"Cannot keep the int8 weights in {file.parent}, so each start will make them again")
        with suppress(OSError):
            partial.unlink()
    return _assemble(checkpoint, config, weights)


def quantized_file(checkpoint: Checkpoint) -> Path:
    layout = kernel.name if (kernel := own_kernel()) else largest_level()
    name = f"{Path(checkpoint.name).name}-{checkpoint.revision}-{layout}-mixed"
    return cache_folder() / "int8" / f"{name}.pt"


def _stored(file: Path) -> dict[str, torch.Tensor]:
    """Mapped, where the weights are used as they lie: then a start reads nothing, and processes share them."""
    return torch.load(file, weights_only=True, mmap=bool(own_kernel()))


def own_kernel() -> Kernel | None:
    """A CPU with VNNI but not AVX-512 has none, since oneDNN is faster there than one made for AVX2."""
    fitting = (each for each in (AMX, VNNI, AVX512, AVX2) if each.largest_level == largest_level())
    return next((each for each in fitting if each.is_available), None)


@cache
def has_onednn() -> bool:
    """These operators serve torch's compiler and are not public, so they are tried before they are trusted."""
    try:
        return _is_exact(AVX2.largest_level)
    except (AttributeError, RuntimeError):
        return False


@cache
def largest_level() -> int:
    """Without VNNI, a CPU adds two products in 16 bits, which overflow unless the weights keep to 7."""
    return AVX2.largest_level if has_onednn() and not _is_exact(127) else 127


def _is_exact(level: int) -> bool:
    weight, levels = (
        torch.full((64, 64), level, dtype=torch.int8),
        torch.full((8, 64), 255, dtype=torch.uint8),
    )
    product = _multiply(levels, _pack(weight), torch.ones(64), torch.zeros(64, dtype=torch.long), None)
    return bool((product == 64 * 255 * level).all())


def _pack(weight: torch.Tensor) -> torch.Tensor:
    return torch.ops.onednn.qlinear_prepack(weight, [64, weight.shape[1]])


def _multiply(
    levels: torch.Tensor,
    packed: torch.Tensor,
    scales: torch.Tensor,
    zeros: torch.Tensor,
    bias: torch.Tensor | None,
) -> torch.Tensor:
    return torch.ops.onednn.qlinear_pointwise(
        levels, 1.0, 0, packed, scales, zeros, bias, 1.0, 0, torch.float32, "none", [], ""
    )


def _read(files: list[Path]) -> Iterator[tuple[str, torch.Tensor]]:
    """Each is copied from a mapping of its own, so that a file's pages do not stay in memory beside the copies."""
    for file in files:
        with safe_open(file, "pt") as stored:
            names = stored.keys()
        for name in names:
            with safe_open(file, "pt") as stored:
                yield name, stored.get_tensor(name).clone()


def _quantized(checkpoint: Checkpoint, config: Any) -> dict[str, torch.Tensor]:
    weights: dict[str, torch.Tensor] = {}
    layers: set[str] = set()
    for name, tensor in _read(weight_files(checkpoint.folder)):
        layers.update(name.split(".")[2:3] * name.startswith("model.layers."))
        report(f"Converting {checkpoint.name} to int8, once only", len(layers), config.num_hidden_layers)
        if name == _EMBEDDINGS or tensor.ndim == 1:
            weights[name] = tensor
        else:
            weights[name], weights[f"{name}.scales"] = quantize(tensor)
    if _HEAD not in weights and config.tie_word_embeddings:
        weights[_HEAD], weights[f"{_HEAD}.scales"] = quantize(weights[_EMBEDDINGS])
    return weights


def _assemble(checkpoint: Checkpoint, config: Any, weights: dict[str, torch.Tensor]) -> Any:
    """Empties `weights` as it goes, so that no layer is in memory twice for long."""
    with torch.device("meta"):
        model = AutoModelForCausalLM.from_config(config, dtype=torch.float32, trust_remote_code=False)
    for name in [name for name, layer in model.named_modules() if isinstance(layer, torch.nn.Linear)][::-1]:
        bias = weights.pop(f"{name}.bias", None)
        levels, scales = weights.pop(f"{name}.weight"), weights.pop(f"{name}.weight.scales")
        model.set_submodule(name, Int8Linear(levels, scales, None if bias is None else bias.float()))
    rest = {
        name: weights[name] if name == _EMBEDDINGS else weights[name].float() for name in model.state_dict()
    }
    model.load_state_dict(rest, assign=True)
    model.get_input_embeddings().register_forward_hook(lambda _layer, _tokens, vectors: vectors.float())
    model.model.rotary_emb = type(model.model.rotary_emb)(config)  # Its table is computed, not stored.
    with suppress(OSError):
        model.generation_config = GenerationConfig.from_pretrained(checkpoint.folder, local_files_only=True)
    return model.eval().requires_grad_(False)
