"""Sheets for a reader who sees only the question and the shuffled material.

A sheet is a JSON file. Its reader's answers go beside it, as NAME-answers.json, with one answer for each item's number.
"""

import json
import random
from collections.abc import Mapping, Sequence
from pathlib import Path

from stylestudio.stats.proportions import share

SOUND = (
    "Would the original's writer accept the rewrite as saying the same thing, in correct and natural English? No "
    "changed, dropped or invented claim, no mangled idiom or technical term, no garbled grammar. A fault that the "
    "original already had does not count, and a different or plainer style is fine. For posts, slang and informal "
    "spelling are fine too. Answer true or false."
)


def ask(folder: Path, name: str, sheet: Mapping[str, object], count: int) -> list[object]:
    """Empty until they are given. Answers to another version of the sheet do not count."""
    folder.mkdir(parents=True, exist_ok=True)
    file, answers = folder / f"{name}.json", folder / f"{name}-answers.json"
    text = json.dumps(sheet, indent=0, ensure_ascii=False)
    if not file.is_file() or file.read_text(encoding="utf-8") != text:
        file.write_text(text, encoding="utf-8")
    if not answers.is_file() or answers.stat().st_mtime < file.stat().st_mtime:
        return []
    given = json.loads(answers.read_text(encoding="utf-8"))
    return [given[str(number)] for number in range(count)]


def soundness(
    folder: Path, name: str, pairs: Mapping[str, Sequence[tuple[str, str]]], per_sheet: int = 250
) -> dict[str, list[bool]]:
    """Each system's answers, in the order of its pairs. The systems are mixed, and the sheets do not name them."""
    places = [(system, at) for system, own in pairs.items() for at in range(len(own))]
    random.Random(0).shuffle(places)
    sheets = -(-len(places) // per_sheet)
    answers: dict[tuple[str, int], object] = {}
    for number in range(sheets):
        own = places[number::sheets]
        items = {
            n: dict(zip(("original", "rewrite"), pairs[system][at], strict=True))
            for n, (system, at) in enumerate(own)
        }
        given = ask(folder, f"{name}-{number}", {"question": SOUND, "items": items}, len(own))
        answers.update(zip(own, given, strict=False))
    if len(answers) < len(places):
        return {system: [] for system in pairs}
    return {system: [bool(answers[system, at]) for at in range(len(own))] for system, own in pairs.items()}


def shown_share(outcomes: Sequence[object], clusters: Sequence[int] | None = None) -> str:
    if not outcomes:
        return "waiting for a reader"
    found = share(list(map(bool, outcomes)), clusters or list(range(len(outcomes))))
    return f"{found.value:.2f} [{found.low:.2f}, {found.high:.2f}] of {len(outcomes)}"
