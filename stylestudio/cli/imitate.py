"""`stylestudio imitate`"""

import argparse

from stylestudio.backends.runtime.catalogue import IMITATION_ROLES
from stylestudio.cli.method_options import add_keep, add_method, add_method_options, given_options
from stylestudio.cli.output import Commands, print_json, print_result, warn
from stylestudio.core.errors import SeveralAuthors, UserError
from stylestudio.imitation.api import imitate, language_notice
from stylestudio.imitation.registry import METHODS
from stylestudio.io import SPLIT_MODES, join_posts, read_texts


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("imitate", help="rewrite posts in another author's style")
    parser.add_argument(
        "texts", metavar="TEXTS", help="the posts to rewrite: a file, a folder, or - for standard input"
    )
    parser.add_argument("--examples", required=True, metavar="FILE", help="posts by the author to imitate")
    parser.add_argument(
        "--source", metavar="AUTHOR", help="whose posts to rewrite, if TEXTS has several authors"
    )
    parser.add_argument(
        "--target", metavar="AUTHOR", help="whom to imitate, if the examples have several authors"
    )
    parser.add_argument(
        "--split", choices=SPLIT_MODES, default="auto", help="how a txt, md or docx TEXTS divides into posts"
    )
    add_method(parser, METHODS, default=METHODS.default)
    add_method_options(parser, METHODS, IMITATION_ROLES)
    add_keep(parser)
    parser.add_argument("--show-examples", action="store_true", help="number the examples as read, and stop")
    parser.add_argument(
        "--drop", type=int, nargs="+", default=[], metavar="N", help="leave out these examples"
    )
    parser.add_argument("--explain", action="store_true", help="guided: give the reason for each edit")
    parser.add_argument("--json", action="store_true", help="print one object a post")
    parser.add_argument("--save", action="store_true", help="also keep the rewrites in the store")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    if options.texts == options.examples == "-":
        raise UserError("Standard input can hold the texts or the examples, not both. Put one in a file.")
    texts = _read(options.texts, options.source, "--source", options.split)
    examples = _read(options.examples, options.target, "--target", "auto")
    if options.show_examples:
        return print_result("\n\n".join(f"{number}. {text}" for number, text in enumerate(examples, 1)))
    if wrong := [number for number in options.drop if not 1 <= number <= len(examples)]:
        raise UserError(
            f"There is no example {wrong[0]}. --show-examples numbers the {len(examples)} that were read."
        )
    examples = [text for number, text in enumerate(examples, 1) if number not in options.drop]
    if language := language_notice(texts):
        warn(language)
    result = imitate(texts, examples, options.method, keep=options.keep, **given_options(options, METHODS))
    for notice in result.notices:
        if notice != language:
            warn(notice)
    if options.json:
        for record in result.records():
            print_json(record)
    else:
        if result.descriptors:
            warn(f"Style descriptors: {result.descriptors}")
        print_result(join_posts([rewrite.output for rewrite in result]))
        for number, rewrite in enumerate(result, 1):
            for reason in rewrite.reasons if options.explain else ():
                warn(f"Post {number}: {reason}")
            if rewrite.flags:
                warn(f"Post {number}: {'; '.join(flag.message for flag in rewrite.flags)}")
            if rewrite.refused and options.explain:
                why = "; ".join(flag.message for flag in rewrite.objections)
                warn(f"Post {number}, a wording that was not used ({why}): {rewrite.refused}")
    if options.save:
        from stylestudio.store.database import Database
        from stylestudio.store.saved import save_rewrites

        save_rewrites(Database(), result.records())


def _read(path: str, author: str | None, flag: str, mode: str) -> list[str]:
    try:
        return read_texts(path, author=author, mode=mode)
    except SeveralAuthors as error:
        raise UserError(f"{str(error).removesuffix('.')} with {flag}.") from error
