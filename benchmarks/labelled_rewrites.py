"""The model-labelled rewrites and the model-written corrections in labelled/. Its README says how they were made.

A row names its original by a digest and holds only the changes, so the corpora's sentences are read from the corpora.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import sentencex
from reference_data import partition
from training_data import speeches

from stylestudio.io import read_corpus, read_records
from stylestudio.text.editing import Change, apply

FOLDER = Path(__file__).parent / "labelled"


class Lesson(NamedTuple):
    original: str
    rewrite: str
    label: str  # sound, borderline, meaning or grammar.
    writer: str  # large, small, phrases, rules, corrector or public.


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def originals(data: Path) -> Iterator[str]:
    """Sentences and short posts that may train shipped weights."""
    authors = partition(data, "riddell_juola", "train").texts
    essays = [
        post.text for post in read_corpus(data / "riddell_juola.jsonl.gz").posts if post.author in authors
    ]
    news = [row.values["a"] for row in read_records(data / "rewording" / "onestop.jsonl.gz", required=["a"])]
    for text in (*essays, *news, *(post.text for post in speeches(data))):
        for line in text.split("\n"):
            yield from map(str.strip, sentencex.segment("en", " ".join(line.split())))
    yield from (post.text for post in partition(data, "ubuntu_irc", "train").posts)
    for row in read_records(data / "identifiers" / "wnut17.jsonl.gz", required=["text"]):
        yield re.sub(r" (?=n't\b|'(?:s|m|re|ve|ll|d)\b|[.,!?;:)])|(?<=\() ", "", row.values["text"])
    yield from (FOLDER / "practice.txt").read_text(encoding="utf-8").splitlines()


def labelled_rewrites(data: Path, name: str = "rewrites") -> list[Lesson]:
    texts = {digest(text): text for text in originals(data)}
    rows = map(json.loads, (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8").splitlines())
    return [
        Lesson(texts[key], apply(texts[key], (Change(*each) for each in changes)), label, writer)
        for key, changes, label, writer in rows
    ]
