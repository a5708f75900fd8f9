"""The parts of the reference data that may train shipped weights."""

import random
from dataclasses import replace
from pathlib import Path

from reference_data import partition

from stylestudio.io import read_corpus, read_records
from stylestudio.text.corpus import Post
from stylestudio.text.similarity import word_similarity

FIRST_YEAR = 1960  # Of the State of the Union addresses: older ones spell and word things differently.
# The rest is mostly fragments of phone talk, and sentences that were split badly.
REWORDING = ("tatoeba", "novel_translations", "bible_bsb_udb", "wiki_concise", "onestop")


def speeches(data: Path) -> list[Post]:
    posts = read_corpus(data / "sotu.jsonl.gz").posts
    return [replace(post, doc=None) for post in posts if int((post.doc or "0")[:4]) >= FIRST_YEAR]


def chat(data: Path, authors: int) -> list[tuple[str, list[str]]]:
    """The most talkative."""
    texts = partition(data, "ubuntu_irc", "train").texts
    return [
        (author, list(texts[author])) for author in sorted(texts, key=lambda own: -len(texts[own]))[:authors]
    ]


def rewording(data: Path, name: str, *, below: float, longest: int) -> list[tuple[str, str]]:
    """In a seeded order. Every tenth group is left out, for trying what was trained."""
    rows = read_records(data / "rewording" / f"{name}.jsonl.gz", required=["a", "b", "group"])
    pairs = [(row.values["a"], row.values["b"]) for row in rows if not row.values["group"].endswith("0")]
    random.Random(0).shuffle(pairs)
    return [
        pair
        for pair in pairs
        if max(len(text.split()) for text in pair) <= longest and word_similarity(*pair) < below
    ]
