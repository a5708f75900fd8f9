"""`stylestudio agreement`"""

import argparse
from dataclasses import asdict, fields

from stylestudio.cli.output import Commands, print_json, print_result, warn
from stylestudio.study.ratings.tallies import LAYOUTS, Hints


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("agreement", help="compute agreement between annotators from a ratings file")
    parser.add_argument(
        "ratings", metavar="RATINGS", help="rows of item,annotator,label; - is standard input"
    )
    parser.add_argument(
        "--layout",
        choices=LAYOUTS,
        help="; ".join(f"{name}: {about}" for name, about in LAYOUTS.items()) + " (default: from the file)",
    )
    for role in ("item", "annotator", "label"):
        parser.add_argument(f"--{role}", metavar="COLUMN", help=f"the column that holds the {role}")
    parser.add_argument("--sheet", metavar="NAME", help="read only this sheet of a workbook")
    parser.add_argument("--ignore", action="append", default=[], metavar="COLUMN", help="repeatable")
    parser.add_argument("--missing", action="append", metavar="LABEL", help="marks no rating; repeatable")
    parser.add_argument(
        "--separator",
        metavar="MARK",
        help="between the labels in a cell that holds several; '' if each cell is one (default: from the file)",
    )
    parser.add_argument(
        "--ordinal", action="store_true", help="add ordinal alpha and weighted kappa, for a scale"
    )
    parser.add_argument("--order", metavar="LOW,...,HIGH", help="the same, for labels that are words")
    parser.add_argument("--json", action="store_true", help="print one object with every coefficient")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from stylestudio.stats.agreement import agreement, cohen_weighted_kappa, ordinal_agreement
    from stylestudio.study.ratings.order import numbers_of, positions
    from stylestudio.study.ratings.reading import read_ratings

    ratings = read_ratings(
        options.ratings, **{each.name: getattr(options, each.name) for each in fields(Hints)}
    )
    coefficients = agreement(ratings.counts)
    if options.ordinal or options.order is not None:
        places = positions(ratings.labels, options.order)
        coefficients |= ordinal_agreement(ratings.counts, places)
        if ratings.pairs:
            coefficients["cohen_weighted_kappa"] = cohen_weighted_kappa(ratings.pairs, places)
    elif len(ratings.labels) > 2 and numbers_of(ratings.labels):
        ratings.notes.append("The labels were taken as unordered. If they are a scale, add --ordinal.")
    names = [f"'{label}'" if "," in label else label for label in ratings.labels[:12]]
    shown = ", ".join([*names, "…"] if len(ratings.labels) > 12 else names)
    summary = (
        f"Read as {LAYOUTS[ratings.layout]}. Items: {sum(map(any, ratings.counts)):,}. "
        f"Ratings: {sum(map(sum, ratings.counts)):,}. Labels: {shown}."
    )
    warn(" ".join([summary, *ratings.notes]))
    if options.json:
        print_json({name: asdict(coefficient) for name, coefficient in coefficients.items()})
        return
    from stylestudio.io.tables import Table, to_markdown
    from stylestudio.study.analysis.tables import BAND_NOTE, coefficient_rows

    header = ["Coefficient", "Value", "95% interval", "Band"]
    print_result(
        to_markdown(Table("", header, coefficient_rows(coefficients, digits=4), [BAND_NOTE])).strip()
    )
