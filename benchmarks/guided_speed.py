"""How long guided takes, warm and with no cache."""

import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

import torch
from reference_data import running_words, split_corpus
from usage import peak_memory

from stylestudio import anonymize, imitate
from stylestudio.core.progress import watching
from stylestudio.guided.proposers.briefs import DISGUISE
from stylestudio.guided.proposers.model import Attempt, Writer
from stylestudio.guided.student.lessons import practice_passages
from stylestudio.io.tables import Table

POSTS, WORDS, SENTENCES = 16, 1500, 48
REPEATS = 3

Job = Callable[[], object]


def speed_table(data: Path) -> Table:
    corpus = split_corpus(data, "random")
    sources, targets = ([corpus.texts[name] for name in own] for own in (corpus.sources, corpus.targets))
    words = running_words(data)
    by_length = sorted(range(len(sources)), key=lambda at: len(" ".join(sources[at]).split()))
    middling = by_length[(len(sources) - REPEATS) // 2 :][:REPEATS]
    document = "".join(islice(words, WORDS))
    passages = [
        (each, Attempt(1.0)) for each in practice_passages(["".join(islice(words, WORDS))], 0)[:SENTENCES]
    ]

    def pairs(**options: Any) -> list[Job]:
        return [partial(imitate, sources[at], targets[at], **options) for at in middling]

    cells = []
    for small in (True, False):  # In this order, so that the large model is not in the small one's memory.
        imitate(sources[by_length[0]][:1], targets[by_length[0]][:1], small=small)
        anonymize("".join(islice(words, 12)), small=small)
        writer = Writer({}, copy_penalty=2.0, seed=0, small=small)
        jobs: dict[str, list[Job]] = {
            f"{POSTS} posts": pairs(small=small),
            f"{WORDS:,} words": [partial(anonymize, document, small=small, seed=0)],
            f"Only writing {SENTENCES} passages": [
                partial(writer.write, DISGUISE, passages, label="", arrived=lambda *_: None)
            ],
        }
        cells += [[label + ", small" * small, *_measure(own)] for label, own in jobs.items()]
    cells.append([f"{POSTS} posts, quick", *_measure(pairs(quick=True))])
    caption = f"Seconds on {torch.get_num_threads()} threads. For posts, over the {REPEATS} sources of middling length."
    return Table(caption, ["Job", "Median", "Slowest", "Draft, slowest", "Peak memory"], cells, [], [])


def _measure(jobs: list[Job]) -> list[str]:
    with peak_memory() as peak:
        firsts, wholes = zip(*map(_time, jobs), strict=True)
    return [
        *(f"{each:.1f}" for each in (median(wholes), max(wholes), max(firsts))),
        f"{peak.gigabytes:.1f} GB",
    ]


def _time(job: Job) -> tuple[float, float]:
    moments, start = [], time.perf_counter()
    with watching(lambda _: moments.append(time.perf_counter())):
        job()
    moments.append(time.perf_counter())
    return moments[0] - start, moments[-1] - start
