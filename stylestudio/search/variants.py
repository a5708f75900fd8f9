"""Other words for the same thing, from models/guided/variants.txt, wherever the grammar lets them fit."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from stylestudio.paths import shipped
from stylestudio.search.edits import GRAMMAR, TYPING, WORDING, Check, Edit
from stylestudio.text.editing import Change, cased_like, masked
from stylestudio.text.fact_spans import fact_spans
from stylestudio.text.function_words import plain
from stylestudio.text.lexicon import article_before, content_words, inflected
from stylestudio.text.parsing import end_of, parse

if TYPE_CHECKING:
    from spacy.tokens import Span, Token


class _Variant(NamedTuple):
    section: str
    words: str
    theirs_only: bool


def _deps(token: "Token") -> set[str]:
    return {child.dep_ for child in token.children}


def _after(span: "Span") -> "Token":
    return span.doc[min(span.end, len(span.doc) - 1)]


def _before(span: "Span") -> str:
    return span.doc[span.start - 1].lower_ if span.start and not span[0].is_sent_start else ""


def _opens(span: "Span") -> bool:
    """The parser also starts sentences where there is no mark."""
    return not span.start or bool(
        re.search(r"[.!?\n]\s*\Z", span.doc[max(span.start - 2, 0) : span.start].text)
    )


def _grades(span: "Span", tags: tuple[str, ...]) -> bool:
    graded = _after(span)
    plain_place = _before(span) not in (
        "the",
        "a",
        "an",
        "not",
        "n't",
        "so",
        "too",
        "very",
        "how",
        "as",
        "this",
    )
    # "Very much" and "quite a few" are set phrases, and "a lot" cannot stand before a noun's adjective.
    free = (
        graded.lower_ not in ("much", "few", "many", "well", "first", "same", "own") and graded.dep_ != "amod"
    )
    return graded.tag_ in tags and span[-1].head == graded and plain_place and free


def _counts_things(span: "Span") -> bool:
    noun = span[-1].head if span[-1].lower_ != "of" else next(span[-1].rights, span[-1])
    leads = span[-1].lower_ == "of" or (span[0].dep_ in ("amod", "det") and noun.left_edge == span[0])
    free = _before(span) not in ("as", "so", "too", "how", "not", "and") and not _deps(span[0]) - {"prep"}
    return leads and free and (noun.tag_ == "NNS" or (span[0].lower_ == "another" and _after(span) == noun))


def _is_plain_modal(span: "Span") -> bool:
    states = _before(span) not in ("", "and", "or") and "?" not in span.sent.text
    return span[0].dep_ == "aux" and _after(span).tag_ == "VB" and states


def _has_kind_of_object(preposition: "Token") -> bool:
    """ "Within a week" is not "in a week", "through the door" no means, and "in fact" no place."""
    noun = next((child for child in preposition.rights if child.dep_ == "pobj"), preposition)
    if preposition.lower_ == "within":
        return (
            noun.tag_.startswith("NN")
            and not fact_spans(noun.lower_)
            and "nummod" not in _deps(noun)
            and noun.lower_ not in ("reach", "range", "distance", "limits")
        )
    if preposition.lower_ == "through":
        return noun.lemma_ in _MEANS and preposition.head.lemma_ not in (
            "go",
            "come",
            "get",
            "look",
            "run",
            "work",
        )
    return (
        noun.lemma_ in _CONTAINERS
        and "det" in _deps(noun)
        and preposition.head.lemma_ not in ("interest", "believe", "result", "participate", "involve")
    )


_MEANS = {
    "use",
    "method",
    "process",
    "program",
    "analysis",
    "research",
    "technology",
    "education",
    "media",
    "interview",
}
_CONTAINERS = {
    "community",
    "society",
    "group",
    "system",
    "organization",
    "company",
    "field",
    "text",
    "story",
    "novel",
    "industry",
    "region",
    "area",
    "family",
    "culture",
    "country",
    "team",
    "market",
    "sector",
    "department",
}
_SPOKEN_OF = {
    "information",
    "question",
    "concern",
    "idea",
    "discussion",
    "detail",
    "decision",
    "opinion",
    "claim",
}
_RESTING = {
    "depend",
    "rely",
    "base",
    "focus",
    "reflect",
    "insist",
    "build",
    "draw",
    "impact",
    "effect",
    "agree",
}
_FITS: dict[str, Callable[["Span"], bool]] = {
    "anywhere": lambda _: True,
    "before-verb": lambda span: (
        _after(span).tag_ == "VB"
        and span[0].pos_ in ("VERB", "AUX")
        and _before(span) not in ("not", "n't", "to")
    ),
    "modal": _is_plain_modal,
    "conjunction": lambda span: (
        span[-1].dep_ == "mark"
        and span[-1].head.dep_ == "advcl"
        and bool({"nsubj", "nsubjpass"} & _deps(span[-1].head))
        and _before(span)
        not in ("just", "only", "is", "'s", "was", "not", "as", "even", "simply", "mainly", "partly")
    ),
    "preposition": lambda span: (
        span[0].dep_ == "prep" and _before(span) not in ("is", "are", "was", "were", "be", "once")
    ),
    "before-noun": lambda span: (
        span[0].dep_ in ("det", "prep") and _after(span).tag_ in ("NN", "NNS", "JJ", "DT")
    ),
    "place": lambda span: span[0].dep_ == "prep" and _has_kind_of_object(span[0]),
    "will": lambda span: _is_plain_modal(span) and _before(span) == "we",
    "will-alone": lambda span: (
        _is_plain_modal(span)
        and span[0].nbor(-1).dep_.startswith("nsubj")
        and (span[0].nbor(-1).tag_ == "NN" or _before(span) in ("it", "this", "he", "she"))
    ),
    "about": lambda span: (
        span[0].dep_ == "prep" and span[0].head.lemma_ in _SPOKEN_OF and not _after(span).like_num
    ),
    "event": lambda span: (
        span[0].dep_ == "prep"
        and _after(span).lower_ in ("the", "this", "his", "her", "their")
        and not _deps(span[0]) - {"pobj"}
    ),
    "rests-on": lambda span: (
        span[0].dep_ == "prep" and _before(span) == span[0].head.lower_ and span[0].head.lemma_ in _RESTING
    ),
    "can": lambda span: (
        _is_plain_modal(span)
        and span[0].head.lemma_ not in ("be", "seem", "lead", "cause")
        and _before(span) in ("we", "they", "you", "people", "students")
    ),
    "must": lambda span: (
        _is_plain_modal(span)
        and span[0].head.lemma_ not in ("be", "have")
        and _before(span) in ("we", "they", "you", "i")
    ),
    "example": lambda span: span[-1].dep_ == "prep" and span[-1].head.tag_ == "NNS",
    "before-number": lambda span: _after(span).like_num and span[-1].dep_ in ("advmod", "quantmod"),
    "degree": lambda span: _grades(span, ("JJ", "RB")),
    "comparative": lambda span: _grades(span, ("JJR", "RBR")),
    "many": _counts_things,
    "opener": lambda span: _opens(span) and len(span.sent) > len(span) + 3 and "?" not in span.sent.text,
    "pointer": lambda span: (
        _opens(span) and span[0].dep_ in ("nsubj", "nsubjpass") and _after(span).pos_ in ("VERB", "AUX")
    ),
    "asking": lambda span: (
        span[0].dep_ == "mark"
        and span[0].head.dep_ == "ccomp"
        and span[0].nbor(-1).lemma_ in ("ask", "know", "wonder", "determine", "see", "decide", "check")
        and _after(span).lower_ != "or"
    ),
    "aside": lambda span: _before(span) == "," == _after(span).text,
    "adverb": lambda span: (
        span[0].dep_ == "advmod"
        and span[0].head.pos_ in ("VERB", "AUX")
        and not _deps(span[0])
        and _before(span) not in ("", "not", "n't", "more", "most", "very", "so", "too", "as", "how")
    ),
    "verb-with-object": lambda span: (
        "dobj" in (deps := _deps(span[0])) and not deps & {"dative", "ccomp", "xcomp", "oprd", "prep", "prt"}
    ),
    "verb-with-clause": lambda span: (
        any(each.dep_ == "ccomp" for each in span[0].rights) and not _deps(span[0]) & {"dobj", "prt", "prep"}
    ),
    "verb-alone": lambda span: not _deps(span[0]) & {"dobj", "ccomp", "oprd", "prt", "auxpass", "acomp"},
    "adjective": lambda span: span[0].tag_ == "JJ" and not _deps(span[0]) & {"prep", "xcomp", "ccomp"},
    "noun": lambda span: span[0].dep_ != "compound" and not _deps(span[0]) & {"compound"},
}
_DOUBTFUL = ("before-noun", "event", "must", "can", "place")
_INFLECTED = {"verb": "VERB", "adjective": "ADJ", "noun": "NOUN"}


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
                table[old.lstrip("<!").lower()] += (
                    _Variant(section, new.lstrip(">!"), new[0] == "!")
                    for new in group
                    if new != old and new[0] != "<"
                )
    return dict(table)


@cache
def alternatives_of(word: str) -> frozenset[str]:
    """The words of everything that it may replace or be replaced by."""
    found: set[str] = set()
    for old, variants in _table().items():
        for words in (set(f"{old} {new.words}".replace(",", "").lower().split()) for new in variants):
            found |= words if word in words else set()
    return frozenset(found)


class Variants:
    def __init__(self, examples: str = "") -> None:
        """Slang, abbreviations and regional spellings are written only if `examples` has them."""
        self._uses = cache(
            lambda words: bool(re.search(rf"(?<!\S){re.escape(words)}(?![\w/-])", examples, re.I))
        )

    def __call__(self, text: str) -> Iterator[Edit]:
        for span, variant in [*_phrases(text), *_single_words(text)]:
            part = _INFLECTED.get(variant.section.partition("-")[0])
            if variant.theirs_only and not self._uses(variant.words):
                continue
            if not _FITS[variant.section](span) or (part == "VERB" and span[0].dep_ in ("amod", "compound")):
                continue
            head, space, rest = variant.words.partition(" ")
            if form := (inflected(head, span[0].tag_) if part else head):
                new = _cased(text, span, form + space + rest)
                changes = (*article_before(text, span[0], new), Change(span.start_char, span.end_char, new))
                cost = WORDING if part else TYPING if variant.theirs_only else GRAMMAR
                yield Edit(changes, cost, Check.FIT if part or variant.section in _DOUBTFUL else Check.NONE)


def _phrases(text: str) -> Iterator[tuple["Span", _Variant]]:
    document, visible = parse(text), masked(text)
    for first in document:
        for last in document[first.i : first.i + 6]:
            old = visible[first.idx : end_of(last)]
            joined = re.search(
                r"[\w'’/-]", visible[max(first.idx - 1, 0) : first.idx] + visible[end_of(last) :][:1]
            )
            named = (old[1:] != old[1:].lower() and " I " not in old) or (
                old[0].isupper() and not first.is_sent_start and old[:2] != "I "
            )
            for variant in () if joined or named else _table().get(plain(old), ()):
                if variant.section.partition("-")[0] not in _INFLECTED:
                    yield document[first.i : last.i + 1], variant


def _single_words(text: str) -> Iterator[tuple["Span", _Variant]]:
    for token, (lemma, _) in content_words(text, common=True):
        if token.text.islower() or token.is_sent_start:
            for variant in _table().get(lemma, ()):
                if _INFLECTED.get(variant.section.partition("-")[0]) == token.pos_:
                    yield token.doc[token.i : token.i + 1], variant


def _cased(text: str, span: "Span", words: str) -> str:
    old = text[span.start_char : span.end_char]
    return words if old[:2] == "I " and not span[0].is_sent_start else cased_like(old, words)
