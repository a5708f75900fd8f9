"""What only a reader can judge: whose voice a rewrite has, and whether it is broken.

Each sheet is a JSON file. A reader's answers go beside it, as NAME-answers.json, with one answer for each item.
"""

import json
import random
from collections.abc import Mapping, Sequence
from pathlib import Path

from stylestudio import imitate
from stylestudio.guided.method import GuidedOptions
from stylestudio.io.demo import demo_voices
from stylestudio.io.tables import Table
from stylestudio.stats.proportions import share
from stylestudio.web.tabs.imitate.inputs import preset_posts

# Model-written, and not used in tuning.
PLAIN_TEXTS = (
    "The bakery on our street has closed, so I now buy my bread at the market.",
    "I painted the kitchen last weekend, but the walls still need a second coat.",
    "My cousin is learning the violin and practises late every evening.",
    "We waited an hour for the train, and then it was too full to get on.",
    "The new phone has a better camera, but the battery runs down very quickly.",
    "I took the dog to the park because the weather was finally warm.",
    "The book starts slowly, although the last chapters are excellent.",
    "Our office is moving to another building, and the rooms there are smaller.",
    "I lost my gloves somewhere in town yesterday, so my hands were cold all day.",
    "The plumber came on Monday and fixed the tap in a few minutes.",
)
SAMPLED = 100

_Row = list[str]


def readers_table(
    folder: Path, settings: Mapping[str, GuidedOptions], outputs: Mapping[str, Sequence[tuple[str, str]]]
) -> Table:
    """`outputs` are each job's inputs with their outputs."""
    rows = [_voice(folder, label, options) for label, options in settings.items() if not options.small]
    rows += [broken_row(folder, job, pairs) for job, pairs in outputs.items()]
    return Table("A reader's answers, with 95% intervals.", ["", "Share"], rows, [], [])


def _voice(folder: Path, label: str, options: GuidedOptions) -> _Row:
    """The authors go by letters, since their names give their voices away."""
    letters = dict(zip(demo_voices(), random.Random(0).sample("ABCDEFGH", 8), strict=True))
    items = [
        (each.output, letter, number)
        for author, letter in letters.items()
        for number, each in enumerate(imitate(PLAIN_TEXTS, preset_posts(author), quick=options.quick))
    ]
    random.Random(1).shuffle(items)
    sheet = {
        "task": "Each item was rewritten to sound like one of these authors. Answer with that author's letter.",
        "authors": dict(sorted((letter, preset_posts(author)) for author, letter in letters.items())),
        "items": dict(enumerate(text for text, _, _ in items)),
    }
    answers = _ask(folder, "voice" + "-quick" * options.quick, sheet, len(items))
    right = answers and [answer == letter for answer, (_, letter, _) in zip(answers, items, strict=True)]
    return [f"Author named, {label}", _share(right, [number for _, _, number in items])]


def broken_row(folder: Path, job: str, pairs: Sequence[tuple[str, str]]) -> _Row:
    sample = random.Random(0).sample(list(pairs), SAMPLED)
    sheet = {
        "task": "Answer true where the output is broken: ungrammatical or senseless where the input was not, or "
        "saying something else. Otherwise false. Another tone, case, punctuation or slang is not broken.",
        "items": dict(enumerate({"input": old, "output": new} for old, new in sample)),
    }
    answers = _ask(folder, f"broken-{job}", sheet, SAMPLED)
    return [f"Broken, {job}", _share(answers and list(map(bool, answers)), list(range(SAMPLED)))]


def _ask(folder: Path, name: str, sheet: Mapping[str, object], count: int) -> list[object]:
    """Empty until they are given. Answers to another version of the sheet do not count."""
    folder.mkdir(parents=True, exist_ok=True)
    file, answers = folder / f"{name}.json", folder / f"{name}-answers.json"
    text = json.dumps(sheet, indent=1, ensure_ascii=False)
    if not file.is_file() or file.read_text(encoding="utf-8") != text:
        file.write_text(text, encoding="utf-8")
    if not answers.is_file() or answers.stat().st_mtime < file.stat().st_mtime:
        return []
    given = json.loads(answers.read_text(encoding="utf-8"))
    return [given[str(number)] for number in range(count)]


def _share(outcomes: Sequence[object], clusters: Sequence[int]) -> str:
    if not outcomes:
        return "waiting for a reader"
    found = share(list(map(bool, outcomes)), clusters)
    return f"{found.value:.2f} [{found.low:.2f}, {found.high:.2f}] of {len(outcomes)}"
