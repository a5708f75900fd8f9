"""`stylestudio attack`"""

import argparse

from stylestudio.anonymization.registry import METHODS
from stylestudio.cli.method_options import chosen_models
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
        "--control", metavar="LABEL", help="add random word substitution at this row's BERTScore"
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
        "--model", action="append", default=[], metavar="[ROLE=]MODEL", help="as for anonymize"
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="of attackers and methods, not of the split"
    )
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
    for label, _, folder in (choice.partition("=") for choice in options.generator):
        if (
            not (label and folder)
            or label.startswith((ORIGINAL, CONTROL))
            or label in [each.label for each in entries]
        ):
            raise UserError("Write --generator LABEL=FOLDER, with a label that no other row has.")
        entries.append(Entry(label, "gan", models | {"generator": folder}))
    if options.control and options.control not in (labels := [entry.label for entry in entries]):
        raise unknown_name("row in this command", options.control, labels or ["none: add --method"])
    names = ("setting", "documents", "sentences", "retraining_documents", "seed")
    design, db = Design(**{name: getattr(options, name) for name in names}), Database()
    attack_id = run_attack(db, read_corpus(options.corpus), design, entries, options.control)
    details = next(attack.details for attack in list_attacks(db) if attack.id == attack_id)
    for table in (anonymity_table, cost_table):
        print_result(FORMATS[options.format](table(details, load_summaries(db, attack_id))))
