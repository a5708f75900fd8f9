"""guided against the best released system on the two splits, under two judges."""

import sys
from collections.abc import Sequence
from pathlib import Path

from reference_data import split_corpus

from stylestudio.evaluation.datasets.pairs import author_pairs
from stylestudio.evaluation.reports.leaderboard import Standing, compare, leaderboard
from stylestudio.evaluation.reports.results import Results, load_results
from stylestudio.evaluation.reports.tables import interval, number
from stylestudio.evaluation.runs.grid import run_variants
from stylestudio.evaluation.runs.importing import check_outputs
from stylestudio.evaluation.runs.scoring import score_runs
from stylestudio.guided.method import GuidedOptions
from stylestudio.io import read_outputs
from stylestudio.io.tables import Table
from stylestudio.stats.crossed import Estimate
from stylestudio.store import runs as store
from stylestudio.store.corpora import save_corpus
from stylestudio.store.database import Database
from stylestudio.text.corpus import Corpus

PEER = "tinystyler-rerank"
SETTINGS = {
    "guided": GuidedOptions(),
    "guided, small": GuidedOptions(small=True),
    "guided, quick (rules only)": GuidedOptions(quick=True),
}

_AUDIT_FORMS = {"reworded": ".0%", "perplexity": ".0f", "failing_check": ".0%"}


def imitation_tables(data: Path, split: str, judges: Sequence[str], targets_per_source: int) -> list[Table]:
    db, corpus = Database(), split_corpus(data, split)
    corpus_id = save_corpus(db, corpus.name, corpus.posts)
    run_ids = [
        *_rewrite(db, corpus_id, targets_per_source),
        _peer(db, corpus_id, corpus, data, split, targets_per_source),
    ]
    labels = [store.get_run(db, run_id).label for run_id in run_ids]
    tables = []
    for judge in judges:
        signature = score_runs(db, run_ids, encoder=judge, meaning="fast", audit=True).signature
        tables.append(
            _table(
                load_results(db, corpus_id, signature), labels, f"{split.title()} split, judged by {judge}"
            )
        )
    return tables


def _rewrite(db: Database, corpus_id: int, targets_per_source: int) -> list[int]:
    reports = run_variants(
        db, corpus_id, "guided", list(SETTINGS.values()), targets_per_source=targets_per_source
    )
    if failures := [failure for report in reports for failure in report.failures]:
        sys.exit(f"guided failed on {len(failures)} pairs. The first: {failures[0]}")
    return [report.run_id for report in reports]


def _peer(
    db: Database, corpus_id: int, corpus: Corpus, data: Path, split: str, targets_per_source: int
) -> int:
    """Only the same pairs are stored, since auditing all 225 would take hours."""
    released = read_outputs(data / "styll" / split / "outputs" / f"{PEER}.jsonl.gz")
    outputs = next(iter(check_outputs(corpus, released).values()))
    run = store.open_run(
        db, corpus_id, method=PEER, label=PEER, models={}, settings={}, seed=None, imported_content="in part"
    )
    pairs = author_pairs(corpus, targets_per_source)
    store.save_outputs(db, run.id, {pair: [(text, []) for text in outputs[pair]] for pair in pairs})
    return run.id


def _table(results: Results, labels: Sequence[str], title: str) -> Table:
    board = leaderboard(results, labels)
    rows = {row.label: row for row in board.rows}

    def lead(row: Standing) -> list[str]:
        if row.label == labels[-1]:
            return ["", ""]
        ours, theirs = (each.estimates["faithful_joint"].mean for each in (row, rows[labels[-1]]))
        return [
            f"{ours / theirs:.2f}",
            _shown(compare(results, row.label, labels[-1]).differences["faithful_joint"]),
        ]

    cells = [
        [
            label,
            *(number(rows[label].estimates[name].mean) for name in ("away", "towards", "sim", "joint")),
            _shown(rows[label].estimates["faithful_joint"]),
            *lead(rows[label]),
            *(_shown(rows[label].estimates[name], form) for name, form in _AUDIT_FORMS.items()),
        ]
        for label in labels
    ]
    header = ["", "Away", "Towards", "Sim", "Joint", "Faithful Joint", "Times the peer's", "Less the peer's"]
    caption = f"{title}: means over {board.shared_pairs} pairs, with 95% intervals."
    notes = [f"Signature: {results.signature}", f"Audit: {results.audit_signature}"]
    return Table(caption, [*header, "Reworded", "Perplexity", "Failing the check"], cells, notes, [])


def _shown(estimate: Estimate, form: str = ".2f") -> str:
    return f"{number(estimate.mean, form)} {interval(estimate, form)}"
