"""What a student is told in place of a brief: a style, and how far to move from the input's words."""

import re
from pathlib import Path

from stylestudio.guided.voice import CHAT, CONTRACTION, long_word_share
from stylestudio.text.similarity import REWORDED_BELOW, word_similarity

RECORD_FILE = "student.json"

_FAR_BELOW = 0.55  # In word similarity.
_FORMAL_SHARE = 0.2  # Of long words.


def is_student(name: str) -> bool:
    return (Path(name).expanduser() / RECORD_FILE).is_file()


def can_spell(text: str) -> bool:
    """T5 has no token for some marks and for other scripts, and would leave them out."""
    return not re.search(r"[^ -;=-\[\]_a-z|£€°“”‘’–—…áàâäçéèêîóôöùûüß]", text)


def cue_for(text: str, rewrite: str) -> str:
    similarity = word_similarity(text, rewrite)
    distance = "far" if similarity < _FAR_BELOW else "half" if similarity < REWORDED_BELOW else "near"
    return cue(text, style_of(rewrite), distance)


def cue(text: str, style: str, distance: str) -> str:
    return f"{style} {distance} rewrite: {text}"


def style_of(text: str) -> str:
    if CHAT.search(text) or re.match(r"[a-z]", text):
        return "casual"
    if CONTRACTION.search(text):
        return "spoken"
    return "formal" if long_word_share([text]) >= _FORMAL_SHARE else "plain"
