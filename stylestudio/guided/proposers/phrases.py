"""Changes of small words that were learned from sound rewrites. They are guesses, so the check reads each one."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from stylestudio.core.paths import shipped
from stylestudio.guided.edits import GRAMMAR, Edit
from stylestudio.text.editing import Change, cased_like
from stylestudio.text.english.function_words import plain
from stylestudio.text.english.parsing import parse, whole_runs
from stylestudio.text.verbatim import Marked

_LONGEST = 5  # Tokens.


def phrases_file() -> Path:
    return shipped("models") / "guided" / "phrases.json"


@cache
def _table() -> dict[str, list[str]]:
    return json.loads(phrases_file().read_text(encoding="utf-8"))


def places_in(text: str) -> Iterator[tuple[str, int, int]]:
    """Each short run of whole words, named by its first word's part of speech and its letters: "SCONJ|as if"."""
    for run in whole_runs(parse(text), text, _LONGEST):
        if run[0].is_alpha:
            yield f"{run[0].pos_ if run.start else 'START'}|{plain(run.text)}", run.start_char, run.end_char


def phrase_edits(text: Marked) -> Iterator[Edit]:
    for name, start, end in places_in(text.text):
        for new in _table().get(name, ()) if text.is_free(start, end) else ():
            cased = cased_like(text.text[0], new) if start == 0 else new
            yield Edit((Change(start, end, re.sub(r"\bi\b", "I", cased)),), GRAMMAR, is_guess=True)
