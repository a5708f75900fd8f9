"""`stylestudio train student`"""

import argparse
from pathlib import Path

from stylestudio.cli.output import Commands, print_result
from stylestudio.core.errors import UserError
from stylestudio.io import read_corpus, read_records


def add_student_training(models: Commands) -> None:
    parser = models.add_parser("student", help="a small rewriter that learns from a large one; resumes")
    parser.add_argument("corpora", nargs="+", metavar="CORPUS", help="texts to practise on")
    parser.add_argument(
        "--out", required=True, type=Path, metavar="FOLDER", help="then use --model adapter=FOLDER"
    )
    parser.add_argument(
        "--pairs", metavar="FILE", help="rewordings to learn from too, as rows of input,output"
    )
    parser.add_argument("--teacher", metavar="MODEL", help="default: the profile's rewriter")
    parser.add_argument("--base", default="google/flan-t5-base", metavar="MODEL", help="default: %(default)s")
    for name, default, about in (
        ("taught", 2000, "passages that the teacher rewrites"),
        ("practised", 2000, "further ones that the student rewrites, to learn from its best"),
        ("seed", 0, "of the order and the first weights"),
    ):
        parser.add_argument(
            f"--{name}", type=int, default=default, metavar="N", help=f"{about} (default: {default})"
        )
    parser.set_defaults(run=run)


def read_pairs(path: str | None) -> list[tuple[str, str]]:
    records = read_records(path, required=["input", "output"]) if path else []
    pairs = (
        tuple(" ".join(record.values[name].split()) for name in ("input", "output")) for record in records
    )
    whole = [(text, rewrite) for text, rewrite in pairs if text and rewrite]
    if path and not whole:
        raise UserError(f"No row of {path} has both an input and an output.")
    return whole


def run(options: argparse.Namespace) -> None:
    from stylestudio.backends.runtime.memo import caching_in
    from stylestudio.guided.student.recipe import Plan, train_student
    from stylestudio.store.cache import StoredCache
    from stylestudio.store.database import Database

    counts = {name: getattr(options, name) for name in ("taught", "practised", "seed")}
    for name, count in counts.items():
        if not 0 <= count < 2**32:
            raise UserError(f"--{name} must be from 0 to {2**32 - 1}, not {count}.")
    texts = [post.text for path in options.corpora for post in read_corpus(path).posts]
    plan = Plan(base=options.base, models={"rewriter": options.teacher} if options.teacher else {}, **counts)
    pairs = read_pairs(options.pairs)
    with caching_in(StoredCache(Database())):
        train_student(texts, pairs, options.out, plan)
    print_result(f"Trained. The loss curves are in {options.out}. Use it with --model adapter={options.out}")
