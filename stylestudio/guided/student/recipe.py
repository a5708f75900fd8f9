"""Distilling a student from start to end, in a folder that a second call resumes from."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import torch

from stylestudio.backends.runtime.adapter import WEIGHTS_FILE
from stylestudio.backends.training.adapters import Adapted, Answering, t5_checkpoint
from stylestudio.backends.training.loop import run_stage
from stylestudio.backends.training.record import claim, fingerprint
from stylestudio.core.errors import UserError
from stylestudio.guided.proposers.model import Attempt, Writer
from stylestudio.guided.student.cues import RECORD_FILE, cue_for
from stylestudio.guided.student.lessons import Pair, checked_rewrites, passing, practice_passages
from stylestudio.io.saving import save_text

TAUGHT_FOLDER = "taught"  # The student before it practises.

_COPY_PENALTY = 2.0
_TEACHER_TRIES, _OWN_TRIES = (Attempt(1.0),), (Attempt(1.5), Attempt(0.75, 0.7))
_LEARNING_RATE, _PRACTICE_RATE = 1.5e-3, 6e-4


@dataclass(frozen=True, kw_only=True)
class Plan:
    base: str
    taught: int  # Passages that the teacher rewrites.
    practised: int  # Further ones that the student rewrites itself.
    seed: int = 0
    models: Mapping[str, str] = field(default_factory=dict)  # The teacher is their rewriter.


def train_student(texts: Sequence[str], pairs: Sequence[Pair], folder: Path, plan: Plan) -> None:
    passages = practice_passages(texts, plan.seed)
    teacher = Writer(plan.models, copy_penalty=_COPY_PENALTY, seed=plan.seed)
    record = vars(plan) | {"models": teacher.model.signature, "data": fingerprint((texts, pairs))}
    claim(folder, record)
    t5_checkpoint(plan.base)  # Before hours of teaching.
    taught = checked_rewrites(teacher, passages[: plan.taught], _TEACHER_TRIES, "The teacher writes")
    given = passing(pairs)
    if not taught and not given:
        raise UserError(
            "No rewrite passed the check, so there is nothing to learn from. Give more sentences of 5 to 45 words."
        )
    counts, first = {"from the teacher": len(taught), "given": len(given)}, folder / TAUGHT_FOLDER

    def learn(adapted: Adapted, lessons: Sequence[Pair], name: str, rate: float, result: Path) -> None:
        stage = Answering(adapted, [(cue_for(*pair), pair[1]) for pair in lessons], rate, plan.seed)
        run_stage(stage, name, folder, steps=stage.steps, seed=plan.seed)
        save_text(result / RECORD_FILE, json.dumps({"checked pairs": counts}, indent=2) + "\n")
        adapted.save(result)

    if not (first / WEIGHTS_FILE).exists():
        # The teacher's are of the kind of text that the student will meet, so they count twice.
        lessons = [*taught, *taught, *given, *((b, a) for a, b in (*taught, *given))]
        torch.manual_seed(plan.seed)
        learn(Adapted(plan.base), lessons, "learning", _LEARNING_RATE, first)
    student = Writer({"adapter": str(first)}, copy_penalty=_COPY_PENALTY, seed=plan.seed)
    own = checked_rewrites(
        student, passages[plan.taught :][: plan.practised], _OWN_TRIES, "The student writes"
    )
    counts["its own"] = len(own)
    learn(Adapted.open(first), [*own, *taught] or given, "practice", _PRACTICE_RATE, folder)
