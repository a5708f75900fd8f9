"""`stylestudio train gan`"""

import argparse
from dataclasses import asdict, fields, replace
from pathlib import Path

from stylestudio.anonymization.methods.gan.settings import SIZES, Objective
from stylestudio.cli.output import Commands, print_result, warn
from stylestudio.cli.train_student import read_pairs
from stylestudio.core.errors import UserError
from stylestudio.core.paths import shipped
from stylestudio.io import read_corpus
from stylestudio.text.corpus import Corpus


def add_gan_training(models: Commands) -> None:
    parser = models.add_parser("gan", help="an anonymizing generator; resumes if stopped")
    parser.add_argument("corpora", nargs="+", metavar="CORPUS")
    parser.add_argument(
        "--out", required=True, type=Path, metavar="FOLDER", help="then use --model generator=FOLDER"
    )
    parser.add_argument("--size", choices=SIZES, default="small", help="default: small")
    parser.add_argument(
        "--setting",
        choices=["closed", "open"],
        help="hold out what `stylestudio attack` tests on in that setting (default: train on everything)",
    )
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "--pretrained",
        type=Path,
        metavar="FOLDER",
        help="reuse its pre-training (default for small: the shipped one)",
    )
    start.add_argument("--vectors", type=Path, metavar="FILE", help="pre-train anew, on these word vectors")
    start.add_argument(
        "--from-scratch", action="store_true", help="pre-train anew, on vectors built from the corpus"
    )
    start.add_argument(
        "--student",
        type=Path,
        nargs="?",
        const=shipped("models") / "student",
        metavar="FOLDER",
        help="train a student in place of the paper's generator, for gan-student (default: the shipped one)",
    )
    parser.add_argument("--pairs", metavar="FILE", help="pre-train to reword too, on rows of input,output")
    for stage in ("pretraining", "warm-up", "adversarial"):
        parser.add_argument(f"--{stage}-steps", type=int, metavar="N", help="default: the size's")
    for name, value in asdict(Objective()).items():
        parser.add_argument(
            f"--{name.replace('_', '-')}", type=float, default=value, metavar="X", help=f"default: {value:g}"
        )
    parser.add_argument(
        "--synonyms-only", action="store_true", help="let it swap a word only for a WordNet synonym"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from stylestudio.anonymization.dataset import prepare_corpus, split_corpus
    from stylestudio.anonymization.methods.gan.storage import shipped_folder
    from stylestudio.anonymization.methods.gan.training.recipe import Plan, train_gan
    from stylestudio.backends.runtime.memo import caching_in
    from stylestudio.guided.student.cues import is_student
    from stylestudio.store.cache import StoredCache
    from stylestudio.store.database import Database

    names = ("pretraining_steps", "warm_up_steps", "adversarial_steps")
    steps = {name: count for name in names if (count := getattr(options, name)) is not None}
    for name, count in (steps | {"seed": options.seed}).items():
        if not 0 <= count < 2**32:
            raise UserError(f"--{name.replace('_', '-')} must be from 0 to {2**32 - 1}, not {count}.")
    anew = options.student or options.vectors or options.from_scratch or options.size != "small"
    pretrained = options.pretrained or (None if anew else shipped_folder())
    if options.student and (options.pairs or options.synonyms_only or "pretraining_steps" in steps):
        raise UserError("A student takes no --pairs, --synonyms-only or --pretraining-steps.")
    if options.student and not is_student(str(options.student)):
        raise UserError(f"{options.student} is no student. Name a folder from `stylestudio train student`.")
    if pretrained and "pretraining_steps" in steps and not options.pairs:
        raise UserError(
            "This run reuses a pre-trained generator. Add --pairs, --from-scratch or --vectors to pre-train."
        )
    if options.vectors and not options.vectors.is_file():
        raise UserError(f"There is no vectors file at {options.vectors}.")
    corpora = [read_corpus(path) for path in options.corpora]
    plan = Plan(
        size=replace(SIZES[options.size], **steps),
        objective=Objective(**{field.name: getattr(options, field.name) for field in fields(Objective)}),
        seed=options.seed,
        pretrained=pretrained,
        vectors=options.vectors,
        pairs=read_pairs(options.pairs),
        student=options.student,
        synonyms_only=options.synonyms_only,
        about={"corpora": [corpus.name for corpus in corpora], "setting": options.setting},
    )
    with caching_in(StoredCache(Database())):
        documents = prepare_corpus(Corpus(post for corpus in corpora for post in corpus.posts))
        train_gan(
            split_corpus(documents, options.setting).train if options.setting else documents,
            options.out,
            plan,
            warn,
        )
    method = "gan-student" if options.student else "gan"
    use = (
        f"--method {method} --model generator={options.out}"
        if plan.size.adversarial_steps
        else f"--pretrained {options.out}"
    )
    print_result(f"Trained. The loss curves are in {options.out}. Use it with {use}")
