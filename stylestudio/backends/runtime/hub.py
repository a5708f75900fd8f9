"""Getting a model's files, from a local folder, the cache or the hub."""

import hashlib
import json
import threading
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from stylestudio.backends.generation.addresses import is_address
from stylestudio.core.errors import ModelUnavailable
from stylestudio.core.progress import report

# No .py: a model's own code is never downloaded, let alone run.
_SMALL_FILES = [
    *("config*.json", "*/config.json", "generation_config.json", "*.index.json", "chat_template.*"),
    *("tokenizer*.json", "*_tokens*.json", "*vocab*.json", "vocab.txt", "merges.txt", "*.model", "*.spm"),
    *("modules.json", "sentence_*_config.json", "?_Dense/model.safetensors"),
]
_TOKENIZERS = ("tokenizer.json", "*vocab*", "*.model", "*.spm")
_WEIGHTS = (["model*.safetensors"], ["pytorch_model*.bin"])
_OTHER_RUNTIMES = ["onnx/*", "openvino/*", "coreml/*", "runs/*"]


@dataclass(frozen=True)
class Checkpoint:
    name: str
    folder: Path
    revision: str

    @property
    def signature(self) -> str:
        return f"{self.name}@{self.revision}"


_remembered: dict[str, Checkpoint] | None = None


def weight_files(folder: Path) -> list[Path]:
    """Empty unless every shard is there."""
    for single in ("model.safetensors", "pytorch_model.bin"):
        files = [folder / single]
        if (index := folder / f"{single}.index.json").is_file():
            shards = json.loads(index.read_text(encoding="utf-8"))["weight_map"].values()
            files = [folder / shard for shard in sorted(set(shards))]
        if all(file.is_file() for file in files):
            return files
    return []


def find(name: str) -> Checkpoint | None:
    """The model if it is already on this machine. Makes no request."""
    from huggingface_hub import try_to_load_from_cache

    folder = Path(name).expanduser()
    if folder.is_dir():
        files = [*weight_files(folder), folder / "config.json"]
        if len(files) == 1 or not files[-1].is_file():
            return None
        return Checkpoint(name, folder, digest(*files))
    with suppress(ValueError):  # Not a valid id.
        config = try_to_load_from_cache(name, "config.json")
        if isinstance(config, str) and weight_files(snapshot := Path(config).parent):
            return Checkpoint(name, snapshot, snapshot.name[:8])
    return None


def remember_checkpoints() -> None:
    """From now on, a model that was fetched once is not looked for again."""
    global _remembered
    _remembered = {}


def fetch(name: str) -> Checkpoint:
    if _remembered is None:
        return _fetch(name)
    if name not in _remembered:
        _remembered[name] = _fetch(name)
    return _remembered[name]


def _fetch(name: str) -> Checkpoint:
    if is_address(name):
        raise ModelUnavailable(
            "A server can play only the roles that write text. Name a hub id or a folder for this one."
        )
    found = find(name)
    # Another program may have left the weights in the hub's cache without the tokenizer.
    if found and (
        Path(name).expanduser().is_dir() or any(any(found.folder.glob(each)) for each in _TOKENIZERS)
    ):
        return found
    if Path(name).expanduser().exists() or name.startswith((".", "/", "~")):
        raise ModelUnavailable(
            f"{name} is not a model folder. It needs config.json, the tokenizer's files and model.safetensors "
            "or pytorch_model.bin, as `save_pretrained` writes them."
        )
    failure = _download_with_progress(name)
    if found := find(name):
        return found
    raise ModelUnavailable(
        f"Cannot download the model {name} ({failure or 'it holds no PyTorch weights'}). Check the name and "
        "your connection to huggingface.co, and set HF_TOKEN if the model is gated. Or run "
        f"`hf download {name} --local-dir FOLDER` on another machine, copy the folder here and name it instead."
    )


def digest(*files: Path) -> str:
    """Names the files' content, so that changed weights get a new signature and a copied folder does not."""
    hashes = [_file_hash(file, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256("".join(hashes).encode()).hexdigest()[:8]


@cache
def _file_hash(file: Path, _modified: int) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _download_with_progress(name: str) -> str | None:
    """The reason, if it failed."""
    from huggingface_hub import constants, hf_hub_download, model_info
    from huggingface_hub.utils import disable_progress_bars, filter_repo_objects

    disable_progress_bars()
    failures: list[str] = []
    megabytes_in_all: list[int] = []

    def download() -> None:
        """File by file, as transformers does: some mirrors serve files but cannot list a revision's tree."""
        try:
            listed = [file.rfilename for file in model_info(name).siblings or ()]
            small, *formats = (
                list(filter_repo_objects(listed, allow_patterns=patterns, ignore_patterns=_OTHER_RUNTIMES))
                for patterns in (_SMALL_FILES, *_WEIGHTS)
            )
            weights = next(filter(None, formats), [])
            with suppress(Exception):  # A mirror may not tell sizes, and can still serve the files.
                sizes = [hf_hub_download(name, file, dry_run=True).file_size for file in weights]
                megabytes_in_all.append(round(sum(filter(None, sizes)) / 1e6))
            # Weights come last, so that their presence means that the whole model is there.
            for file in (*small, *weights):
                hf_hub_download(name, file)
        except Exception as error:
            status = getattr(getattr(error.__cause__ or error, "response", None), "status_code", None)
            failures.append(
                f"the hub answered {status}" if status else str(error).strip().split("\n")[0][:200]
            )

    # In a thread, so that this one can report progress and be cancelled.
    thread = threading.Thread(target=download, daemon=True)
    thread.start()
    blobs = Path(constants.HF_HUB_CACHE) / f"models--{name.replace('/', '--')}" / "blobs"
    while thread.is_alive():
        with suppress(OSError):  # Files are renamed as they complete.
            megabytes = round(sum(blob.stat().st_size for blob in blobs.glob("*")) / 1e6)
            if whole := sum(megabytes_in_all):
                report(f"Downloading {name}, once only, in MB", min(megabytes, whole), whole)
            else:
                report(f"Downloading {name}, once only: {megabytes} MB so far")
        thread.join(0.5)
    return failures[0] if failures else None
