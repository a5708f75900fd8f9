"""Other small words for the same thing, from models/guided/variants.txt, where the grammar lets them fit."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from stylestudio.core.paths import shipped
from stylestudio.guided.edits import GRAMMAR, TYPING, Edit, replacing
from stylestudio.text.editing import cased_like
from stylestudio.text.english.function_words import plain
from stylestudio.text.english.parsing import parse, whole_runs
from stylestudio.text.verbatim import Marked

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_LONGEST = 6  # Tokens.
_MODIFIERS = (
    "not",
    "n't",
    "so",
    "too",
    "very",
    "how",
    "as",
    "just",
    "only",
    "even",
    "more",
    "most",
    "quite",
    "that",
)


class _Variant(NamedTuple):
    section: str
    words: str
    is_slang: bool  # It is written only for an author who uses it.


class Variants:
    def __init__(self, examples: str = "") -> None:
        """With `examples`, only wordings that they have. Without, no slang."""
        self._imitates = bool(examples)
        self._uses = cache(
            lambda words: bool(re.search(rf"(?<!\S){re.escape(words)}(?![\w/-])", examples, re.I))
        )

    def __call__(self, text: Marked) -> Iterator[Edit]:
        for span, variant in _listed_in(text):
            is_allowed = self._uses(variant.words) if self._imitates else not variant.is_slang
            if is_allowed and _FITS[variant.section](span):
                new = cased_like(span[0].text if span[0].text != "I" or _opens(span) else "", variant.words)
                yield replacing(span.start_char, span.end_char, new, TYPING if variant.is_slang else GRAMMAR)


@cache
def _table() -> dict[str, list[_Variant]]:
    """By the words that they replace."""
    table: dict[str, list[_Variant]] = defaultdict(list)
    section = ""
    for line in (shipped("models") / "guided" / "variants.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif line and not line.startswith("#"):
            group = line.split(" | ")
            for old in (each for each in group if each[0] != ">"):
                for new in (each for each in group if each != old and each[0] != "<"):
                    table[old.lstrip("<!").lower()].append(_Variant(section, new.lstrip(">!"), "!" in new))
    return dict(table)


def _listed_in(text: Marked) -> Iterator[tuple["Span", _Variant]]:
    for run in whole_runs(parse(text.text), text.visible, _LONGEST):
        for variant in _table().get(plain(text.visible[run.start_char : run.end_char]), ()):
            yield run, variant


def _after(span: "Span") -> "Token":
    return span.doc[min(span.end, len(span.doc) - 1)]


def _before(span: "Span") -> str:
    return "" if _opens(span) else span.doc[span.start - 1].lower_


def _opens(span: "Span") -> bool:
    return not span.start or bool(
        re.search(r"[.!?\n]\s*\Z", span.doc[max(span.start - 2, 0) : span.start].text)
    )


def _states(span: "Span") -> bool:
    """It follows its subject, in a statement."""
    has_subject = bool(_before(span)) and span[0].nbor(-1).pos_ in ("PRON", "NOUN", "PROPN")
    return has_subject and _after(span).tag_ == "VB" and "?" not in span.sent.text


def _starts_clause(span: "Span") -> bool:
    subject = _after(span)
    is_plain = (
        span[-1].dep_ == "mark"
        and span[-1].head.dep_ == "advcl"
        and subject.tag_ in ("PRP", "DT", "EX", "PRP$")
    )
    return is_plain and (
        not _before(span) or span[0].nbor(-1).pos_ in ("NOUN", "PUNCT", "PRON", "ADJ", "PROPN")
    )


def _grades(span: "Span") -> bool:
    graded = _after(span)
    is_free = graded.dep_ != "amod" and graded.lower_ not in (
        "much",
        "few",
        "many",
        "well",
        "little",
        "same",
        "own",
    )
    is_negated = any(token.dep_ == "neg" for token in span.sent)
    return (
        graded.tag_ == "JJ"
        and span[-1].head == graded
        and is_free
        and _before(span) not in _MODIFIERS
        and not is_negated
    )


# Where each section of the table applies.
_FITS: dict[str, Callable[["Span"], bool]] = {
    "anywhere": lambda span: _before(span) not in _MODIFIERS[:-1],
    "before-verb": _states,
    "conjunction": _starts_clause,
    "preposition": lambda span: (
        span[0].dep_ == "prep"
        and span[0].head.pos_ == "VERB"
        and _before(span) not in (*_MODIFIERS, "is", "are", "was")
    ),
    "degree": _grades,
    "opener": lambda span: (
        _opens(span)
        and _after(span).tag_ in ("PRP", "DT", "EX", "PRP$", "NN", "NNS", "NNP", "JJ")
        and len(span.sent) > len(span) + 5
        and "?" not in span.sent.text
    ),
    "asking": lambda span: (
        span[0].dep_ == "mark"
        and span.start > 0
        and span[0].nbor(-1).lemma_ in ("wonder", "determine", "decide", "check")
    ),
    "aside": lambda span: _before(span) == "," == _after(span).text,
    "adverb": lambda span: (
        span[0].dep_ == "advmod"
        and span[0].head.pos_ in ("VERB", "AUX")
        and _after(span).pos_ == "VERB"
        and not list(span[0].children)
        and _before(span) not in ("", *_MODIFIERS)
    ),
}
