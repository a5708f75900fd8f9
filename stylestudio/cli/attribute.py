"""`stylestudio attribute`"""

import argparse

from stylestudio.attribution.api import attribute
from stylestudio.attribution.result import COLUMNS, NOT_PROOF, Attribution
from stylestudio.attribution.roster import roster
from stylestudio.attribution.verification.verdicts import FALSE_ALARM
from stylestudio.cli.output import Commands, print_json, print_result, warn
from stylestudio.core.errors import UserError
from stylestudio.io import read_corpus, read_texts
from stylestudio.io.tables import Table, to_markdown

_SHOWN = 10


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("attribute", help="say whether one of the candidates wrote each text")
    parser.add_argument(
        "texts", metavar="TEXTS", help="a document, a table or a folder of texts; - is standard input"
    )
    parser.add_argument(
        "--candidates", required=True, metavar="CORPUS", help="each candidate's other writing; one is enough"
    )
    parser.add_argument(
        "--reference", metavar="CORPUS", help="writing of the same kind by people who are not candidates"
    )
    parser.add_argument(
        "--closed",
        action="store_true",
        help="the writer is known to be a candidate; a stranger's text gets a name too",
    )
    parser.add_argument(
        "--false-alarm",
        type=float,
        default=FALSE_ALARM,
        metavar="RATE",
        help=f"how often, at most, a candidate's own text may get “none of these” (default: {FALSE_ALARM})",
    )
    parser.add_argument(
        "--split",
        choices=["whole", "auto", "lines", "blank-lines"],
        default="whole",
        help="how running text divides into texts (default: whole)",
    )
    parser.add_argument("--json", action="store_true", help="print one object a text")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    if [options.texts, options.candidates, options.reference].count("-") > 1:
        raise UserError("Standard input can hold only one of the inputs. Put the others in files.")
    texts = read_texts(options.texts, mode=options.split, anyone=True)
    candidates = read_corpus(options.candidates)
    warn(to_markdown(roster(candidates, "The candidates, as read")))
    found = attribute(
        texts,
        candidates.texts,
        reference=options.reference,
        closed=options.closed,
        false_alarm=options.false_alarm,
    )
    for each in found:
        if options.json:
            print_json(each.record())
        else:
            print_result(to_markdown(_table(each)))
    for warning in dict.fromkeys([*(warning for each in found for warning in each.warnings), NOT_PROOF]):
        warn(warning)


def _table(found: Attribution) -> Table:
    notes = [f"Style: {each.what}" for each in found.evidence if each.kind == "style"]
    if topic := ", ".join(each.what for each in found.evidence if each.kind == "topic"):
        notes.append(f"Topic: {topic}")
    if found.ranking_note:
        notes.append(found.ranking_note)
    caption = f"“{' '.join(found.text.split()[:8])}…” {found.reading}"
    return Table(caption, list(COLUMNS), [each.cells for each in found.ranking[:_SHOWN]], notes)
