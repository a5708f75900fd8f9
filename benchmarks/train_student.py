"""Rebuild models/student from data that may train shipped weights. Resumes if stopped."""

import json
import shutil
import sys
from pathlib import Path

from labelled_rewrites import labelled_rewrites
from reference_data import parser_with_data, partition
from training_data import chat, rewording, speeches

from stylestudio.backends.runtime.adapter import SETTINGS_FILE, WEIGHTS_FILE
from stylestudio.backends.training import record
from stylestudio.backends.training.adapters import Adapted, Answering
from stylestudio.backends.training.loop import run_stage
from stylestudio.cli import main as stylestudio
from stylestudio.core.paths import shipped
from stylestudio.guided.student import cues
from stylestudio.guided.student.lessons import passing, practice_passages
from stylestudio.io.saving import save_jsonl, save_text

PASSAGES = {"essays": 2600, "news": 1000, "speeches": 400, "chat": 1400}
PAIRS = {
    "tatoeba": 1400,
    "novel_translations": 500,
    "bible_bsb_udb": 100,
    "wiki_concise": 700,
    "onestop": 500,
}
SETTINGS = "--taught 1344 --practised 1152"
TUNING_RATE = 1e-3


def write_inputs(data: Path, work: Path) -> tuple[Path, Path]:
    texts = {
        "essays": [post.text for post in partition(data, "riddell_juola", "train").posts],
        "news": [text for text, _ in rewording(data, "onestop", below=1, longest=45)],
        "speeches": [post.text for post in speeches(data)[-12:]],
        "chat": [message for _, messages in chat(data, 400) for message in messages[:20]],
    }
    corpus, pairs = work / "passages.jsonl", work / "pairs.jsonl"
    save_jsonl(
        corpus,
        (
            {"author": kind, "text": each.text}
            for kind, count in PASSAGES.items()
            for each in practice_passages(texts[kind], seed=1)[:count]
        ),
    )
    save_jsonl(
        pairs,
        (
            {"input": a, "output": b}
            for name, count in PAIRS.items()
            for a, b in rewording(data, name, below=0.8, longest=36)[:count]
        ),
    )
    return corpus, pairs


def tune(data: Path, distilled: Path, folder: Path) -> None:
    """The distilled student rewords boldly, and half of that is wrong. Corrected pairs teach it small, sound edits."""
    pairs = passing([each[:2] for each in labelled_rewrites(data, "corrections")], quick=True)
    lessons = [
        (cues.cue_for(text, rewrite), rewrite) for text, rewrite in pairs if cues.can_spell(text + rewrite)
    ]
    adapted = Adapted.open(distilled)
    stage = Answering(adapted, lessons, TUNING_RATE, seed=0)
    folder.mkdir(exist_ok=True)
    run_stage(stage, "corrections", folder, steps=stage.steps, seed=0)
    adapted.save(folder)
    counts = json.loads((distilled / cues.RECORD_FILE).read_text(encoding="utf-8"))
    counts["checked pairs"]["corrected"] = len(lessons)
    save_text(folder / cues.RECORD_FILE, json.dumps(counts, indent=2) + "\n")
    shutil.copyfile(distilled / record.RECORD_FILE, folder / record.RECORD_FILE)


def ship(folder: Path, name: str) -> None:
    (shipped("models") / name).mkdir(exist_ok=True)
    for file in (SETTINGS_FILE, WEIGHTS_FILE, cues.RECORD_FILE, record.RECORD_FILE):
        shutil.copyfile(folder / file, shipped("models") / name / file)


def main() -> int:
    parser = parser_with_data(__doc__)
    parser.add_argument("--work", type=Path, required=True, help="a folder for checkpoints and results")
    options = parser.parse_args()
    (corpus, pairs), folder = write_inputs(options.data, options.work), options.work / "student"
    arguments = [str(corpus), "--pairs", str(pairs), "--out", str(folder), *SETTINGS.split()]
    if not (status := stylestudio(["train", "student", *arguments])):
        tune(options.data, folder, options.work / "tuned")
        ship(options.work / "tuned", "student")
    return status


if __name__ == "__main__":
    sys.exit(main())
