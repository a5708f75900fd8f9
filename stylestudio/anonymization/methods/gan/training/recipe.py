"""Training a generator from start to end, in a folder that a second call resumes from."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

import torch

from stylestudio.anonymization.dataset import Document
from stylestudio.anonymization.methods.gan import storage
from stylestudio.anonymization.methods.gan.embeddings import build_embeddings
from stylestudio.anonymization.methods.gan.generator import Generator
from stylestudio.anonymization.methods.gan.settings import Objective, Size
from stylestudio.anonymization.methods.gan.training.adversarial import Adversarial
from stylestudio.anonymization.methods.gan.training.batches import Examples
from stylestudio.anonymization.methods.gan.training.collapse import CollapseWatch
from stylestudio.anonymization.methods.gan.training.learners import Learner, PaperLearner, StudentLearner
from stylestudio.anonymization.methods.gan.training.pretraining import Pretraining
from stylestudio.anonymization.methods.gan.vocabulary import Vocabulary
from stylestudio.anonymization.methods.word_vectors import read_word_vectors
from stylestudio.anonymization.preparation import Sentence
from stylestudio.backends.runtime.adapter import WEIGHTS_FILE
from stylestudio.backends.runtime.hub import digest
from stylestudio.backends.runtime.loading import device
from stylestudio.backends.training.loop import run_stage
from stylestudio.backends.training.record import claim, fingerprint
from stylestudio.guided.student.lessons import passing

_UNTRAINED_FILE = "untrained.safetensors"


@dataclass(frozen=True, kw_only=True)
class Plan:
    size: Size
    objective: Objective = field(default_factory=Objective)
    seed: int = 0
    pretrained: Path | None = None  # Start from this generator, with its vocabulary, instead of pre-training.
    vectors: Path | None = None
    pairs: Sequence[tuple[str, str]] = ()  # Rewordings to pre-train on, even a generator that is reused.
    student: Path | None = None  # Train this one in place of the paper's generator.
    synonyms_only: bool = False
    about: dict[str, Any] = field(default_factory=dict)  # Where the documents came from, for the record.


def train_gan(documents: Sequence[Document], folder: Path, plan: Plan, warn: Callable[[str], None]) -> None:
    reused = storage.load(plan.pretrained, storage.PRETRAINED_FILE) if plan.pretrained else None
    _claim(folder, documents, plan, reused)
    start = folder / storage.PRETRAINED_FILE
    if reused and not plan.pairs:
        storage.save(reused.generator, reused.vocabulary, start)
    elif not plan.student and not start.exists():
        _pretrain(documents, folder, plan, reused)
    if not plan.size.adversarial_steps:
        return
    learner: Learner = (
        StudentLearner(plan.student)
        if plan.student
        else PaperLearner(start, synonyms_only=plan.synonyms_only)
    )
    examples, watch = learner.examples(documents), CollapseWatch(learner.tokens, warn)
    torch.manual_seed(plan.seed)
    stage = Adversarial(learner, examples, plan.size, plan.objective, watch)
    steps = plan.size.warm_up_steps + plan.size.adversarial_steps
    run_stage(stage, "adversarial", folder, steps=steps, seed=plan.seed)
    learner.save(folder)


def _pretrain(documents: Sequence[Document], folder: Path, plan: Plan, reused: storage.Stored | None) -> None:
    size, untrained = plan.size, folder / _UNTRAINED_FILE
    pairs = [(Sentence(a).prepared, Sentence(b).prepared) for a, b in passing(plan.pairs, quick=True)]
    if not untrained.exists():  # Kept for a resume: WordPiece breaks ties differently from run to run.
        torch.manual_seed(plan.seed)
        storage.save(*(_with_copy_path(reused) if reused else _new(documents, pairs, plan)), untrained)
    stored = storage.load(untrained)
    generator, vocabulary = stored.generator.to(device()).train(), stored.vocabulary
    examples = Examples(documents, vocabulary, generator.shape.longest)
    stage = Pretraining(generator, vocabulary, examples, [*pairs, *((b, a) for a, b in pairs)], size)
    run_stage(stage, "pretraining", folder, steps=size.pretraining_steps, seed=plan.seed)
    storage.save(generator, vocabulary, folder / storage.PRETRAINED_FILE)


def _new(
    documents: Sequence[Document], pairs: Sequence[tuple[str, str]], plan: Plan
) -> tuple[Generator, Vocabulary]:
    sentences = [
        *chain.from_iterable(document.sentences for document in documents),
        *chain.from_iterable(pairs),
    ]
    given, size = read_word_vectors(plan.vectors) if plan.vectors else None, plan.size
    vocabulary, embeddings = build_embeddings(sentences, size.vocabulary, size.shape.width, given, plan.seed)
    return Generator(size.shape, embeddings, copies=True), vocabulary


def _with_copy_path(reused: storage.Stored) -> tuple[Generator, Vocabulary]:
    generator = Generator(reused.generator.shape, reused.generator.embeddings, copies=True)
    generator.load_state_dict(reused.generator.state_dict(), strict=False)
    return generator, reused.vocabulary


def _claim(folder: Path, documents: Sequence[Document], plan: Plan, reused: storage.Stored | None) -> None:
    """Records the run, and refuses a folder that holds another. Only the adversarial steps may differ."""
    record = {
        **plan.about,
        "authors": len({document.author for document in documents}),
        "sentences": sum(len(document.sentences) for document in documents),
        "data": fingerprint(documents),
        "pretrained": reused and reused.signature,
        "vectors": plan.vectors and plan.vectors.name,
        "pairs": fingerprint(plan.pairs) if plan.pairs else None,
        "student": plan.student and digest(plan.student / WEIGHTS_FILE),
        "seed": plan.seed,
        "synonyms_only": plan.synonyms_only,
        **asdict(plan.size),
        **asdict(plan.objective),
    }
    claim(folder, record, may_differ=["adversarial_steps"])
