"""An evaluation's rows: the fixed ones, and those that were asked for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from stylestudio.anonymization.registry import METHODS
from stylestudio.core.errors import UserError
from stylestudio.guided.student.cues import is_student

ORIGINAL, CONTROL, RETRAINED = "original", "random-words", "retrained"
SENTENCE_ATTACKERS = ("GRU", "CNN", "Transformer")


@dataclass(frozen=True)
class Entry:
    label: str
    method: str
    options: Mapping[str, Any] = field(default_factory=dict)
    outputs: Mapping[str, str] = field(default_factory=dict)  # By input, where they were made elsewhere.


def plan_rows(methods: Sequence[str], generators: Sequence[str], options: Mapping[str, Any]) -> list[Entry]:
    """A row for each method, each value of an option that is given as a list, and each "LABEL=FOLDER"."""
    shared = {name: value for name, value in options.items() if not isinstance(value, list)}

    def row(label: str, method: str, **own: Any) -> Entry:
        return Entry(", ".join([label, *METHODS.options(method, **shared).tags()]), method, shared | own)

    rows = [row(method, method) for method in dict.fromkeys(methods)]
    for name in (name for name in options if name not in shared):
        method = next(each for each in METHODS if name in METHODS.declared(each))
        rows += (
            row(f"{method}, {value:g}", method, **{name: value}) for value in dict.fromkeys(options[name])
        )
    for label, _, folder in (choice.partition("=") for choice in generators):
        taken = label.startswith((ORIGINAL, CONTROL)) or label in [each.label for each in rows]
        if taken or not (label and folder):
            raise UserError("Write --generator LABEL=FOLDER, with a label that no other row has.")
        rows.append(
            row(
                label,
                "gan-student" if is_student(folder) else "gan",
                models={**shared.get("models", {}), "generator": folder},
            )
        )
    return rows
