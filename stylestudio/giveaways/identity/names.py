"""The names of people, organisations and places: two taggers' findings, and the places where a letter puts one."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from statistics import mean
from typing import TYPE_CHECKING

from stylestudio.backends.runtime.catalogue import meter_model
from stylestudio.backends.runtime.hub import fetch
from stylestudio.core.errors import ModelUnavailable
from stylestudio.giveaways.identity.letters import Letters
from stylestudio.text.english.dictionary import commonness, is_ordinary, is_spelt_right
from stylestudio.text.english.entities import find_entities
from stylestudio.text.english.function_words import WORD, is_function_word
from stylestudio.text.spans import Span

if TYPE_CHECKING:
    from stylestudio.backends.scorers.names import Tagged, Tagger

TITLE = r"(?i:mrs?|ms|mx|miss|dr|prof|professor|sir|dame|rev|sgt|capt|lt)"
PARTICLE = r"(?:van|von|de[lnr]?|della|d[aiou]s?|l[ae]|te[nr]|zu|bint?|ibn|al|el)"

_KINDS = {"PER": "person", "ORG": "organisation", "LOC": "place"}
_NAME = r"[^\W\d_a-z][\w'’-]*"
_PARTICLES = rf"(?:{PARTICLE}[ -]){{0,3}}"
_FULL = rf"{_PARTICLES}{_NAME}(?:\.? {_PARTICLES}{_NAME}){{0,3}}"
_INTRODUCED = re.compile(
    rf"(?:^(?i:to|from|cc|bcc|name|attn|signed): *|\b(?i:name is|name's|named|call me|known as):? )({_FULL})"
    rf"|(?<![\w.])((?:[A-Z]\. ?){{1,3}}{_PARTICLES}[A-Z][a-z][\w'’-]+)"
)
_TITLED = re.compile(rf"\b{TITLE}\.? ({_FULL})")
_FAREWELL = (
    r"(?i:(?:(?:with|many|kind|kindest|best|warm|warmest|all the|yours|much) ){0,2}(?:regards|sincerely|faithfully"
    r"|thanks|thank you|cheers|best|wishes|love|yours|truly|respectfully|take care|ta|thx)(?: again| in advance)?)"
)
_SIGNATURE = rf"(?P<name>{_FULL})(?: x+)?\W*$"
_ADDRESSED = re.compile(rf"^(?i:dear|hi|hello|hey|hiya),? (?P<name>{_FULL})(?=[,!:]|$)")
_SIGNED = re.compile(rf"(?:^\W*|[.!?] ){_FAREWELL}(?<!(?i:best|love)(?= \w))[,!.]?[ ,–—-]+{_SIGNATURE}")
_SIGNED_BELOW = re.compile(rf"^\W*{_SIGNATURE}")
_SURE_CLOSING = re.compile(rf"\W*{_FAREWELL}\W?")
_CLOSING = re.compile(
    r"(?i)(?:[\w']+ ){0,3}[\w']+,|.*\b(?:regards|sincerely|faithfully|thanks|cheers|best|wishes)\W?"
)
_JOINT = re.compile(rf"[ \t_]|\.? ?|-|['’]|\.? (?:{PARTICLE}[ -]){{1,3}}| [A-Z]\.? ")
# A lone "van" before a name may be the one that they drove.
_LEADING_PARTICLES = re.compile(rf"(?<![\w'’])(?!(?:van|den|bin|do|dos|ten) $)(?:{PARTICLE}[ -]){{1,3}}$")
_ALSO_NAMES = ("Will", "May")  # Of the function words.
# Taggers take these for names, since they stand where names do.
_FOR_PEOPLE = re.compile(
    r"(?i)(?:m[aou]m(?:my|ma)?|dad(?:dy)?|nan(?:na|ny)?|gran(?:ny|dad|d[mp]a)?|hubby|wifey|missus|bro|sis|hun|hon|babe"
    r"|mate|pal|marra|gaffer|guv|boss|bairn|lad|lass(?:ie)?|guys|folk|friend|colleague|team|staff|management|manager"
    r"|editor|reader|customer|employee|worker|resident|citizen|member|anon|anonymous|whistleblower|concerned|world)s?"
)
# Dialect's own function words, which often open a sentence.
_DIALECT = re.compile(
    r"(?i)summat|[ns]?owt|youse?|y['’]all|ye|tha|thee|aye|nae|och|ta|howay|innit|imma|(?:a?ha){2,}"
)
# Every workplace has these, so they point to none.
_DEPARTMENTS = re.compile(
    r"HR|IT|QA|QC|PR|HQ|PPE|ICU|ITU|ER|GP|HSE?Q|EHS|C[EFOTI]O|[SE]?VP|MD|PA|OH|CCTV|KPI|SOP|NDA|PIN|ID|GPS|VAT|CV"
)
_DESCRIBING = re.compile(
    r"(?i)\b(?:an?|so|too|very|right|dead|proper|bit|quite|really|pretty|being|(?:s?he|i|you|we|they)"
    r"(?:['’](?:s|m|re)| (?:is|was|am|are|were|got|gets?)))(?: always| all| just)? $"
)
_OPENING = re.compile(r"(?:^|[.!?:|]\s|[\"“‘(])[\W\d]*$")
_NO_NAME = re.compile(
    rf"(?i){TITLE}|madam|(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day|(?:jan|febr)uary"
    r"|(?:sept|nov|dec)ember|october|url|ssn|iban"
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
    letters = list(map(Letters, lines))
    lines = [each.text for each in letters]
    tags = [tagger.tag(lines) for tagger in load_taggers()[0]] or [list(map(_by_spacy, find_entities(lines)))]
    found = []
    for previous, each, *own in zip(["", *lines], letters, *tags, strict=False):
        words = _tagged_words(each.text, own)
        for start, end, is_sure in _name_places(previous.strip(), each.text):
            run = [word for word in WORD.finditer(each.text, start, end) if _may_be_name(word[0])]
            longer = [word for word in run if len(word[0]) > 1]
            if longer and (
                is_sure or any(word.span() in words or not is_ordinary(word[0]) for word in longer)
            ):
                words |= {word.span(): "person" for word in run}
        found.append([each.in_original(span) for span in _joined(each.text, words)])
    return found


def _name_places(previous: str, line: str) -> Iterator[tuple[int, int, bool]]:
    """Where a letter puts a name, and whether even an ordinary word such as "Will" is one there."""
    yield from ((*each.span(1), True) for each in _TITLED.finditer(line))
    yield from ((*each.span(each.lastindex or 0), False) for each in _INTRODUCED.finditer(line))
    for found in filter(None, (_ADDRESSED.search(line), _SIGNED.search(line))):
        yield *found.span("name"), _is_one_name(found["name"])
    if _CLOSING.fullmatch(previous) and (below := _SIGNED_BELOW.search(line)):
        is_sentence = previous.endswith((".", "!")) and line.endswith(
            (".", "!", "?")
        )  # "Thank you. Goodbye."
        is_sure = _SURE_CLOSING.fullmatch(previous) and _is_one_name(below["name"]) and not is_sentence
        yield *below.span("name"), bool(is_sure)


def _is_one_name(signature: str) -> bool:
    """A first name, perhaps with an initial. "Night Shift" is none."""
    first, *others = signature.split()
    return first.istitle() and all(len(word.rstrip(".")) == 1 for word in others)


def _may_be_name(word: str) -> bool:
    if any(pattern.fullmatch(word) for pattern in (_NO_NAME, _FOR_PEOPLE, _DEPARTMENTS)):
        return False
    return len(word) == 1 or word in _ALSO_NAMES or not is_function_word(word)


class _Word:
    """A word of a line, with what each tagger makes of it."""

    def __init__(self, match: re.Match[str], by_place: Sequence[dict[int, tuple[str, float]]]) -> None:
        line, start = match.string, match.start()
        self.span, self.bare = match.span(), re.sub("['’]s$", "", match[0])
        self.ordinary = is_ordinary(self.bare)
        self.opens = bool(_OPENING.search(line[max(start - 8, 0) : start].rjust(min(start, 9), "x")))
        self._line = line
        self._votes = [
            [own[at] for at in (start, start + len(self.bare) - 1) if at in own] for own in by_place
        ]

    def chances(self, *kinds: str) -> list[float]:
        """One for each tagger, with the one that ignores capitals last."""
        return [max((chance for kind, chance in own if kind in kinds), default=0) for own in self._votes]

    def is_person(self) -> bool:
        """On its own showing, whatever stands beside it."""
        chances = self.chances("PER")
        if is_function_word(self.bare) and (self.opens or self.bare not in _ALSO_NAMES):
            return not self.bare.islower() and (min if self.opens else max)(chances) >= 0.95
        if self.bare.islower():
            described = _DESCRIBING.search(self._line, max(self.span[0] - 24, 0), self.span[0])
            least = 0.97 if self.ordinary else 0.8 if is_spelt_right(self.bare.title()) else 0.95
            return chances[-1] >= least and not described and not re.fullmatch(PARTICLE, self.bare)
        if self.opens and self.ordinary:
            return min(chances) >= 0.5
        # Its capital says nothing, so it may be dialect or a slip.
        if (self.opens and not is_spelt_right(self.bare)) or self.bare.isupper():
            named = self.chances(*_KINDS)
            agreed = min(named) >= 0.3 and mean(named) >= 0.65 and max(chances) >= 0.4
            return agreed or chances[-1] >= 0.95
        return max(chances) >= (0.5 if self.ordinary else 0.1)

    def joins(self, other: "_Word") -> bool:
        """Whether it is the rest of a name that the word beside it is part of."""
        first, second = sorted((self.span, other.span))
        cased_alike = self.bare.islower() == other.bare.islower()
        leads = self.span == first and re.fullmatch(PARTICLE, self.bare)
        if self._line[first[1] : second[0]] not in (" ", "-") or not (cased_alike or leads):
            return False
        chance = max(self.chances("PER"))
        if is_function_word(self.bare) or (self.opens and self.ordinary and not self.bare.islower()):
            return self.bare in _ALSO_NAMES and min(self.chances("PER")) >= 0.5
        if other.is_person():
            return chance >= (0.8 if self.ordinary else 0.1)
        return not (self.ordinary or other.ordinary) and min(chance, max(other.chances("PER"))) >= 0.8

    def other_kind(self) -> str | None:
        combine = min if self.ordinary and self.opens else max
        chance = {kind: combine(self.chances(kind)) for kind in ("ORG", "LOC")}
        alone = self.opens and re.match(r"\W*(?:\||$)", self._line[self.span[1] : self.span[1] + 8])
        if is_function_word(self.bare):
            return None
        least = 0.95 if self.bare.islower() and not is_spelt_right(self.bare.title()) else 0.5
        if max(chance.values()) >= least and not (self.ordinary and (self.bare.islower() or alone)):
            return _KINDS[max(chance, key=chance.__getitem__)]
        is_known = self.ordinary or (is_spelt_right(self.bare) and commonness(self.bare) >= 3)
        return "name" if self.bare.istitle() and not is_known and (alone or not self.opens) else None


def _tagged_words(line: str, by_tagger: Sequence[Sequence["Tagged"]]) -> dict[tuple[int, int], str]:
    by_place = [{at: (tag[2], tag[3]) for tag in tags for at in range(tag[0], tag[1])} for tags in by_tagger]
    words = [word for match in WORD.finditer(line) if not _is_no_name(word := _Word(match, by_place))]
    kinds = {}
    for index, word in enumerate(words):
        beside = (other for other in words[max(index - 1, 0) : index + 2] if other is not word)
        if word.is_person() or any(map(word.joins, beside)):
            kinds[word.span] = "person"
        elif kind := word.other_kind():
            kinds[word.span] = kind
    return kinds


def _is_no_name(word: _Word) -> bool:
    if _NO_NAME.fullmatch(word.bare) or _DEPARTMENTS.fullmatch(word.bare):
        return True
    if not (word.opens or word.bare.islower()):
        return False
    is_listed = _FOR_PEOPLE.fullmatch(word.bare) or _DIALECT.fullmatch(word.bare)
    return bool(is_listed) or _has_swapped_letters(word.bare.lower())


def _has_swapped_letters(word: str) -> bool:
    """As "thier" has, which both taggers take for a name."""
    swapped = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(min(len(word), 20) - 1))
    is_candidate = len(word) > 3 and not is_spelt_right(word.title())
    return is_candidate and any(commonness(each) >= 4.5 and is_ordinary(each) for each in swapped)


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
        particles = _LEADING_PARTICLES.search(line, max(start - 16, run.end if run else 0), start)
        run = Span(particles.start() if particles and kind == "person" else start, end, kind)
    if run and run.end - run.start > 1:
        yield run
