"""Turning a checkpoint into a model in memory: strictly, and without running any code of its own."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from typing import Any

import torch
import transformers
from safetensors.torch import load_file
from transformers import AutoConfig, AutoTokenizer, BitsAndBytesConfig

from stylestudio.backends.runtime.deberta import skip_unused_distances
from stylestudio.backends.runtime.eviction import Resident
from stylestudio.backends.runtime.hub import Checkpoint, weight_files
from stylestudio.backends.runtime.int8 import quantize_encoder
from stylestudio.backends.runtime.linear import can_pack, pack_layers
from stylestudio.core.errors import ModelUnavailable, UserError
from stylestudio.core.settings import settings

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
# It warns of a cast in every layer, at every token.
logging.getLogger("bitsandbytes").setLevel(logging.ERROR)

_LOCAL: dict[str, Any] = {"trust_remote_code": False, "local_files_only": True}
_WORKING_BYTES = 3e9  # The key-value cache and activations, beside the weights.


def device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


@cache
def import_bitsandbytes_offline() -> None:
    """On some CPUs, importing it downloads and runs code from the hub, unless `kernels` seems to be missing."""
    modules: dict[str, Any] = sys.modules
    kernels, modules["kernels"] = modules.get("kernels"), None
    try:
        with suppress(ImportError):  # Whatever needs it will say so.
            import_module("bitsandbytes")
    finally:
        del modules["kernels"]
        if kernels:
            modules["kernels"] = kernels


@contextmanager
def explained(checkpoint: Checkpoint) -> Iterator[None]:
    """Libraries fail on a bad checkpoint in many ways; the user needs one message that names it."""
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        reason = " ".join(str(error).split())[:400]
        if "trust_remote_code" in str(error):
            reason = "it needs code from its own repository, which StyleStudio never runs"
        raise ModelUnavailable(
            f"Cannot load {checkpoint.name}: {reason}. Name another model, or download this one again."
        ) from error


def load_config(checkpoint: Checkpoint) -> Any:
    with explained(checkpoint):
        return AutoConfig.from_pretrained(checkpoint.folder, **_LOCAL)


def load_tokenizer(checkpoint: Checkpoint, config: Any = None) -> Any:
    with explained(checkpoint):
        tokenizer = AutoTokenizer.from_pretrained(checkpoint.folder, config=config, **_LOCAL)
        if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:  # An empty T5 tokenizer has its space too.
            raise ValueError("its tokenizer files are missing")
    return tokenizer


def load_model(auto_class: Any, checkpoint: Checkpoint, precision: str = "full") -> Any:
    """Fails where transformers would quietly fill missing weights with random numbers."""
    with explained(checkpoint):
        model, details = auto_class.from_pretrained(
            checkpoint.folder,
            output_loading_info=True,
            device_map=device(),
            use_kernels=False,  # On a GPU, it would download and run code from the hub.
            **_LOCAL,
            **_options(precision),
        )
        # Many encoders are saved without a pooler, and nothing here uses one.
        if missing := sorted(key for key in details["missing_keys"] if not key.startswith("pooler.")):
            raise ValueError(f"it is not the kind of model that this role needs ({missing[0]} is missing)")
    return model.eval()


def resident_encoder(auto_class: Any, checkpoint: Checkpoint, *, in_int8: bool = False) -> Resident[Any]:
    """A model that only scores or embeds: in half precision on a GPU, and with packed layers on a CPU."""
    if in_int8:
        return Resident(lambda: _rounded_encoder(auto_class, checkpoint), file_bytes(checkpoint))
    precision = "half" if device() == "cuda" else "full"
    return Resident(
        lambda: pack_layers(skip_unused_distances(load_model(auto_class, checkpoint, precision))),
        file_bytes(checkpoint),
    )


def _rounded_encoder(auto_class: Any, checkpoint: Checkpoint) -> Any:
    """It is rounded from the type that it was saved in, and its embeddings stay in that, which can halve the memory."""
    model = quantize_encoder(load_model(auto_class, checkpoint, "stored"))
    embeddings = model.get_input_embeddings()
    for weight in model.parameters():
        if weight is not embeddings.weight:
            weight.data = weight.data.float()
    embeddings.register_forward_hook(lambda _layer, _tokens, vectors: vectors.float())
    return skip_unused_distances(model)


def file_bytes(checkpoint: Checkpoint) -> int:
    return sum(file.stat().st_size for file in weight_files(checkpoint.folder))


def read_weights(checkpoint: Checkpoint) -> dict[str, torch.Tensor]:
    weights: dict[str, torch.Tensor] = {}
    with explained(checkpoint):
        for file in weight_files(checkpoint.folder):
            safe = file.suffix == ".safetensors"
            weights |= load_file(file) if safe else torch.load(file, map_location="cpu", weights_only=True)
    return weights


def load_exactly(
    module: Any, weights: dict[str, torch.Tensor], checkpoint: Checkpoint, *, unused: tuple[str, ...]
) -> None:
    """Load into a module of our own. Every key must match, except those that contain one of `unused`."""
    with explained(checkpoint):
        kept = {key: value for key, value in weights.items() if not any(part in key for part in unused)}
        module.load_state_dict(kept, strict=True)
    module.to(device()).eval()


def count_parameters(auto_class: Any, checkpoint: Checkpoint) -> int:
    with explained(checkpoint), torch.device("meta"):
        return auto_class.from_config(load_config(checkpoint), trust_remote_code=False).num_parameters()


def choose_precision(requested: str, parameters: int) -> str:
    """`half` is what `full` means for a language model on a GPU."""
    if device() == "cpu":
        if requested == "bf16" and not can_pack(torch.bfloat16):
            raise UserError("This CPU cannot multiply in bfloat16. Set STYLESTUDIO_PRECISION to full.")
        # bitsandbytes is slower there, and only saves memory.
        return "full" if requested == "auto" else requested
    if requested == "auto":
        free = torch.cuda.mem_get_info()[0]
        # A loan is counted in seconds, and bitsandbytes is slower than half precision.
        roomy = settings().zero_gpu and 2 * parameters + _WORKING_BYTES <= free
        return "half" if roomy else quantization_for(parameters, free)
    return "half" if requested in ("full", "bf16") else requested


def quantization_for(parameters: int, free_bytes: int) -> str:
    # Embeddings stay in half precision, which adds about a fifth to one byte a parameter.
    return "int8" if parameters * 1.2 + _WORKING_BYTES <= free_bytes else "nf4"


def _options(precision: str) -> dict[str, Any]:
    if precision == "stored":
        return {"dtype": "auto"}
    dtype = torch.float32
    if precision != "full" and device() == "cuda":
        dtype = torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    options: dict[str, Any] = {"dtype": dtype}
    if precision in ("int8", "nf4"):
        import_bitsandbytes_offline()
    if precision == "int8":
        options["quantization_config"] = BitsAndBytesConfig(load_in_8bit=True)
    elif precision == "nf4":
        options["quantization_config"] = BitsAndBytesConfig(
            load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=dtype
        )
    return options
