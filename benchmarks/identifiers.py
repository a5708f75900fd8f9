"""How many identifiers are masked whole, how much else is masked, and how the time grows."""

import gzip
import json
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reference_data import parser_with_data, stored_cache

from stylestudio.giveaways.identity.finding import find_identifiers
from stylestudio.giveaways.identity.identifiers import ONLY_BY_NAME, mask, mentions
from stylestudio.io.tables import Table, to_markdown
from stylestudio.stats.proportions import share
from stylestudio.text.english.function_words import WORD

COUNTED = ("PERSON", "PHONE_NUMBER", "EMAIL_ADDRESS", "STREET_ADDRESS", "person")


def texts(data: Path, part: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Tuning saw Presidio's even lines and WNUT's training posts. The rest is the test."""
    for name in ("presidio", "wnut17"):
        with gzip.open(data / "identifiers" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
            rows = list(map(json.loads, file))
        if name == "presidio":
            yield from ((name, row) for row in rows[part == "test" :: 2])
        else:
            own = [row for row in rows if (row["split"] == "dev") == (part == "test")]
            yield from ((name, row) for row in (own if part == "test" else own[::7]))


def accuracy_table(data: Path, part: str, *, show: bool) -> Table:
    whole: dict[str, list[bool]] = {kind: [] for kind in COUNTED}
    words: Counter[tuple[str, bool]] = Counter()
    for name, row in texts(data, part):
        text = row["text"]
        found = [each for each in find_identifiers(text) if each.kind != ONLY_BY_NAME]
        hidden = {at for start, end, _ in mentions(text, found) for at in range(start, end)}
        marked = {at for span in row["spans"] for at in range(span["start"], span["end"])}
        for span in (span for span in row["spans"] if span["type"] in COUNTED):
            places = range(span["start"], span["end"])
            whole[span["type"]].append(all(at in hidden or not text[at].isalnum() for at in places))
            if show and not whole[span["type"]][-1]:
                print(span["type"], repr(text[places.start : places.stop]), repr(mask(text, found)))
        # WNUT's "@user" and "URL" stand for identifiers that were removed.
        plain = (
            word
            for word in WORD.finditer(text)
            if word.start() not in marked and word[0] not in ("user", "URL")
        )
        words.update((name, word.start() in hidden) for word in plain)
    cells = []
    for kind, own in whole.items():
        rate = share(own, list(range(len(own))))
        cells.append([kind, f"{rate.value:.3f} [{rate.low:.2f}, {rate.high:.2f}] of {len(own)}"])
    for name in ("presidio", "wnut17"):
        total = words[name, True] + words[name, False]
        cells.append([f"Other words masked, {name}", f"{words[name, True] / total:.3f} of {total}"])
    return Table(f"Masked whole, on the {part} part, with 95% intervals.", ["", "Share"], cells)


def cost_table(data: Path) -> Table:
    rows = [
        row["text"]
        for _, row in texts(data, "test")
        if any(span["type"] == "PERSON" for span in row["spans"])
    ]
    find_identifiers("Ann Reed has 12 cats.")
    cells = []
    for count in (1_000, 10_000):
        words = [
            word for copy in range(9) for row in rows for word in f"{row} Page {copy}{count}.\n\n".split(" ")
        ]
        text, start = " ".join(words[:count]), time.perf_counter()
        mask(text, found := find_identifiers(text))
        cells.append([f"{count:,}", str(len(found)), f"{time.perf_counter() - start:.1f}"])
    return Table("Finding and masking, in a text full of names.", ["Words", "Identifiers", "Seconds"], cells)


if __name__ == "__main__":
    parser = parser_with_data(__doc__)
    parser.add_argument("--part", default="test", choices=["tuning", "test", "cost"])
    options = parser.parse_args()
    if options.part == "cost":
        print(to_markdown(cost_table(options.data)))
    else:
        with stored_cache():
            print(to_markdown(accuracy_table(options.data, options.part, show=options.part == "tuning")))
