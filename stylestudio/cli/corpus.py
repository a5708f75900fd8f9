"""`stylestudio corpus show`"""

import argparse
from collections import Counter
from statistics import median

from stylestudio.cli.output import Commands, print_json, print_result
from stylestudio.text.corpus import Corpus

_AUTHORS_SHOWN = 30


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("corpus", help="look at, draw or download a corpus")
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    show = actions.add_parser("show", help="show a corpus as it is read")
    show.add_argument("corpus", metavar="CORPUS", help="a file, a folder or a zip; - is standard input")
    show.add_argument("--json", action="store_true", help="print the author and text of every post")
    show.set_defaults(run=run_show)


def run_show(options: argparse.Namespace) -> None:
    from stylestudio.text.reading import read_corpus

    corpus = read_corpus(options.corpus)
    if not options.json:
        print_result(_summary(corpus))
        return
    for post in corpus.posts:
        print_json({"author": post.author, "text": post.text})


def _summary(corpus: Corpus) -> str:
    roles = {post.author: post.role or "both" for post in corpus.posts}
    topics = Counter(post.topic for post in corpus.posts if post.topic)
    shown = list(corpus.texts.items())[:_AUTHORS_SHOWN]
    width = max(len("author"), *(len(author) for author, _ in shown))
    lines = [
        corpus.name,
        f"Posts: {len(corpus.posts):,}. Authors: {len(corpus.texts):,}. Sources: {len(corpus.sources):,}. "
        f"Targets: {len(corpus.targets):,}. Topics: {len(topics):,}.",
        "",
        f"{'author':{width}}  role    posts  median words",
    ]
    for author, texts in shown:
        words = median(len(text.split()) for text in texts)
        lines.append(f"{author:{width}}  {roles[author]:6}  {len(texts):5}  {words:12.0f}")
    if len(corpus.texts) > len(shown):
        lines.append(f"and {len(corpus.texts) - len(shown):,} more")
    return "\n".join(lines)
