"""Which model plays which role: a profile of models/catalogue.toml, with the user's choices on top."""

import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import psutil

from stylestudio.core.errors import UserError, unknown_name
from stylestudio.core.paths import shipped
from stylestudio.core.settings import model_setting, settings

LANGUAGE_ROLES = ("paraphraser", "describer", "rewriter")
TRANSLATOR_ROLES = ("english_german", "german_french", "french_english")
IMITATION_ROLES = (*LANGUAGE_ROLES, "diverse_paraphraser", "strap_base", "token_embedder", "adapter")
ANONYMIZATION_ROLES = ("adapter", "generator", "word_vectors", "masked_model", *TRANSLATOR_ROLES)
ROLES = (*IMITATION_ROLES, *ANONYMIZATION_ROLES[1:], "encoder", "meaning", "fluency")
PRECISIONS = ("auto", "full", "bf16", "int8", "nf4")

_GPU_PROFILE_BYTES = 7.0e9  # A 7B model in nf4, with room to work.
_CPU_PROFILE_BYTES = 7.0e9  # A 3B model in int8 and the checks' models, with room to work.
_LOW_MEMORY_PROFILE_BYTES = 5.0e9
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


@dataclass(frozen=True)
class Profile:
    name: str
    summary: str
    precision: str
    models: Mapping[str, str]
    named_by_user: frozenset[str]
    neutral_from_diverse: bool
    small_rewriter: str
    notices: tuple[str, ...] = ()  # For whoever uses its language model.


@cache
def _catalogue() -> dict[str, Any]:
    return tomllib.loads((shipped("models") / "catalogue.toml").read_text(encoding="utf-8"))


def meter_model(name: str) -> str:
    return _catalogue()["meters"][name]


def choose_profile(models: Mapping[str, str] | None = None) -> Profile:
    """STYLESTUDIO_PROFILE or else the hardware's, overridden by STYLESTUDIO_MODEL_<ROLE>, then by `models`."""
    profiles = _catalogue()["profiles"]
    asked = settings().profile
    name = asked or _profile_that_fits()
    if name not in profiles:
        raise unknown_name("profile (STYLESTUDIO_PROFILE)", name, profiles)
    entry = {key: _located(value) for key, value in (_catalogue()["every_profile"] | profiles[name]).items()}
    chosen = {role: model for role in ROLES if (model := model_setting(role))}
    for role, model in (models or {}).items():
        if role not in ROLES:
            raise unknown_name("model role", role, ROLES)
        if not str(model).strip():
            raise UserError(f"No model is named for the role {role}. Give a hub id or a folder.")
        chosen[role] = str(model).strip()
    if "rewriter" in chosen:
        entry.pop("adapter", None)  # It would write in that model's place.
    precision = settings().precision or entry["precision"]
    if precision not in PRECISIONS:
        raise unknown_name("precision (STYLESTUDIO_PRECISION)", precision, PRECISIONS)
    return Profile(
        name=name,
        summary=entry["summary"],
        precision=precision,
        models={role: entry[role] for role in ROLES if role in entry} | chosen,
        named_by_user=frozenset(chosen),
        neutral_from_diverse=entry.get("neutral_from_diverse", False) and "paraphraser" not in chosen,
        small_rewriter=entry["small_rewriter"],
        notices=(_short_of_memory(name, profiles),)
        * (name in ("low-memory", "small") and not asked and "rewriter" not in chosen),
    )


def _located(value: Any) -> Any:
    return str(shipped("models") / value) if str(value).startswith("./") else value


def chosen_models(choices: Iterable[str]) -> dict[str, str]:
    """From "ROLE=MODEL", or a bare model for the language roles."""
    models: dict[str, str] = {}
    # A model for one role wins over a model for all, in whichever order they were given.
    for choice in sorted(choices, key=lambda choice: "=" in choice):
        role, equals, name = choice.partition("=")
        models |= {role: name} if equals and "://" not in role else dict.fromkeys(LANGUAGE_ROLES, choice)
    return models


def _profile_that_fits() -> str:
    if free_gpu_bytes() >= _GPU_PROFILE_BYTES:
        return "gpu"
    if memory_bytes() >= _CPU_PROFILE_BYTES:
        return "cpu"
    return "low-memory" if memory_bytes() >= _LOW_MEMORY_PROFILE_BYTES else "small"


def _short_of_memory(name: str, profiles: Mapping[str, Any]) -> str:
    writer = "the small model" if name == "small" else profiles[name]["rewriter"]
    return (
        f"This machine has {memory_bytes() / 1e9:.1f} GB of memory, so {writer} writes "
        f"in place of {profiles['cpu']['rewriter']}, and less well. STYLESTUDIO_PROFILE=cpu overrules that."
    )


def memory_bytes() -> int:
    limits = [psutil.virtual_memory().total]
    for file in _CONTAINER_LIMITS:  # A container sees its host's memory, and gets less.
        with suppress(OSError, ValueError):
            limits.append(int(Path(file).read_text(encoding="ascii")))
    return min(limits)


@cache
def free_gpu_bytes() -> int:
    """As first seen, so that loading a model does not change the profile. Zero without CUDA."""
    import torch

    return torch.cuda.mem_get_info()[0] if torch.cuda.is_available() else 0
