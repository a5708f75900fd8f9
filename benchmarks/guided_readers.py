"""What only a reader can judge: whose voice a rewrite has. sheets.py says how one answers."""

import random
from collections.abc import Mapping
from pathlib import Path

from sheets import ask, shown_share

from stylestudio import imitate
from stylestudio.guided.method import GuidedOptions
from stylestudio.io.demo import demo_voices
from stylestudio.io.tables import Table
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

_Row = list[str]


def readers_table(folder: Path, settings: Mapping[str, GuidedOptions]) -> Table:
    rows = [_voice(folder, label, options) for label, options in settings.items() if not options.small]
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
    answers = ask(folder, "voice" + "-quick" * options.quick, sheet, len(items))
    right = answers and [answer == letter for answer, (_, letter, _) in zip(answers, items, strict=True)]
    return [f"Author named, {label}", shown_share(right, [number for _, _, number in items])]
