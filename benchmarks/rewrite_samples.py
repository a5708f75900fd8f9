"""Rewrite the texts that soundness.py judges, into FOLDER/NAME.jsonl. A second call resumes.

It uses only the public API, so that it can also run an earlier release: put that on PYTHONPATH.
"""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from reference_data import parser_with_data, partition, split_corpus, stored_cache

from stylestudio import anonymize, imitate
from stylestudio.io import read_corpus

KINDS = ("essays", "news", "speeches", "posts")
TARGETS = 5
SPEECH_WORDS = 600


def documents(data: Path, kind: str, tuning: bool) -> Iterator[tuple[str, str]]:
    """Each with a name. The first essays are every author's last, which the attackers are not shown."""
    if kind == "essays":
        texts = partition(data, "riddell_juola", "dev" if tuning else "test").texts
        yield from ((f"{author} {back}", own[-back]) for back in range(1, 6) for author, own in texts.items())
    elif kind == "news":
        posts = read_corpus(data / "c50.jsonl.gz").posts
        yield from (
            (f"{posts[at].author} {at}", posts[at].text)
            for at in (n * 397 % len(posts) for n in range(1, 400))
        )
    else:
        for post in reversed(read_corpus(data / "sotu.jsonl.gz").posts[:-25]):
            opening = " ".join(post.text.split(" ")[:SPEECH_WORDS])
            yield str(post.doc), opening[: opening.rfind(". ") + 1]


def post_sets(data: Path, tuning: bool) -> Iterator[tuple[str, tuple[list[str], list[str]]]]:
    """A few authors of a split are the targets. Each of the others is a source, and then again for another target."""
    corpus = split_corpus(data, "random" if tuning else "single")
    targets, sources = corpus.targets[:TARGETS], [*corpus.sources, *corpus.targets[TARGETS:]]
    for shift in range(TARGETS):
        for number, source in enumerate(sources):
            target = targets[(number // 2 + shift) % TARGETS]
            yield f"{source} {target}", (corpus.texts[source], corpus.texts[target])


def rewritten(kind: str, given: Any, **options: Any) -> dict[str, Any]:
    if kind == "posts":
        return {"pairs": [(each.input, each.output) for each in imitate(*given, **options)]}
    result = anonymize(given, seed=0, mask=[], **options)
    return {"output": result.output, "pairs": [(each.input, each.output) for each in result.sentences]}


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("file", type=Path, metavar="FOLDER/NAME.jsonl")
    parser.add_argument(
        "counts", nargs="+", metavar="KIND=N", help=f"documents or sets of posts, of {', '.join(KINDS)}"
    )
    parser.add_argument("--tuning", action="store_true", help="use the authors that are set aside for tuning")
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--small", action="store_true")
    options = parser.parse_args()
    options.file.parent.mkdir(parents=True, exist_ok=True)
    options.file.touch()
    done = {json.loads(line)["name"] for line in options.file.read_text(encoding="utf-8").splitlines()}
    for kind, count in (each.split("=") for each in options.counts):
        items = (
            post_sets(options.data, options.tuning)
            if kind == "posts"
            else documents(options.data, kind, options.tuning)
        )
        for name, given in islice(items, int(count)):
            if name not in done:
                row = {
                    "kind": kind,
                    "name": name,
                    **rewritten(kind, given, quick=options.quick, small=options.small),
                }
                with options.file.open("a", encoding="utf-8") as file:
                    file.write(json.dumps(row) + "\n")


if __name__ == "__main__":
    with stored_cache():
        main()
