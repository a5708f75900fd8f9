"""`stylestudio saved`"""

import argparse

from stylestudio.cli.output import Commands, print_json


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("saved", help="print the saved rewrites, one JSON object a line")
    parser.set_defaults(run=run)


def run(_options: argparse.Namespace) -> None:
    from stylestudio.store.database import Database
    from stylestudio.store.saved import load_saved

    for record in load_saved(Database()):
        print_json(record)
