"""`stylestudio anonymize`"""

import argparse
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from stylestudio.anonymization.api import Request, anonymize_with, secret_seed
from stylestudio.anonymization.base import Others
from stylestudio.anonymization.registry import METHODS
from stylestudio.anonymization.result import Anonymization
from stylestudio.anonymization.risk import LIMITS, Risk, check_risk
from stylestudio.backends.runtime.catalogue import ANONYMIZATION_ROLES
from stylestudio.cli.files import check_destination
from stylestudio.cli.method_options import (
    add_method,
    add_method_options,
    given_options,
)
from stylestudio.cli.output import Commands, print_json, print_result, warn
from stylestudio.core.errors import UserError
from stylestudio.giveaways.identity.disclosures import INCOMPLETE
from stylestudio.giveaways.identity.identifiers import KINDS
from stylestudio.io import read_corpus, read_document, read_texts
from stylestudio.io.saving import save_bytes


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "anonymize", help="rewrite a document so that its style says less about its author"
    )
    parser.add_argument("file", metavar="FILE", help="a txt, md, docx or eml file, or - for standard input")
    add_method(parser, METHODS, default=METHODS.default)
    parser.add_argument(
        "--samples", metavar="FILE", help="the author's other writing (default: the document itself)"
    )
    parser.add_argument("--candidates", metavar="CORPUS", help="other suspects' writing; mutant-x needs it")
    parser.add_argument(
        "--decoy", metavar="FILE", help="styll: posts to imitate (default: a fictional author's)"
    )
    parser.add_argument(
        "--mask",
        action="append",
        default=[],
        choices=[*KINDS, "all"],
        help="placeholders for these; repeatable. All leaves out dates",
    )
    parser.add_argument(
        "--strict", action="store_true", help="also refuse rewrites whose meaning is in doubt"
    )
    parser.add_argument(
        "--risk", action="store_true", help="test for the author before and after; needs --samples"
    )
    add_method_options(parser, METHODS, ANONYMIZATION_ROLES)
    parser.add_argument("--explain", action="store_true", help="guided: give the reason for each edit")
    parser.add_argument(
        "--allow-remote", action="store_true", help="agree to send the text to a model server"
    )
    parser.add_argument("--json", action="store_true", help="print one object; it holds the original too")
    parser.add_argument("--out", metavar="FILE", help="also save the result, as .docx or as plain text")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    if [options.file, options.samples, options.candidates, options.decoy].count("-") > 1:
        raise UserError("Standard input can hold only one of the inputs. Put the others in files.")
    if options.risk and not options.samples:
        raise UserError("The risk check needs some of the author's other writing. Name it with --samples.")
    check_destination(options.out, options.file, document=True)
    document, notices = read_document(options.file)
    samples, decoy = (read_texts(path) if path else [] for path in (options.samples, options.decoy))
    others = Others(read_corpus(options.candidates).texts if options.candidates else {}, decoy)
    chosen = METHODS.options(options.method, **{"seed": secret_seed()} | given_options(options, METHODS))
    request = Request(options.method, chosen, samples, others, options.strict, options.allow_remote)
    result = anonymize_with(request, document, mask=options.mask, notices=notices)
    if options.out not in (None, "-"):
        is_word = options.out.lower().endswith(".docx")
        save_bytes(Path(options.out), result.as_docx() if is_word else result.output.encode())
    risk = check_risk(result.input, result.output, samples, others.candidates) if options.risk else None
    if options.json:
        print_json(result.record() | ({"risk": asdict(risk)} if risk else {}))
    else:
        print_result(result.output.removesuffix("\n"))
        for number, sentence in enumerate(result.sentences if options.explain else (), 1):
            for reason in sentence.reasons:
                warn(f"Sentence {number}: {reason}")
        _explain(result)
        if risk:
            _explain_risk(risk)
    for notice in result.notices:
        warn(notice)
    warn(
        "This is no guarantee of anonymity: your topic alone can give you away. Read the result before you use it."
    )


def _explain(result: Anonymization) -> None:
    for number, sentence in enumerate(result.sentences, 1):
        if sentence.status in ("flagged", "refused"):
            warn(
                f"Sentence {number}, {sentence.status}: {'; '.join(flag.message for flag in sentence.flags)}"
            )
    counts = Counter(sentence.status for sentence in result.sentences)
    warn(
        f"Of {len(result.sentences)} sentences, {counts['rewritten'] + counts['flagged']} were rewritten "
        f"({counts['flagged']} flagged) and {counts['unchanged'] + counts['refused']} are still in your words "
        f"({counts['refused']} refused)."
    )
    if result.removed:
        warn(f"Removed hidden characters: {'; '.join(result.removed)}")
    for each in result.left:
        warn(f"Still identifying, unless you add --mask {each.kind}: {each.forms[0]}")
    for habit in result.habits:
        fix = f" Without it: {habit.fixed}" * bool(habit.fixed)
        warn(f"Sentence {habit.sentence + 1} still has your {habit.kind} “{habit.text}”.{fix}")
    for found in result.disclosures:
        advice = (
            f"Remove it, or say only: {found.vaguer}" if found.vaguer else "Remove it, or make it vaguer."
        )
        warn(
            f"Sentence {found.sentence + 1} may identify you ({found.kind}): “{found.text}” {found.reason} {advice}"
        )
    warn(f"Sentences that may identify you by what they say: {len(result.disclosures)}. {INCOMPLETE}")


def _explain_risk(risk: Risk) -> None:
    for line in risk.readings:
        warn(line)
    for rank in risk.ranks:
        warn(
            f"Your rank among {risk.crowd} by {rank.attacker}: {rank.before} before, {rank.after} after; "
            f"chance gives {(risk.crowd + 1) / 2:g}"
        )
    for each in risk.giveaways:
        warn(
            f"Still your habit: {each.habit}, {each.own_rate:.1f} in 1,000 words "
            f"against the others' {each.others_rate:.1f}"
        )
    for message in (*risk.warnings, LIMITS):
        warn(message)
