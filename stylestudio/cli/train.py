"""`stylestudio train`"""

import argparse
import json
from pathlib import Path

from stylestudio.cli.output import Commands, print_result
from stylestudio.cli.train_gan import add_gan_training
from stylestudio.cli.train_student import add_student_training
from stylestudio.core.errors import UserError
from stylestudio.io import read_corpus


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("train", help="train a model on your own corpus")
    models = parser.add_subparsers(metavar="MODEL", required=True)
    add_gan_training(models)
    add_student_training(models)
    encoder = models.add_parser("encoder", help="an author encoder")
    encoder.add_argument("corpora", nargs="+", metavar="CORPUS")
    encoder.add_argument(
        "--out", required=True, type=Path, metavar="FOLDER", help="then use it as --encoder FOLDER"
    )
    encoder.add_argument("--steps", type=int, default=300, metavar="N", help="default: 300")
    encoder.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    encoder.set_defaults(run=train_encoder)


def train_encoder(options: argparse.Namespace) -> None:
    from stylestudio.attribution.encoders import builtin, training

    if not 0 <= options.seed < 2**53:
        raise UserError(f"The seed must be from 0 to {2**53 - 1}, not {options.seed}.")
    corpora = [read_corpus(path) for path in options.corpora]
    try:
        options.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Cannot create the folder {options.out}: {error.strerror}.") from error
    authors = [texts for corpus in corpora for _, texts in sorted(corpus.texts.items())]
    network, used = training.train(authors, steps=options.steps, seed=options.seed)
    builtin.save(network, options.out)
    record = {
        "corpora": [corpus.name for corpus in corpora],
        "authors": used,
        "steps": options.steps,
        "seed": options.seed,
    }
    (options.out / "training.json").write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")
    print_result(f"Trained on {used} of {len(authors)} authors. Use it with --encoder {options.out}")
