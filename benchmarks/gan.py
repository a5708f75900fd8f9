"""Print the tables of the two shipped GANs. A second call resumes from the store in STYLESTUDIO_HOME."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from guided_anonymity import Trial, anonymity_table
from guided_readers import broken_row
from reference_data import parser_with_data, stored_cache

from stylestudio.anonymization.api import Request
from stylestudio.anonymization.methods.gan.storage import PRETRAINED_FILE, shipped_folder
from stylestudio.cli.output import ProgressPrinter
from stylestudio.core.paths import home, shipped
from stylestudio.core.progress import listening
from stylestudio.evaluation.attack import tables as attack_tables
from stylestudio.evaluation.attack.rows import CONTROL, Entry
from stylestudio.evaluation.attack.running import Design, run_attack
from stylestudio.io import read_corpus
from stylestudio.io.tables import Table, to_markdown
from stylestudio.store.attacks import list_attacks, load_summaries
from stylestudio.store.database import Database

PARTS = ("c50", "essays")
BEFORE = {"gan": shipped_folder() / PRETRAINED_FILE, "gan-student": shipped("models") / "student"}
DESIGN = Design(setting="open", documents=5, sentences=28, retraining_documents=1, measured_sentences=120)


def c50_tables(data: Path, methods: list[str]) -> Iterator[Table]:
    db, entries = Database(), []
    for method in methods:
        earlier = {"models": {"generator": str(BEFORE[method])}}
        entries += [Entry(method, method), Entry(f"{method}, before", method, earlier)]
    attack_id = run_attack(db, read_corpus(data / "c50.jsonl.gz"), DESIGN, entries, controlled=methods)
    details = next(attack.details for attack in list_attacks(db) if attack.id == attack_id)
    rows = load_summaries(db, attack_id)
    yield from (table(details, rows) for table in (attack_tables.anonymity_table, attack_tables.cost_table))

    def lead(method: str, other: str) -> str:
        drops = (attack_tables.f1_drop(rows, label) for label in (method, other))
        gaps = [ours - theirs for ours, theirs in zip(*drops, strict=True)]
        return f"{fmean(gaps):.3f} ± {attack_tables.standard_error(gaps):.3f}"

    cells = [[each, lead(each, f"{CONTROL} at {each}"), lead(each, f"{each}, before")] for each in methods]
    header = ["", "Over random substitution", "Over its state before adversarial training"]
    yield Table("The lead in F1 drop, with its standard error, paired by author.", header, cells)


def essay_tables(data: Path, methods: list[str]) -> Iterator[Table]:
    trial, requests = Trial(data, "test", 1), {method: Request(method) for method in methods}
    yield anonymity_table(trial, requests)
    cells = [
        broken_row(home() / "sheets", method, [pair for _, own in trial.anonymize(request) for pair in own])
        for method, request in requests.items()
    ]
    yield Table("A reader's answers, with 95% intervals.", ["", "Share"], cells)


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--parts", nargs="+", default=PARTS, choices=PARTS)
    parser.add_argument("--methods", nargs="+", default=list(BEFORE), choices=BEFORE)
    options = parser.parse_args()
    with ProgressPrinter() as printer, listening(printer), stored_cache():
        for part in options.parts:
            for table in (c50_tables if part == "c50" else essay_tables)(options.data, options.methods):
                print(to_markdown(table), flush=True)


if __name__ == "__main__":
    main()
