"""Judge what rewrite_samples.py wrote: by a blind reader, by the facts kept, by Joint and by attackers."""

import json
import random
import re
from pathlib import Path
from statistics import fmean
from typing import Any

from guided_anonymity import HELD_OUT
from guided_imitation import PEER
from kept_facts import changed
from reference_data import parser_with_data, partition, split_corpus
from sheets import shown_share, soundness

from stylestudio import score
from stylestudio.attribution.attackers.documents import FEATURES, DocumentAttacker
from stylestudio.evaluation.runs.importing import check_outputs
from stylestudio.io import read_outputs
from stylestudio.io.tables import Table, to_markdown
from stylestudio.text.similarity import REWORDED_BELOW, word_similarity, words

Systems = dict[str, list[dict[str, Any]]]

READ = {"default": 300, "small": 150}  # Changed outputs of each job. Any other system gets 100.
METRICS, JOINT_PAIRS = ("away", "towards", "sim", "joint"), 15
JOBS = {"imitated posts": ("posts",), "anonymized sentences": ("essays",)}


def pairs_of(rows: list[dict[str, Any]], kinds: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(old, new) for row in rows if row["kind"] in kinds for old, new in row["pairs"]]


def reader_table(systems: Systems, sheets: Path) -> Table:
    cells = []
    for job, kinds in JOBS.items():
        everything = {name: pairs for name, rows in systems.items() if (pairs := pairs_of(rows, kinds))}
        read = {}
        for name, pairs in everything.items():
            own = [(old, new) for old, new in pairs if old.split() != new.split()]
            read[name] = random.Random(0).sample(own, min(READ.get(name, 100), len(own)))
        for name, answers in soundness(sheets, job.split()[1], read, per_sheet=220).items():
            pairs = everything[name]
            in_words = [
                sound for sound, (a, b) in zip(answers, read[name], strict=False) if words(a) != words(b)
            ]
            shares = (
                sum(words(old) != words(new) for old, new in pairs) / len(pairs),
                sum(word_similarity(*pair) < REWORDED_BELOW for pair in pairs) / len(pairs),
            )
            cells.append(
                [job, name, shown_share(answers), shown_share(in_words), *(f"{each:.0%}" for each in shares)]
            )
    header = [
        "Job",
        "System",
        "Sound, where changed",
        "Sound, where words changed",
        "Words changed",
        "Reworded",
    ]
    return Table("A blind reader's answers, with 95% intervals.", header, cells)


def facts_table(systems: Systems) -> Table:
    cells = []
    for name, rows in systems.items():
        pairs = pairs_of(rows, ("essays", "news", "speeches"))
        faults = [found for pair in pairs if (found := changed(*pair))]
        cells.append([name, str(len(pairs)), str(len(faults)), "; ".join(own[0] for own in faults[:5])])
    return Table(
        "Figures, initialisms, names and quotations.", ["System", "Sentences", "Changed in", "Such as"], cells
    )


def joint_table(systems: Systems, data: Path, split: str) -> Table:
    """On the pairs of authors that the released system rewrote too."""
    corpus, file = split_corpus(data, split), data / "styll" / split / "outputs" / f"{PEER}.jsonl.gz"
    texts, (released,) = corpus.texts, check_outputs(corpus, read_outputs(file)).values()
    ours = {
        name: {
            tuple(row["name"].split()): [new for _, new in row["pairs"]]
            for row in rows
            if row["kind"] == "posts"
        }
        for name, rows in systems.items()
    }
    shared = [pair for pair in ours["default"] if pair in released][:JOINT_PAIRS]
    cells = []
    for name, outputs in {**ours, PEER: released}.items():
        if all(pair in outputs for pair in shared):
            scores = [
                score(texts[a], outputs[a, b], texts[b], encoder="builtin", meaning="fast") for a, b in shared
            ]
            cells.append(
                [name, *(f"{fmean(getattr(each, metric) for each in scores):.2f}" for metric in METRICS)]
            )
    return Table(
        f"Means over {len(shared)} pairs of authors.", ["System", *map(str.capitalize, METRICS)], cells
    )


def evened(text: str) -> str:
    """With one kind of quotation mark, dash and space."""
    text = text.translate(str.maketrans("“”‘’", "\"\"''")).replace("…", "...")
    return " ".join(re.sub(r"\s*(?:--+|[—–])\s*|\s-\s", " - ", text).split())


def attackers_table(systems: Systems, data: Path, part: str) -> Table:
    """On the essays that every system rewrote."""
    texts = partition(data, "riddell_juola", part).texts
    known = [(evened(text), author) for author, own in texts.items() for text in own[:-HELD_OUT]]
    held = {
        f"{author} {back}": own[-back] for author, own in texts.items() for back in range(1, HELD_OUT + 1)
    }
    outputs = {name: {row["name"]: row.get("output") for row in rows} for name, rows in systems.items()}
    essays = [essay for essay in held if all(essay in own for own in outputs.values())]
    attackers = [DocumentAttacker(kind, *zip(*known, strict=True)) for kind in FEATURES]
    cells = []
    for name, own in {"untouched": held, **outputs}.items():
        guesses = (attacker.predict([evened(str(own[essay])) for essay in essays]) for attacker in attackers)
        right = (
            [essay.split()[0] == guess for essay, guess in zip(essays, each, strict=True)] for each in guesses
        )
        cells.append([name, *map(shown_share, right)])
    return Table(
        f"Attackers' accuracy among {len(texts)} authors, with typography evened.",
        ["System", *FEATURES],
        cells,
    )


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tuning", action="store_true", help="as it was given to rewrite_samples.py")
    options = parser.parse_args()
    systems = {
        file.stem: list(map(json.loads, file.read_text(encoding="utf-8").splitlines()))
        for file in sorted(options.folder.glob("*.jsonl"))
    }
    print(to_markdown(reader_table(systems, options.folder / "sheets")))
    print(to_markdown(facts_table(systems)))
    print(to_markdown(joint_table(systems, options.data, "random" if options.tuning else "single")))
    print(to_markdown(attackers_table(systems, options.data, "dev" if options.tuning else "test")))


if __name__ == "__main__":
    main()
