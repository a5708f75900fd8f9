"""What the rewriter learns from. Only data that may train shipped weights is read."""

import json
import random
import re
from difflib import SequenceMatcher
from itertools import permutations
from pathlib import Path

from reference_data import partition

from stylestudio.backends.rewriter import REGISTERS, Wish
from stylestudio.paths import shipped
from stylestudio.text.facts import check_facts
from stylestudio.text.function_words import looks_english
from stylestudio.text.reading import read_corpus, read_records
from stylestudio.text.sentences import split_sentences

Pair = tuple[Wish, str]

FIRST_YEAR = 1960  # Of the State of the Union addresses: older ones spell and word things differently.

_PROSE = re.compile(r"[A-Z][A-Za-z0-9,;'’$% -]+[.?!]")
_ALIKE = (0.74, 0.93)  # Below is another sentence or a mistranslation, and above is a copy.


def written_pairs() -> list[Pair]:
    """Each line holds one sentence in the three registers."""
    lines = (shipped("models") / "rewriter" / "registers.txt").read_text(encoding="utf-8").splitlines()
    return [
        (Wish(given, register), wanted)
        for line in lines
        for (_, given), (register, wanted) in permutations(zip(REGISTERS, line.split(" | "), strict=True), 2)
    ]


def translated_pairs(data: Path) -> list[Pair]:
    """From a sentence's round trip through German or Japanese back to what its author wrote."""
    authors = json.loads((data / "partitions.json").read_text(encoding="utf-8"))["riddell_juola"]["train"]
    records = read_records(data / "riddell_juola.jsonl.gz", required=["author", "text", "kind"])
    essays = {(each.values["author"], each.values["kind"]): each.values["text"] for each in records}
    pairs = []
    for author in authors:
        originals = prose_sentences(essays.get((author, "control"), ""))
        for kind in ("translation_de", "translation_ja"):
            for given in prose_sentences(essays.get((author, kind), "")) if originals else ():
                likeness, wanted = max((SequenceMatcher(None, given, own).ratio(), own) for own in originals)
                if _ALIKE[0] <= likeness <= _ALIKE[1] and not check_facts(given, wanted):
                    pairs.append((Wish(given, "plain"), wanted))
    return pairs


def real_sentences(data: Path, count: int) -> list[str]:
    """Of essays, speeches and chat, for the rewriter to practise on."""
    speeches = read_corpus(data / "sotu.jsonl.gz").posts
    sources = (
        (0.65, partition(data, "riddell_juola", "train").posts),
        (0.15, [post for post in speeches if int((post.doc or "0")[:4]) >= FIRST_YEAR]),
        (0.20, partition(data, "ubuntu_irc", "train").posts),
    )
    rng = random.Random(0)
    return [
        sentence
        for share, posts in sources
        for sentence in rng.sample(
            [each for post in posts for each in prose_sentences(post.text)], int(share * count)
        )
    ]


def prose_sentences(text: str) -> list[str]:
    sentences = (" ".join(each.split()) for each in split_sentences(text))
    return [
        each
        for each in sentences
        if 6 <= len(each.split()) <= 32 and _PROSE.fullmatch(each) and looks_english(each)
    ]
