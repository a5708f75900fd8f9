"""Running a training stage with progress, curves and checkpoints. A resumed run ends as an unbroken one would."""

import math
import pickle
import random
import time
from collections.abc import Mapping
from pathlib import Path
from statistics import fmean
from typing import Any, Protocol

import torch

from stylestudio.backends.training.curves import Point, save_curves
from stylestudio.core.errors import UserError
from stylestudio.core.memory import reuse_large_blocks_too
from stylestudio.core.progress import report

_CHECKPOINT_SECONDS = 60.0
_STEPS_A_POINT = 25


class Stage(Protocol):
    @property
    def parts(self) -> Mapping[str, Any]:
        """The networks and optimizers."""

    def step(self, number: int, rng: random.Random) -> dict[str, float]: ...


def descend(optimizer: torch.optim.Optimizer, loss: torch.Tensor, rate: float) -> None:
    (group,) = optimizer.param_groups
    group["lr"] = rate
    optimizer.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(group["params"], 1.0)
    optimizer.step()


def run_stage(stage: Stage, name: str, folder: Path, *, steps: int, seed: int) -> list[Point]:
    file = folder / f"{name}.checkpoint"
    start, points = _resume(stage, file) if file.exists() else (0, [])
    if start > steps:
        raise UserError(
            f"{folder} is already at step {start} of the {name} stage. Ask for that many steps or more."
        )
    reuse_large_blocks_too()
    recent: list[dict[str, float]] = []
    saved_at = time.monotonic()
    for number in range(start, steps):
        latest = (
            ", ".join(f"{key} {value:.3f}" for key, value in points[-1].items() if key != "step")
            if points
            else ""
        )
        report(f"{name.capitalize()}{f' [{latest}]' if latest else ''}", number, steps)
        rng = random.Random(f"{seed} {name} {number}")
        torch.manual_seed(rng.getrandbits(32))
        recent.append(stage.step(number, rng))
        if not all(map(math.isfinite, recent[-1].values())):
            raise UserError(
                f"Training diverged at step {number}. Lower the learning rates, and use a new folder."
            )
        if (number + 1) % _STEPS_A_POINT == 0 or number + 1 == steps:
            keys = dict.fromkeys(key for each in recent for key in each)
            means = {key: round(fmean(each[key] for each in recent if key in each), 5) for key in keys}
            points.append({"step": number + 1} | means)
            recent = []
            if number + 1 == steps or time.monotonic() - saved_at >= _CHECKPOINT_SECONDS:
                _save(stage, file, number + 1, points)
                save_curves(points, folder / name, drawn=number + 1 == steps)
                saved_at = time.monotonic()
    return points


def _save(stage: Stage, file: Path, step: int, points: list[Point]) -> None:
    partial = file.with_suffix(".partial")
    torch.save(
        {
            "step": step,
            "points": points,
            "parts": {key: part.state_dict() for key, part in stage.parts.items()},
        },
        partial,
    )
    partial.replace(file)


def _resume(stage: Stage, file: Path) -> tuple[int, list[Point]]:
    try:
        saved = torch.load(file, map_location="cpu", weights_only=True)
        for key, part in stage.parts.items():
            part.load_state_dict(saved["parts"][key])
    except (RuntimeError, KeyError, EOFError, OSError, ValueError, pickle.UnpicklingError) as error:
        raise UserError(f"The checkpoint {file} is damaged. Delete it to start that stage again.") from error
    return saved["step"], saved["points"]
