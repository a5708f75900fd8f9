"""The names of people, organisations and places: two taggers' findings, and the places where a letter puts one."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from stylestudio.backends.runtime.catalogue import meter_model
from stylestudio.backends.runtime.hub import fetch
from stylestudio.core.errors import ModelUnavailable
from stylestudio.giveaways.habits.spelling import is_misspelt
from stylestudio.text.english.dictionary import commonness, is_ordinary, is_spelt_right
from stylestudio.text.english.entities import find_entities
from stylestudio.text.english.function_words import WORD, is_function_word
from stylestudio.text.spans import Span

if TYPE_CHECKING:
    from stylestudio.backends.scorers.names import Tagged, Tagger

TITLE = r"(?i:mrs?|ms|mx|miss|dr|prof|professor|sir|dame|rev|sgt|capt|lt)"

_KINDS = {"PER": "person", "ORG": "organisation", "LOC": "place"}
_NAME = r"[^\W\d_a-z][\w'’-]*"
_FULL = rf"{_NAME}(?:\.? {_NAME}){{0,3}}"
_INTRODUCED = re.compile(
    rf"(?:\b{TITLE}\.? |^(?i:to|from|cc|bcc|name|attn|signed): *"
    rf"|\b(?i:name is|name's|named|call me|known as):? )({_FULL})"
    rf"|^(?i:dear|hi|hello|hey),? ({_FULL})(?=[,!:]|$)|(?<![\w.])((?:[A-Z]\. ?){{1,3}}[A-Z][a-z][\w'’-]+)"
)
_CLOSING = re.compile(
    r"(?i)(?:[\w']+ ){0,3}[\w']+,|.*\b(?:regards|sincerely|faithfully|thanks|cheers|best|wishes)\W?"
)
_JOINT = re.compile(
    r"[ \t_]|\.? ?|-|['’]| (?:van|von|de|del|da|di|la|bin|al|der|den)(?: de[rn]?| la)? | [A-Z]\.? "
)
_OPENING = re.compile(r"(?:^|[.!?:|]\s|[\"“‘(])[\W\d]*$")
_NO_NAME = re.compile(
    rf"(?i){TITLE}|sir|madam|\w+day|(?:jan|febr)uary|(?:sept|nov|dec)ember|october|url|ssn|iban"
)
_SURNAME_FIRST = re.compile(rf"(?:^|\|)[\W\d]*{_NAME}(, ){_NAME}(?: [A-Z]\.?)?\W*?(?:$|(?=\|))")


@cache
def load_taggers() -> tuple[list["Tagger"], str | None]:
    from stylestudio.backends.scorers.names import load_tagger

    try:
        return [load_tagger(fetch(meter_model(role))) for role in ("cased_names", "uncased_names")], None
    except ModelUnavailable as error:
        return [], f"spaCy stands in for the models that find names, and misses far more of them. {error}"


def stand_in_notice() -> str | None:
    return load_taggers()[1]


def _by_spacy(entities: Sequence[Span]) -> list["Tagged"]:
    return [
        (start, end, {"PERSON": "PER", "ORG": "ORG"}.get(kind, "LOC"), 1.0) for start, end, kind in entities
    ]


def name_spans(lines: Sequence[str]) -> list[list[Span]]:
    """One tagger reads capitals. The other ignores them, for names typed without any, or shouted."""
    tags = [tagger.tag(lines) for tagger in load_taggers()[0]] or [list(map(_by_spacy, find_entities(lines)))]
    found = []
    for previous, line, *own in zip(["", *lines], lines, *tags, strict=False):
        words = dict(_tagged_words(line, own))
        signed = _CLOSING.fullmatch(previous.strip()) and re.fullmatch(rf"\W*{_FULL}\W*", line)
        places = (
            [(0, len(line))]
            if signed
            else [each.span(each.lastindex or 0) for each in _INTRODUCED.finditer(line)]
        )
        for start, end in places:
            run = [word for word in WORD.finditer(line, start, end) if not _NO_NAME.fullmatch(word[0])]
            titled = re.search(rf"\b{TITLE}\.? $", line[max(start - 12, 0) : start])
            if titled or any(
                word.span() in words or not is_ordinary(word[0]) for word in run if len(word[0]) > 1
            ):
                words |= {
                    word.span(): "person"
                    for word in run
                    if len(word[0]) == 1 or not is_function_word(word[0])
                }
        found.append(list(_joined(line, words)))
    return found


def _tagged_words(
    line: str, by_tagger: Sequence[Sequence["Tagged"]]
) -> Iterator[tuple[tuple[int, int], str]]:
    by_place = [{at: tag[2:] for tag in tags for at in range(*tag[:2])} for tags in by_tagger]
    for word in WORD.finditer(line):
        bare, before = re.sub("['’]s$", "", word[0]), line[max(word.start() - 8, 0) : word.start()]
        ends = word.start(), word.start() + len(bare) - 1
        votes = [[own[at] for at in ends if at in own] for own in by_place]
        ordinary, opens = is_ordinary(bare), _OPENING.search(before.rjust(min(word.start(), 9), "x"))
        # A dictionary word whose capital says nothing needs both taggers' word.
        combine = min if ordinary and opens else max
        chance = {
            kind: combine(max((each for said, each in own if said == kind), default=0) for own in votes)
            for kind in _KINDS
        }
        if _NO_NAME.fullmatch(bare) or (is_function_word(bare) and (bare.islower() or chance["PER"] < 0.95)):
            continue
        alone = opens and re.match(r"\W*(?:\||$)", line[word.end() : word.end() + 8])
        if chance["PER"] >= (0.1 if not ordinary else 0.8 if bare.islower() else 0.5):
            yield word.span(), "person"
        elif max(chance.values()) >= 0.5 and not (ordinary and (bare.islower() or alone)):
            yield word.span(), _KINDS[max(chance, key=chance.__getitem__)]
        elif (
            bare.istitle()
            and not ordinary
            and not (is_spelt_right(bare) and commonness(bare) >= 3)
            and not (opens and is_misspelt(bare.lower()))
        ):
            yield word.span(), "name"


def _joined(line: str, words: dict[tuple[int, int], str]) -> Iterator[Span]:
    """A run of words is one name, and a person's if any of them is."""
    run: Span | None = None
    commas = {match.start(1) for match in _SURNAME_FIRST.finditer(line)}
    for (start, end), kind in sorted(words.items()):
        end -= 2 * bool(re.search("['’]s$", line[start:end]))
        gap = line[run.end : start] if run else ""
        initial = run and (run.end < 2 or not line[run.end - 2].isalpha())
        if run and (run.end in commas or (_JOINT.fullmatch(gap) and (gap[:1] != "." or initial))):
            kinds = (run.kind, kind)
            run = Span(
                run.start, end, "person" if "person" in kinds else kind if run.kind == "name" else run.kind
            )
            continue
        if run and run.end - run.start > 1:
            yield run
        run = Span(start, end, kind)
    if run and run.end - run.start > 1:
        yield run
