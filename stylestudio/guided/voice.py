"""An author's voice, measured on their posts and put into words that a small model follows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from stylestudio.text.conventions.chat_words import LAUGHTER
from stylestudio.text.editing import masked
from stylestudio.text.english.function_words import WORD
from stylestudio.text.sentences import split_sentences


class Mannerism(NamedTuple):
    name: str
    pattern: str
    marks: tuple[
        str, ...
    ]  # Favoured as the model writes for an author who has it, and barred for one who has not.
    told: str


_MANNERISMS = (
    Mannerism("semicolons", r";\s", (";",), "joins clauses with semicolons"),
    Mannerism(
        "asides", r"\([a-zA-Z]", ("(",), "moves some of the message's own details into brackets, as asides"
    ),
    Mannerism("dashes", r"—", ("—",), "interrupts sentences with dashes"),
    Mannerism("dots", r"\.\.\.|…", ("...",), "trails off in dots between thoughts"),
    Mannerism("stress", r"\*\w", ("*", "**"), "stresses a key word in *italics* or **bold**"),
)
_USUAL_SHARE = 0.3  # Of posts. From here on a mannerism is part of the voice.
_FAVOUR, _BAR = 3.0, -4.0
CONTRACTION = re.compile(r"(?i)n['’]t\b|['’](?:m|re|ve|ll|d)\b|\b(?:it|that)['’]s|\b(?:dont|cant|im|thats)\b")
CHAT = re.compile(rf"{LAUGHTER}|(?i:\b(?:tbh|idk|omg|ngl|u|ur|bc|gonna|wanna|kinda|yeah|dude|bro)\b)")


class Voice(NamedTuple):
    description: str
    biases: dict[str, float]
    mannerisms: frozenset[str]
    register: str  # formal, terse or everyday.


def long_word_share(texts: Sequence[str]) -> float:
    lengths = [len(word) for text in texts for word in WORD.findall(masked(text))]
    return sum(length >= 8 for length in lengths) / max(len(lengths), 1)


def voice_of(examples: Sequence[str]) -> Voice:
    posts = [masked(example) for example in examples]

    def share(pattern: str | re.Pattern[str]) -> float:
        return sum(bool(re.search(pattern, post)) for post in posts) / len(posts)

    words = [word for post in posts for word in WORD.findall(post)]
    sentence_words = len(words) / max(sum(len(split_sentences(post)) for post in posts), 1)
    long_words = long_word_share(examples)
    told, biases, register = [], {}, "everyday"
    if long_words >= 0.11 and share(CONTRACTION) < 0.15 and not share(CHAT):
        told.append("is formal, and uses no contractions")
        register = "formal"
    elif share(CHAT) >= _USUAL_SHARE:
        told.append("is very casual")
    elif long_words < 0.09:
        told.append("uses everyday words")
    if sentence_words <= 4.5 and share(r"\w\. \w") >= _USUAL_SHARE:
        told.append("writes in fragments of a few words, and leaves out pronouns and articles but no facts")
        biases["."], register = 1.5, "terse"
    elif sentence_words >= 20:
        told.append("writes long sentences")
    for mannerism in _MANNERISMS:
        if (own := share(mannerism.pattern)) >= _USUAL_SHARE:
            told.append(mannerism.told)
        if not own or own >= _USUAL_SHARE:
            biases |= dict.fromkeys(mannerism.marks, _FAVOUR * min(own, 0.7) if own else _BAR)
    description = f"The author {'; '.join(told)}. " * bool(told)
    return Voice(
        description, biases, frozenset(each.name for each in _MANNERISMS if each.told in told), register
    )
