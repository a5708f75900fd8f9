"""Street addresses. No library here reads those of many countries, so one is grown outwards from a sure sign of it."""

import re
from collections.abc import Iterator, Sequence

from stylestudio.giveaways.identity.figures import is_figure
from stylestudio.giveaways.identity.letters import Letters
from stylestudio.text.english.dictionary import is_ordinary
from stylestudio.text.english.function_words import is_function_word
from stylestudio.text.spans import Span

_STREETS = (
    "road|rd|street|str?|avenue|ave?|avda|lane|ln|drive|dr|boulevard|blvd|close|crescent|court|ct|terrace|place|pl"
    "|square|way|gardens|grove|row|mews|highway|hwy|parkway|circle|hill|walk|parade|quay|alley|trail|loop|pike"
)
_FOREIGN = (
    r"rue|rua|avenue|boulevard|via|viale|calle|carrer|avenida|ul|ulica|utca|u|út|útja|tér|krt|rkp|piazza|corso|strada|chemin|quai|põik"
    r"|cesta|\w+(?:stra(?:ss|ß)e|straat|str|gasse|weg|platz|allee|laan|vej|veien|vegen|vägen|gatan|gade|tie|katu)"
)
_UNITS = r"apt|apartment|suite|ste|flat|unit|p\.?[ ]?o\.?[ ]box|box|psc|postbox"
_SIGN = re.compile(
    rf"""\b\d{{1,5}}[a-zA-Z]?,?[ ](?:[A-Z][\w'’.-]*[ ]|\d+(?:st|nd|rd|th)[ ]){{1,4}}(?i:{_STREETS})\b
    | (?i:\b\d{{1,5}}[a-z]?[ ](?:(?!(?:the|a|per|on|of|in|to|miles?)[ ])[a-z]+[ ]){{1,2}}(?:road|street|avenue|lane)\b)
    | (?i:\b\d{{1,5}},?[ ](?:{_FOREIGN})\b | \b(?:{_FOREIGN})\.?[ ](?-i:[^\W\da-z][\w.]*[ ]){{0,4}}\d{{1,4}}\b)
    | \b(?i:{_UNITS})\.?[ ]\#?\d+[A-Za-z]?\b(?<!\b[Uu]nit[ ]\d)(?<!\b[Bb]ox[ ]\d)
    | \b[AFD]PO[ ]A[AEP]\b | \b[A-Z]{{1,2}}\d[A-Z\d]?[ ]\d[A-Z]{{2}}\b | \b[A-Z]\d[A-Z][ ]\d[A-Z]\d\b
    | (?<=,[ ])[A-Z]{{2}}[ ]\d{{5}}(?:-\d{{4}})?\b""",
    re.VERBOSE,
)
_PIECE = re.compile(r"[^\W_][^\s,.()<>;:!?\"]*")
_PARTICLES = re.compile(
    rf"(?i)de[ilnrs]?|della|d[aiuo]s?|l[ae]s?|v[ao]n|ten|nad|al|el|d['’]\w+|gate|{_STREETS}|{_FOREIGN}|{_UNITS}"
)
_SHORTENED = re.compile(rf"(?i)\w{{1,2}}|{_STREETS}|{_FOREIGN}|{_UNITS}")
_BETWEEN = re.compile(r"[ ,()]{1,3}|[,)]? ?\n[ >,?]{0,5}")
_CUE = re.compile(r"(?i)\b(?:address\w*|lives?|lived|living|located|resid\w+|corner of)\b")
_WEAK_CUE = re.compile(r"(?i)\b(?:moved|deliver\w*|sen[dt])\b|\b(?:at|on|to) $")
_CORNER = re.compile(r"(?i)\b(?:the )?(?:corner|junction|intersection) of $")
_DATED = re.compile(r"(?i)\w+day|(?:jan|febr)uary|march|april|ju(?:ne|ly)|august|\w+[mo]ber")
_LIST_NUMBER = re.compile(r"(?m)(?:^|(?<=^  )|(?<=^    ))\d+[.)] ")
_NUMBER = re.compile(r"\d+")
_ALSO_ENGLISH = re.compile(r"u|via|unit|sortie|auntie|tie|brigade|renegade")
_REACH = 16  # Words, each way.


# Two numbers before a street are a postcode and a house, and no phone.
NUMBERED_STREET = re.compile(
    rf"\d{{3,5}} \d{{1,4}} (?:[A-Z][a-z]+ [A-Z]|(?i:(?:\w+ ){{0,2}}(?:{_STREETS}|{_FOREIGN})\b))"
)


def _is_counted(number: re.Match[str]) -> bool:
    """Whether it is a figure, or a part of one such as 22.04 or 4 500 000."""
    text, (start, end) = number.string, number.span()
    goes_on = re.match(r"[.,:]\d| 000\b", text[end : end + 5])
    follows = re.search(r"\d[.,:]$", text[max(start - 2, 0) : start]) or number[0] == "000"
    return bool(goes_on or follows) or is_figure(text, start, end)


def _is_sure(sign: re.Match[str]) -> bool:
    """Not "a flat 10%", "via 3 routes" or "B12 5MG"."""
    numbers = list(_NUMBER.finditer(sign.string, *sign.span()))
    if numbers and _is_counted(numbers[-1]):
        return False
    words = sign[0].split()
    return not (len(words) == 2 and any(map(_ALSO_ENGLISH.fullmatch, words)))


class Addresses:
    def __init__(self, text: str, names: Sequence[Span]) -> None:
        """`names` are what the taggers found."""
        self._letters = Letters(text)
        self._text = self._letters.text
        self._pieces = list(_PIECE.finditer(self._text))
        signs = filter(_is_sure, _SIGN.finditer(self._text))
        self._signs = {at for match in signs for at in range(*match.span())}
        kinds = {at: span.kind for span in names for at in range(span.start, span.end)}
        self._kinds = {at: kinds[place] for at, place in enumerate(self._letters.places) if place in kinds}

    def __iter__(self) -> Iterator[Span]:
        text, pieces, done = self._text, self._pieces, 0
        for index, piece in enumerate(pieces):
            if index >= done and (piece.start() in self._signs or self._is_house_number(index)):
                first, last = self._grown(index, -1), self._grown(index, 1)
                # A person on the line before is the addressee, though a street may well bear a person's name.
                start = max(pieces[first].start(), text.rfind("\n", pieces[first].start(), piece.start()) + 1)
                if corner := _CORNER.search(text, max(start - 24, 0), start):
                    start, last = corner.start(), self._grown(last, 1, crossing=True)
                done = last + 1
                yield self._letters.in_original(Span(start, pieces[last].end(), "address"))

    def _is_house_number(self, index: int) -> bool:
        """Beside a name, with a second sign: another number, a word such as "lives", or a line to itself."""
        text, pieces, number = self._text, self._pieces, self._pieces[index]
        if not re.fullmatch(r"\d{1,5}[A-Za-z]?", number[0]) or re.fullmatch(r"19\d\d|20[0-3]\d", number[0]):
            return False
        if _LIST_NUMBER.match(text, number.start()) or _is_counted(number):
            return False
        first, last = self._grown(index, -1), self._grown(index, 1)
        beside = [at for at in (index - 1, index + 1) if first <= at <= last and not pieces[at][0].isdigit()]
        placed = any(self._kinds.get(pieces[at].start()) == "place" for at in beside)
        if not placed and all(is_ordinary(pieces[at][0]) and pieces[at][0].islower() for at in beside):
            return False
        start, end = pieces[first].start(), pieces[last].end()
        counted = re.match(r" ([a-z]+)", text[end : end + 20])  # As in "at Heathrow 5 times".
        if (
            counted
            and last == index
            and not (is_function_word(counted[1]) or _PARTICLES.fullmatch(counted[1]))
        ):
            return False
        named = placed or any(
            pieces[at].start() in self._kinds or not is_ordinary(pieces[at][0]) for at in beside
        )
        alone = "\n" in text[start:end] or (text[start - 1 : start] + text[end : end + 1]).strip("\n") == ""
        numbers = sum(each[0].isdigit() for each in pieces[first : last + 1])
        before = text[max(start - 40, 0) : start]
        # "Ward 7" and "Tramadol 50" have the shape of a street and its number.
        is_label = first + 1 == index == last and not (placed and alone)
        hinted = not is_label and (alone or _WEAK_CUE.search(before))
        return named and bool(
            numbers > 1 or hinted or _CUE.search(before) or (placed and len(number[0]) == 5)
        )

    def _belongs(self, piece: re.Match[str]) -> bool:
        word = piece[0]
        if word[0].isdigit() and is_figure(self._text, *piece.span()):
            return False
        if piece.start() in self._signs or word[0].isdigit() or re.fullmatch("[A-Z]{2}", word):
            return True
        if is_function_word(word) or _DATED.fullmatch(word):
            return False
        return not word[0].islower() or piece.start() in self._kinds or not is_ordinary(word)

    def _grown(self, index: int, step: int, *, crossing: bool = False) -> int:
        """The farthest piece that still reads as part of the address. Two streets may cross at an "and"."""
        pieces, kept, at = self._pieces, index, index
        while 0 <= at + step < len(pieces) and abs(at - index) < _REACH:
            before, after, piece = pieces[min(at, at + step)], pieces[max(at, at + step)], pieces[at + step]
            gap, word = self._text[before.end() : after.start()], piece[0]
            goes_on = after[0].isdigit() or after[0].islower() or not is_ordinary(after[0]) or gap[1:2] != " "
            if gap.startswith(".") and _SHORTENED.fullmatch(before[0]) and goes_on:
                gap = gap[1:] or " "
            if not _BETWEEN.fullmatch(gap) and not {before.end(), after.start()} <= self._signs:
                break
            # "Visit" in "Visit 12 Larch Road" has its capital for another reason.
            begun = after[0][0].isdigit() or after.start() in self._signs
            opens = step < 0 and begun and word.isalpha() and piece.start() not in self._kinds
            at += step
            if self._belongs(piece) and not (
                opens and is_ordinary(word) and piece.start() not in self._signs
            ):
                kept = at
            elif word == "and" and (crossing or (step < 0 and not after[0].isdigit() and self._is_cued(at))):
                continue
            elif not _PARTICLES.fullmatch(word) and (len(word) > 3 or is_function_word(word)):
                break
        return kept

    def _is_cued(self, index: int) -> bool:
        start = self._pieces[index].start()
        return bool(re.search(r"(?i)\b(?:address|corner of|at)\b", self._text[max(start - 60, 0) : start]))
