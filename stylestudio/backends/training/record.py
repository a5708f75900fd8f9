"""A training folder's record of its run, which keeps another run from resuming there."""

import hashlib
import json
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from stylestudio.core.errors import UserError
from stylestudio.io.saving import save_text

RECORD_FILE = "training.json"


def fingerprint(data: object) -> str:
    return hashlib.sha256(repr(data).encode()).hexdigest()[:12]


def claim(folder: Path, record: Mapping[str, Any], *, may_differ: Collection[str] = ()) -> None:
    file = folder / RECORD_FILE
    if any(folder.glob("*.safetensors")) or any(folder.glob("*.checkpoint")):
        try:
            earlier = json.loads(file.read_text(encoding="utf-8"))
        except (OSError, ValueError) as error:
            raise UserError(
                f"{folder} holds weights without a readable {RECORD_FILE}. Name another folder."
            ) from error
        if differing := [key for key in record if key not in may_differ and earlier.get(key) != record[key]]:
            raise UserError(
                f"{folder} holds a run with other settings ({', '.join(differing)}). Name another folder."
            )
    save_text(file, json.dumps(record, indent=2) + "\n")
