"""The candidates as they were read, so that a wrong grouping of files is seen before it misleads."""

from stylestudio.io.tables import Table
from stylestudio.text.corpus import Corpus, Post

_MOST_PEOPLE, _MOST_DOCUMENTS = 40, 4


def roster(corpus: Corpus, caption: str) -> Table:
    posts: dict[str, list[Post]] = {}
    for post in corpus.posts:
        posts.setdefault(post.author, []).append(post)
    rows = [
        [name, f"{len(own):,}", f"{sum(len(post.text.split()) for post in own):,}", _documents(own)]
        for name, own in list(posts.items())[:_MOST_PEOPLE]
    ]
    notes = []
    if len(posts) > _MOST_PEOPLE:
        notes.append(f"These are the first {_MOST_PEOPLE} of {len(posts):,} people.")
    if any(post.doc for post in corpus.posts):
        notes.append("If files are grouped wrongly, put each person's in a folder of their own.")
    return Table(caption, ["Name", "Texts", "Words", "From"], rows, notes)


def _documents(posts: list[Post]) -> str:
    names = list(dict.fromkeys(post.doc for post in posts if post.doc))
    if len(names) > _MOST_DOCUMENTS:
        return f"{', '.join(names[:_MOST_DOCUMENTS])} and {len(names) - _MOST_DOCUMENTS:,} more"
    return ", ".join(names)
