"""`stylestudio anonymize`"""

import argparse
from dataclasses import asdict
from pathlib import Path

from stylestudio.anonymization.api import Request, anonymize_with, check_size, language_notice, secret_seed
from stylestudio.anonymization.base import Others
from stylestudio.anonymization.masking import MASK_CHOICES
from stylestudio.anonymization.registry import METHODS
from stylestudio.anonymization.result import IN_OWN_WORDS, Anonymization
from stylestudio.anonymization.risk import LIMITS, Risk, check_risk
from stylestudio.backends.runtime.catalogue import ANONYMIZATION_ROLES
from stylestudio.cli.files import check_destination
from stylestudio.cli.method_options import (
    add_keep,
    add_method,
    add_method_options,
    given_options,
)
from stylestudio.cli.output import Commands, print_json, print_result, warn
from stylestudio.core.errors import UserError
from stylestudio.giveaways.identity.disclosures import INCOMPLETE
from stylestudio.io import read_corpus, read_document, read_texts
from stylestudio.io.saving import save_bytes
from stylestudio.text.document import QUOTED, unwrapped

_WORTH_A_LOOK = 3  # Rewrites.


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
        choices=MASK_CHOICES,
        help="people, contacts and ID numbers get placeholders, and this adds a kind; repeatable. "
        "all leaves out dates, and none turns the default off",
    )
    parser.add_argument(
        "--show",
        action="append",
        default=[],
        metavar="NAME",
        help="leave this name or contact unmasked; repeatable",
    )
    add_keep(parser)
    parser.add_argument(
        "--strict",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="keep your own sentence where a rewrite is in doubt; --no-strict uses the rewrite, with a flag",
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
    chosen = METHODS.options(
        options.method, **{"seed": secret_seed(), "keep": options.keep} | given_options(options, METHODS)
    )
    request = Request(options.method, chosen, samples, others, options.strict, options.allow_remote)
    check_size(document)
    if language := language_notice(document):
        warn(language)
    result = anonymize_with(request, document, mask=options.mask, show=options.show, notices=notices)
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
        if notice != language:
            warn(notice)
    warn(
        "This is no guarantee of anonymity: your topic alone can give you away. Read the result before you use it."
    )


def _explain(result: Anonymization) -> None:
    _explain_sentences(result)
    if hidden := [each for each in result.identifiers if each.placeholder in result.masked]:
        listed = "; ".join(f"{each.forms[0]} as {each.placeholder}" for each in hidden)
        warn(f"Masked, unless you add --show NAME: {listed}")
    if result.removed:
        warn(f"Removed hidden characters: {'; '.join(result.removed)}")
    for each in result.left:
        warn(f"Still identifying, unless you add --mask {each.kind}: {each.forms[0]}")
    for habit in result.habits:
        fix = f" Suggested: {habit.fixed}" if habit.fixed else ""
        warn(f"Sentence {habit.sentence + 1} still has your {habit.kind} “{habit.text}”.{fix}")
    for found in result.disclosures:
        advice = (
            f"Remove it, or say only: {found.vaguer}" if found.vaguer else "Remove it, or make it vaguer."
        )
        warn(
            f"Sentence {found.sentence + 1} may identify you ({found.kind}): “{found.text}” {found.reason} {advice}"
        )
    read = sum(each.was_read for each in result.sentences)
    if read == len(result.sentences):
        warn(f"Sentences that may identify you by what they say: {len(result.disclosures)}. {INCOMPLETE}")
    elif read:
        warn(
            f"Of the {read} English sentences, {len(result.disclosures)} may identify you. The others were not read."
        )


def _explain_sentences(result: Anonymization) -> None:
    numbered = [(number, each) for number, each in enumerate(result.sentences, 1) if each.kind != QUOTED]
    own = [(number, each) for number, each in numbered if each.status in IN_OWN_WORDS]
    warn(
        f"Sentences rewritten: {len(numbered) - len(own)} of {len(numbered)}. Still in your words: {len(own)}."
    )
    for number, sentence in own:
        warn(f"Sentence {number} is still in your words: {unwrapped(sentence.output)}")
        if sentence.refused:
            why = "; ".join(flag.message for flag in sentence.objections)
            warn(f"  A wording that was not used ({why}): {sentence.refused}")
    for number, sentence in numbered:
        if sentence.flags and sentence.was_read:
            warn(f"Sentence {number}: {'; '.join(flag.message for flag in sentence.flags)}")
    least_sure = sorted((pair for pair in numbered if pair[1].doubt), key=lambda pair: -pair[1].doubt)
    for number, sentence in least_sure[:_WORTH_A_LOOK]:
        warn(
            f"Sentence {number} is among the least sure rewrites, so compare it with yours: {sentence.output}"
        )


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
