"""Print guided's tables. Rewrites and scores go to the store in STYLESTUDIO_HOME, so a second call resumes."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from guided_anonymity import HELD_OUT, Trial, anonymity_table
from guided_check import check_table
from guided_curve import curve_tables
from guided_imitation import SETTINGS, imitation_tables
from guided_readers import readers_table
from guided_speed import speed_table
from reference_data import SPLITS, parser_with_data, stored_cache
from styll_rewording import styll_table

from stylestudio.anonymization.api import Request
from stylestudio.cli.output import ProgressPrinter
from stylestudio.core.paths import home
from stylestudio.core.progress import listening
from stylestudio.io.tables import Table, to_markdown

PARTS = ("imitation", "anonymity", "readers", "check", "curve", "styll", "speed")
JUDGES = ("builtin", "distilbert/distilroberta-base")
REQUESTS = {label: Request("guided", options) for label, options in SETTINGS.items()}


def tables(part: str, options: argparse.Namespace) -> Iterator[Table]:
    if part == "speed":
        yield speed_table(options.data)
        return
    with stored_cache():
        if part == "imitation":
            for split in options.splits:
                yield from imitation_tables(options.data, split, options.judges, options.targets_per_source)
        elif part == "anonymity":
            yield anonymity_table(Trial(options.data, options.authors, options.documents), REQUESTS)
        elif part == "readers":
            yield readers_table(options.sheets or home() / "sheets", SETTINGS)
        elif part == "styll":
            yield styll_table(options.data, options.styll_pairs)
        elif part == "check":
            yield check_table(options.data)
        else:
            yield from curve_tables(options.data, options.plot)


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--parts", nargs="+", default=PARTS, choices=PARTS)
    parser.add_argument("--splits", nargs="+", default=SPLITS, choices=SPLITS)
    parser.add_argument("--judges", nargs="+", default=JUDGES, metavar="ENCODER")
    parser.add_argument("--authors", default="test", choices=["dev", "test"], help="dev is for tuning")
    parser.add_argument("--targets-per-source", type=int, default=1, metavar="K")
    parser.add_argument("--documents", type=int, default=1, choices=range(1, HELD_OUT + 1), help="an author")
    parser.add_argument(
        "--sheets", type=Path, help="a folder for what a reader judges (default: in the data folder)"
    )
    parser.add_argument("--styll-pairs", type=int, default=2, metavar="N")
    parser.add_argument("--plot", type=Path, default=Path("c50-curve.png"))
    options = parser.parse_args()
    with ProgressPrinter() as printer, listening(printer):
        for part in options.parts:
            for table in tables(part, options):
                print(to_markdown(table), flush=True)


if __name__ == "__main__":
    main()
