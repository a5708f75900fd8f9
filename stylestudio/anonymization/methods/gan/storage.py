"""A trained generator on disk: one safetensors file that also holds its shape and vocabulary."""

import json
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from stylestudio.anonymization.methods.gan.generator import Generator
from stylestudio.anonymization.methods.gan.settings import Shape
from stylestudio.anonymization.methods.gan.vocabulary import Vocabulary
from stylestudio.anonymization.methods.word_vectors import WordVectors
from stylestudio.backends.runtime.hub import digest
from stylestudio.core.errors import ModelUnavailable
from stylestudio.core.paths import shipped

GENERATOR_FILE = "generator.safetensors"
PRETRAINED_FILE = "pretrained.safetensors"

_FORMAT = "1"


@dataclass(frozen=True)
class Stored:
    generator: Generator
    vocabulary: Vocabulary
    signature: str

    def word_vectors(self) -> WordVectors:
        words = [token for token in self.vocabulary.tokens if self.vocabulary.is_word(token)]
        rows = [self.vocabulary.ids[word] for word in words]
        return WordVectors(words, self.generator.embeddings[rows].cpu().numpy(), self.signature)


def shipped_folder() -> Path:
    return shipped("models") / "generator"


def save(generator: Generator, vocabulary: Vocabulary, file: Path) -> None:
    weights = {
        name: (tensor.half() if tensor.is_floating_point() else tensor).cpu().contiguous()
        for name, tensor in generator.state_dict().items()
    }
    details = {"format": _FORMAT, "shape": asdict(generator.shape), "tokens": vocabulary.tokens}
    partial = file.with_suffix(".partial")
    save_file(weights, partial, metadata={"stylestudio": json.dumps(details)})
    partial.replace(file)


def load(place: Path, default_name: str = GENERATOR_FILE) -> Stored:
    """`place` is a weights file, or a folder from `stylestudio train gan`."""
    file = _file_at(place, default_name)
    try:
        with safe_open(file, "pt") as stored:
            details = json.loads((stored.metadata() or {})["stylestudio"])
        if details["format"] != _FORMAT:
            raise ValueError("a newer StyleStudio wrote it")
        weights = load_file(file)
        generator = Generator(
            Shape(**details["shape"]),
            weights["embeddings"].float(),
            weights.get("shortlist"),
            copies="copy_path.gate.bias" in weights,
        )
        generator.load_state_dict(weights)
    except (OSError, SafetensorError, KeyError, ValueError, RuntimeError) as error:
        raise ModelUnavailable(
            f"Cannot load a generator from {file} ({error}). Name a folder that `stylestudio train gan` finished."
        ) from error
    origin = "shipped" if file.parent == shipped_folder() else file.resolve().parent.name
    return Stored(generator.eval(), Vocabulary(details["tokens"]), f"{origin}/{file.stem}@{digest(file)}")


def load_for_use(name: str | None) -> Stored:
    """None is the shipped generator. It is shared between callers, so do not train it."""
    file = _file_at(Path(name).expanduser() if name else shipped_folder(), GENERATOR_FILE)
    return _load_once(file, digest(file) if file.is_file() else "")


def _file_at(place: Path, default_name: str) -> Path:
    return place / default_name if place.is_dir() else place


@lru_cache(maxsize=3)
def _load_once(file: Path, _revision: str) -> Stored:
    return load(file)
