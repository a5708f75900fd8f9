"""How long guided takes with no cache, and in how much memory. Each model has a new process."""

import resource
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any

import first_rewrite
from reference_data import running_words, split_corpus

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
    cells = []
    for small in (True, False):
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            rows = process.submit(_warm_rows, data, small).result()
        rows += [_start_row(job, small) for job in ("anonymizing", "imitating")]
        cells += [[label + ", small" * small, *figures] for label, *figures in rows]
    caption = f"Seconds. For posts, over the {REPEATS} sources of middling length."
    return Table(caption, ["Job", "Median", "Slowest", "Draft, slowest", "Peak memory so far"], cells, [], [])


def _warm_rows(data: Path, small: bool) -> list[list[str]]:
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

    imitate(sources[by_length[0]][:1], targets[by_length[0]][:1], small=small)
    anonymize(first_rewrite.TEXT, small=small)
    writer = Writer({}, copy_penalty=2.0, seed=0, small=small)
    jobs: dict[str, list[Job]] = {
        f"{WORDS:,} words": [partial(anonymize, document, small=small, seed=0)],
        f"{POSTS} posts": pairs(small=small),
        f"Only writing {SENTENCES} passages": [
            partial(writer.write, DISGUISE, passages, label="", arrived=lambda *_: None)
        ],
    }
    return [[label, *_measure(own)] for label, own in jobs.items()]


def _start_row(job: str, small: bool) -> list[str]:
    command = [sys.executable, first_rewrite.__file__, job, "small" if small else "default"]
    draft, first = (f"{float(each):.1f}" for each in subprocess.check_output(command).split())
    return [f"First rewrite after a start, {job}", first, first, draft, ""]


def _peak_memory() -> str:
    """Resident, with mapped files. Linux counts it in KiB."""
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9:.1f} GB"


def _measure(jobs: list[Job]) -> list[str]:
    firsts, wholes = zip(*map(_time, jobs), strict=True)
    return [*(f"{each:.1f}" for each in (median(wholes), max(wholes), max(firsts))), _peak_memory()]


def _time(job: Job) -> tuple[float, float]:
    moments, start = [], time.perf_counter()
    with watching(lambda _: moments.append(time.perf_counter())):
        job()
    moments.append(time.perf_counter())
    return moments[0] - start, moments[-1] - start
