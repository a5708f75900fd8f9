"""Training a generator from start to end, in a folder that a second call resumes from."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch

from stylestudio.anonymization.dataset import Document
from stylestudio.anonymization.methods.gan import storage
from stylestudio.anonymization.methods.gan.embeddings import build_embeddings
from stylestudio.anonymization.methods.gan.generator import Generator
from stylestudio.anonymization.methods.gan.settings import Objective, Size
from stylestudio.anonymization.methods.gan.synonyms import shortlist
from stylestudio.anonymization.methods.gan.training.adversarial import Adversarial
from stylestudio.anonymization.methods.gan.training.batches import Examples
from stylestudio.anonymization.methods.gan.training.collapse import CollapseWatch
from stylestudio.anonymization.methods.gan.training.pretraining import Pretraining
from stylestudio.anonymization.methods.word_vectors import read_word_vectors
from stylestudio.backends.runtime.loading import device
from stylestudio.backends.training.loop import run_stage
from stylestudio.core.errors import UserError
from stylestudio.io.saving import save_text

RECORD_FILE = "training.json"

_UNTRAINED_FILE = "untrained.safetensors"


@dataclass(frozen=True, kw_only=True)
class Plan:
    size: Size
    objective: Objective = field(default_factory=Objective)
    seed: int = 0
    pretrained: Path | None = None  # Start from this generator, with its vocabulary, instead of pre-training.
    vectors: Path | None = None
    # Left free, a strong style loss makes it drop words, or write a few off-topic ones everywhere.
    synonyms_only: bool = False
    about: dict[str, Any] = field(default_factory=dict)  # Where the documents came from, for the record.


def train_gan(documents: Sequence[Document], folder: Path, plan: Plan, warn: Callable[[str], None]) -> None:
    reused = storage.load(plan.pretrained, storage.PRETRAINED_FILE) if plan.pretrained else None
    _claim(folder, documents, plan, reused)
    start = folder / storage.PRETRAINED_FILE
    if reused:
        storage.save(reused.generator, reused.vocabulary, start)
    elif not start.exists():
        _pretrain(documents, folder, plan)
    if not plan.size.adversarial_steps:
        return
    stored = storage.load(start)
    generator, vocabulary = stored.generator.to(device()).train(), stored.vocabulary
    if plan.synonyms_only:
        generator.shortlist = shortlist(vocabulary, generator.embeddings)
    examples = Examples(documents, vocabulary, generator.shape.longest)
    torch.manual_seed(plan.seed)
    stage = Adversarial(generator, examples, plan.size, plan.objective, CollapseWatch(vocabulary, warn))
    run_stage(
        stage,
        "adversarial",
        folder,
        steps=plan.size.warm_up_steps + plan.size.adversarial_steps,
        seed=plan.seed,
    )
    storage.save(generator, vocabulary, folder / storage.GENERATOR_FILE)


def _pretrain(documents: Sequence[Document], folder: Path, plan: Plan) -> None:
    size, untrained = plan.size, folder / _UNTRAINED_FILE
    if not untrained.exists():  # Kept for a resume: WordPiece breaks ties differently from run to run.
        sentences = [sentence for document in documents for sentence in document.sentences]
        given = read_word_vectors(plan.vectors) if plan.vectors else None
        vocabulary, embeddings = build_embeddings(
            sentences, size.vocabulary, size.shape.width, given, plan.seed
        )
        torch.manual_seed(plan.seed)
        storage.save(Generator(size.shape, embeddings), vocabulary, untrained)
    stored = storage.load(untrained)
    generator, vocabulary = stored.generator.to(device()).train(), stored.vocabulary
    examples = Examples(documents, vocabulary, size.shape.longest)
    stage = Pretraining(generator, vocabulary, examples, size.batch, size.pretraining_steps)
    run_stage(stage, "pretraining", folder, steps=size.pretraining_steps, seed=plan.seed)
    storage.save(generator, vocabulary, folder / storage.PRETRAINED_FILE)


def _claim(folder: Path, documents: Sequence[Document], plan: Plan, reused: storage.Stored | None) -> None:
    """Records the run, and refuses a folder that holds another. Only the adversarial steps may differ."""
    record = {
        **plan.about,
        "authors": len({document.author for document in documents}),
        "sentences": sum(len(document.sentences) for document in documents),
        "data": hashlib.sha256(repr(documents).encode()).hexdigest()[:12],
        "pretrained": reused and reused.signature,
        "vectors": plan.vectors and plan.vectors.name,
        "seed": plan.seed,
        "synonyms_only": plan.synonyms_only,
        **asdict(plan.size),
        **asdict(plan.objective),
    }
    file = folder / RECORD_FILE
    if any(folder.glob("*.safetensors")):
        try:
            earlier = json.loads(file.read_text(encoding="utf-8"))
        except (OSError, ValueError) as error:
            raise UserError(
                f"{folder} holds weights without a readable {RECORD_FILE}. Name another folder."
            ) from error
        if differing := [
            key for key in record if key != "adversarial_steps" and earlier.get(key) != record[key]
        ]:
            raise UserError(
                f"{folder} holds a run with other settings ({', '.join(differing)}). Name another folder."
            )
    save_text(file, json.dumps(record, indent=2) + "\n")
