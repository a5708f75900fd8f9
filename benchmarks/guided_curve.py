"""F1 drop against BERTScore on C50, over guided's strength control and for the other fast methods."""

from pathlib import Path
from statistics import fmean

from matplotlib.figure import Figure

from stylestudio.evaluation.attack.rows import ORIGINAL, Entry, plan_rows
from stylestudio.evaluation.attack.running import Design, run_attack
from stylestudio.evaluation.attack.tables import (
    Summaries,
    anonymity_table,
    cost_table,
    f1_drop,
    standard_error,
)
from stylestudio.io import read_corpus
from stylestudio.io.tables import Table
from stylestudio.store.attacks import list_attacks, load_summaries
from stylestudio.store.database import Database

STRENGTHS = (
    0.3,
    0.6,
    1.0,
)  # With the small model, since each point costs the large one a quarter of an hour.
OTHERS = ("gan", "gan-student", "wordnet")
DESIGN = Design(setting="open", documents=1, sentences=12, retraining_documents=0)


def curve_tables(data: Path, plot: Path) -> list[Table]:
    db = Database()
    entries = [Entry("guided, quick", "guided", {"quick": True})]
    entries += [Entry(f"small, {each}", "guided", {"small": True, "strength": each}) for each in STRENGTHS]
    entries += [Entry(method, method) for method in OTHERS]
    entries += plan_rows([], [], {"strength": [0.6]})
    attack_id = run_attack(db, read_corpus(data / "c50.jsonl.gz"), DESIGN, entries, controlled=[])
    details = next(attack.details for attack in list_attacks(db) if attack.id == attack_id)
    rows = load_summaries(db, attack_id)
    _draw(rows).savefig(plot, dpi=110)
    return [table(details, rows) for table in (anonymity_table, cost_table)]


def _draw(rows: Summaries) -> Figure:
    figure = Figure(figsize=(6.4, 3.8), layout="constrained")
    axes = figure.subplots()
    axes.set(xlabel="BERTScore (closer to the original →)", ylabel="F1 drop, with its standard error")
    axes.axhline(0, color="0.8", linewidth=1)
    curve = []
    for label, row in rows.items():
        if label == ORIGINAL:
            continue
        drop, ours = f1_drop(rows, label), label.startswith(("guided", "small"))
        point = fmean(row["quality"]["bertscore"]), fmean(drop)
        axes.errorbar(*point, yerr=standard_error(drop), fmt="o", color="C0" if ours else "0.4", capsize=3)
        axes.annotate(label.replace(", ", "\n"), point, xytext=(6, 6), textcoords="offset points", fontsize=9)
        curve += [point] * label.startswith("small")
    axes.plot(*zip(*sorted(curve), strict=True), color="C0")
    axes.margins(x=0.2)
    return figure
