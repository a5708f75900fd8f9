"""guided against the best released system on the two splits, under two judges."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from reference_data import split_corpus

from stylestudio.evaluation.export import Table
from stylestudio.evaluation.importing import check_outputs
from stylestudio.evaluation.meters import load_meters
from stylestudio.evaluation.pairs import author_pairs
from stylestudio.evaluation.runs import run_variants
from stylestudio.evaluation.tables import interval, number
from stylestudio.imitation.base import Options
from stylestudio.progress import stage
from stylestudio.stats.crossed import Estimate, crossed_difference, crossed_mean
from stylestudio.store.corpora import save_corpus
from stylestudio.store.database import Database
from stylestudio.store.runs import Pair, load_outputs
from stylestudio.text.corpus import Corpus
from stylestudio.text.reading import read_outputs

PEER = "tinystyler-rerank"
TARGETS_PER_SOURCE = 3
SETTINGS = {"guided": Options(), "guided, quick (rules only)": Options(quick=True)}

Outputs = Mapping[Pair, Sequence[str]]


def imitation_tables(data: Path, split: str, judges: Sequence[str]) -> list[Table]:
    corpus = split_corpus(data, split)
    pairs = author_pairs(corpus, TARGETS_PER_SOURCE)
    rows = _rewrite(corpus)
    # Some authors end their posts with a space, which a judge may see and a reader does not.
    rows["guided, without end spaces"] = {
        pair: [text.strip() for text in texts] for pair, texts in rows["guided"].items()
    }
    released = read_outputs(data / "styll" / split / "outputs" / f"{PEER}.jsonl.gz")
    rows[PEER] = next(iter(check_outputs(corpus, released).values()))
    return [_table(corpus, split, judge, rows, pairs) for judge in judges]


def _rewrite(corpus: Corpus) -> dict[str, Outputs]:
    db = Database()
    corpus_id = save_corpus(db, corpus.name, corpus.posts)
    reports = run_variants(
        db, corpus_id, "guided", list(SETTINGS.values()), targets_per_source=TARGETS_PER_SOURCE
    )
    if failures := [failure for report in reports for failure in report.failures]:
        sys.exit(f"guided failed on {len(failures)} pairs. The first: {failures[0]}")
    return {
        label: {pair: [each.text for each in own] for pair, own in load_outputs(db, report.run_id).items()}
        for label, report in zip(SETTINGS, reports, strict=True)
    }


def _table(
    corpus: Corpus, split: str, judge: str, rows: Mapping[str, Outputs], pairs: Sequence[Pair]
) -> Table:
    meters = load_meters(judge, "fast")
    scores = {}
    for done, (label, outputs) in enumerate(rows.items()):
        with stage(f"Judging by {judge}", done, len(rows)):
            measured = meters.measure(corpus, {pair: outputs[pair] for pair in pairs})
        scores[label] = {
            name: [getattr(measured[pair].metrics, name) for pair in pairs]
            for name in ("away", "towards", "sim", "joint")
        }
    cells = [
        [
            label,
            *(number(crossed_mean(own[name], pairs).mean) for name in ("away", "towards")),
            *(_with_interval(crossed_mean(own[name], pairs)) for name in ("sim", "joint")),
            _with_interval(crossed_difference(own["joint"], scores[PEER]["joint"], pairs)) * (label != PEER),
        ]
        for label, own in scores.items()
    ]
    caption = f"{split.title()} split, judged by {judge}: means over {len(pairs)} pairs, with 95% intervals."
    header = ["", "Away", "Towards", "Sim", "Joint", f"Joint less {PEER}'s"]
    return Table(caption, header, cells, [f"Signature: {meters.signature}"], [])


def _with_interval(estimate: Estimate) -> str:
    return f"{number(estimate.mean)} {interval(estimate)}"
