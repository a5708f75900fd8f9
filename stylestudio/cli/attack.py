"""`stylestudio attack`"""

import argparse
from dataclasses import fields

from stylestudio.anonymization.registry import METHODS
from stylestudio.backends.catalogue import ANONYMIZATION_ROLES
from stylestudio.cli.method_options import add_seed_and_models, chosen_models
from stylestudio.cli.output import Commands, print_result
from stylestudio.errors import UserError, unknown_name
from stylestudio.evaluation.attack.names import CONTROL, ORIGINAL
from stylestudio.evaluation.export import FORMATS
from stylestudio.text.reading import read_corpus


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "attack", help="evaluate anonymization methods against attackers; resumes if stopped"
    )
    parser.add_argument("corpus", metavar="CORPUS")
    parser.add_argument(
        "--method", action="append", default=[], metavar="M", help=f"{', '.join(METHODS)}; repeatable"
    )
    parser.add_argument(
        "--generator", action="append", default=[], metavar="LABEL=FOLDER", help="a gan row; repeatable"
    )
    parser.add_argument(
        "--strength", type=float, action="append", default=[], metavar="S", help="a guided row; repeatable"
    )
    parser.add_argument(
        "--control",
        action="append",
        default=[],
        metavar="LABEL",
        help="add random word substitution at this row's BERTScore; repeatable",
    )
    parser.add_argument("--setting", choices=["closed", "open"], default="closed", help="default: closed")
    parser.add_argument(
        "--documents", type=int, default=2, metavar="N", help="test documents an author (default: 2)"
    )
    parser.add_argument("--sentences", type=int, metavar="N", help="only the first N of each (default: all)")
    parser.add_argument(
        "--retraining-documents", type=int, default=2, metavar="N", help="an author (default: 2)"
    )
    parser.add_argument(
        "--measured-sentences", type=int, metavar="N", help="measure quality on only this many (default: all)"
    )
    parser.add_argument(
        "--validation", action="store_true", help="use the validation split, to choose settings"
    )
    add_seed_and_models(parser, ANONYMIZATION_ROLES)
    parser.add_argument("--format", choices=FORMATS, default="markdown")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from stylestudio.evaluation.attack.running import Design, Entry, run_attack
    from stylestudio.evaluation.attack.tables import anonymity_table, cost_table
    from stylestudio.store.attacks import list_attacks, load_summaries
    from stylestudio.store.database import Database

    models = chosen_models(options.model)
    for method in options.method:
        if method not in METHODS:
            raise unknown_name("method", method, METHODS)
    entries = [Entry(method, method, models) for method in dict.fromkeys(options.method)]
    entries += [
        Entry(f"guided, {each:g}", "guided", models, each) for each in dict.fromkeys(options.strength)
    ]
    for label, _, folder in (choice.partition("=") for choice in options.generator):
        if (
            not (label and folder)
            or label.startswith((ORIGINAL, CONTROL))
            or label in [each.label for each in entries]
        ):
            raise UserError("Write --generator LABEL=FOLDER, with a label that no other row has.")
        entries.append(Entry(label, "gan", models | {"generator": folder}))
    labels = [entry.label for entry in entries]
    for label in set(options.control) - set(labels):
        raise unknown_name("row in this command", label, labels or ["none: add --method"])
    design = Design(**{field.name: getattr(options, field.name) for field in fields(Design)})
    db = Database()
    attack_id = run_attack(db, read_corpus(options.corpus), design, entries, options.control)
    details = next(attack.details for attack in list_attacks(db) if attack.id == attack_id)
    for table in (anonymity_table, cost_table):
        print_result(FORMATS[options.format](table(details, load_summaries(db, attack_id))))
