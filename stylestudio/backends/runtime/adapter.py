"""A language model with a PEFT adapter merged into it."""

import json
import warnings
from functools import cache
from pathlib import Path

from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM

from stylestudio.backends.generation.language import LocalModel
from stylestudio.backends.runtime import int8, loading
from stylestudio.backends.runtime.hub import digest, fetch
from stylestudio.core.errors import ModelUnavailable

WEIGHTS_FILE = "adapter_model.safetensors"
SETTINGS_FILE = "adapter_config.json"


def load_adapted(name: str, precision: str = "full") -> LocalModel:
    folder = Path(name).expanduser()
    return _load(folder, base_of(folder), digest(folder / WEIGHTS_FILE), precision)


def base_of(folder: Path) -> str:
    try:
        (folder / WEIGHTS_FILE).stat()
        return json.loads((folder / SETTINGS_FILE).read_text(encoding="utf-8"))["base_model_name_or_path"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelUnavailable(
            f"{folder} is not an adapter's folder. It needs {SETTINGS_FILE} and {WEIGHTS_FILE}, as PEFT saves them."
        ) from error


@cache
def _load(folder: Path, base: str, revision: str, precision: str) -> LocalModel:
    loading.import_bitsandbytes_offline()  # Or PEFT imports it.
    from peft import PeftModel

    checkpoint = fetch(base)
    kind = (
        AutoModelForSeq2SeqLM if loading.load_config(checkpoint).is_encoder_decoder else AutoModelForCausalLM
    )
    with loading.explained(checkpoint), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Input and output embeddings")  # FLAN-T5's were never tied.
        merged = PeftModel.from_pretrained(loading.load_model(kind, checkpoint), folder, torch_device="cpu")
        merged = merged.merge_and_unload()
        rounded = precision in ("auto", "int8") and int8.rounds_encoders()
        model = LocalModel(checkpoint, model=int8.quantize_encoder(merged) if rounded else merged)
    model.signature += f"+adapter@{revision}" + "/int8" * rounded
    return model
