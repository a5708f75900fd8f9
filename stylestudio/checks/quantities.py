"""The amounts that a text states, as values with their units, whether in figures or in words."""

import re
from calendar import month_name
from collections import Counter
from decimal import Decimal
from typing import NamedTuple

from text_to_num import alpha2digit

from stylestudio.text.english.function_words import is_function_word
from stylestudio.text.facts import NUMBER

# The spellings on a line are one unit. "Pounds" is on two.
_UNIT_LINES = """
% percent percentage pct
$ dollar buck usd
€ euro eur
£ pound quid gbp sterling
¥ yen yuan
₹ rupee
cent ¢
pence penny
lb pound
oz ounce
kg kilo kilogram kilogramme
g gram gramme
mg milligram
ton tonne
km kilometre kilometer
metre meter
cm centimetre centimeter
mm millimetre millimeter
mile mi mph
foot feet ft
inch inche
yard yd
litre liter
ml millilitre milliliter
gallon
acre
hectare
celsius °c
fahrenheit °f
kb kilobyte
mb megabyte
gb gigabyte gig
tb terabyte
second sec
minute min
hour hr h
day
week wk
month
year yr
decade
century centurie
"""
_UNITS: dict[str, frozenset[str]] = {}
for _line in filter(None, map(str.split, _UNIT_LINES.split("\n"))):
    _UNITS |= {name: _UNITS.get(name, frozenset()) | {_line[0]} for name in _line}

_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "k": 10**3, "million": 10**6, "mln": 10**6}
_SCALES |= {"billion": 10**9, "bn": 10**9, "bln": 10**9, "trillion": 10**12}
_SCALE = "|".join(_SCALES)
# These may go without loss ("one of them", "at first"), but one of them may not become another.
_LOOSE = {"one": "1", "once": "1", "single": "1", "first": "1", "second": "2", "twice": "2", "double": "2"}
_LOOSE |= {
    "both": "2",
    "couple": "2",
    "pair": "2",
    "triple": "3",
    "thrice": "3",
    "half": "0.5",
    "quarter": "0.25",
}
_SERIES = (
    {"first", "second"},
    {"once", "twice", "thrice"},
    {"half", "quarter", "double", "triple"},
    {"one", "both"},
)
_VAGUE = re.compile(r"\b(?:dozen|hundred|thousand|[mb]illion|trillion)s\b")
_LONE = re.compile(
    r"\b(?:ones?|first|second|o|oh|nought)\b(?![ -](?:hundred|thousand|[mb]illion|trillion|point|percent|dollar))"
)
_TENS = re.compile(r"ty[ -]\Z|(?:hundred|thousand|point) (?:and )?\Z")
_BOUNDS = {
    "at least": r"at least|not? (?:less|fewer) than|minimum of|≥|>=",
    "at most": r"at most|up to|not? more than|maximum of|as many as|≤|<=",
    "more than": r"(?:more|greater|higher|longer|older) than|over|above|in excess of|exceed\w*|upwards? of|>",
    "less than": r"(?:less|fewer|lower|shorter|younger) than|under|below|<",
    "about": r"about|around|roughly|approximately|approx\.|circa|almost|nearly|close to|an estimated|~|≈",
}
_BOUND = "|".join(_BOUNDS.values())
_BOUND_AFTER = {
    "+": "at least",
    " or more": "at least",
    " or less": "at most",
    " or fewer": "at most",
    " or so": "about",
}
_NUMERIC_DATE = re.compile(r"(?<![\w./-])(\d{4}|\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d?)(?![\w/-]|\.\d)")
_AMOUNT = re.compile(
    rf"(?:(?<![a-z])(?P<bound>{_BOUND}) ?(?:a )?)?(?P<currency>[$€£¥₹] ?)?"
    rf"(?P<figure>\d\d?/\d\d?(?:/\d{{2,4}})?(?!\d)|{NUMBER.pattern})"
    rf"(?P<scale>(?: ?(?:{_SCALE})\b)*)(?P<m>m\b)?"
    r"(?:st|nd|rd|th|'?s)?(?:[ -]?(?P<clock>[ap])\.?m\b)?"
    r"(?=[ -]?(?P<next>[%$€£¢]|°[cf]|[a-z]+)?(?: (?P<after>[a-z]+))?)"
)
_TOKEN = re.compile(r"[%$€£¥₹¢]|°[cf]|[a-z]+")


class Amount(NamedTuple):
    value: str
    units: frozenset[str]  # Any one of these; empty for a bare number.
    bound: str = ""  # One of `_BOUNDS`.
    counted: str = ""  # The word after it.


class Quantities(NamedTuple):
    amounts: list[Amount]
    loose: Counter[str]
    series: set[int]  # Of `_SERIES`, that its loose words are in.
    units: frozenset[str]  # Named anywhere, with a number or not.

    @property
    def values(self) -> Counter[str]:
        return Counter(amount.value for amount in self.amounts)


def with_dates_in_words(prose: str) -> str:
    """2024-03-04 becomes "March 4 2024". 03/04/2024 could be either of two days, so it stays one value."""

    def written(date: re.Match[str]) -> str:
        first, second, third = date[1], int(date[3]), date[4]
        if len(first) == 4:
            year, month, day = first, second, int(third)
        elif len(third) == 4 and max(int(first), second) > 12:
            year, month, day = third, min(int(first), second), max(int(first), second)
        else:
            return f"{first}/{date[3]}/{third}" if len(third) == 4 else date[0]
        return f"{month_name[month]} {day} {year}" if 1 <= month <= 12 and 1 <= day <= 31 else date[0]

    return _NUMERIC_DATE.sub(written, prose)


def quantities(prose: str) -> Quantities:
    text = re.sub(r"[ -]years?[ -]old", "", prose.lower().replace("per cent", "percent"))
    tokens = _TOKEN.findall(text)
    amounts = [Amount(vague, frozenset()) for vague in _VAGUE.findall(text)]
    amounts += map(_amount, _AMOUNT.finditer(_in_figures(_VAGUE.sub("many", text))))
    return Quantities(
        amounts,
        Counter(_LOOSE[token] for token in tokens if token in _LOOSE),
        {number for number, series in enumerate(_SERIES) if series.intersection(tokens)},
        frozenset().union(*map(_units_of, tokens), *(amount.units for amount in amounts)),
    )


def _in_figures(text: str) -> str:
    text = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", text)
    text = re.sub(rf"(\d) ({_SCALE})\b", r"\1\2", text)
    text = re.sub(r"\bhalf a (dozen|[mb]illion)\b", r"0.5\1", text)
    text = re.sub(r"\b(?:a|one) dozen\b", "12", text)
    text = _LONE.sub(
        lambda word: word[0] if _TENS.search(text, max(word.start() - 14, 0), word.start()) else "some", text
    )
    return alpha2digit(text, "en", 0)


def _amount(match: re.Match[str]) -> Amount:
    figure = match["figure"].replace(",", "").replace("−", "-")
    units = _units_of((match["currency"] or "").strip()) or _units_of(match["next"] or "")
    if not units and match["next"] not in ("and", "or", "to", "a", "per", "the", "in", "of", "last", "this"):
        units = _units_of(match["after"] or "")
    if match["clock"]:
        figure, units = figure.replace(".", ":"), frozenset({f"{match['clock']}m"})
    if time := re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)", figure):
        hour = int(time[1])
        figure = f"{hour % 12 or 12}:{time[2]}".removesuffix(":00")
        if not match["clock"] and (hour > 12 or time[1][0] == "0"):
            units = frozenset({"pm" if hour > 12 else "am"})
    if re.fullmatch(r"-?\d{0,20}\.?\d{1,8}", figure):
        value = Decimal(figure)
        for scale in re.findall(_SCALE, match["scale"])[:3]:
            value *= _SCALES[scale]
        if match["m"] and match["currency"]:
            value *= 10**6
        elif match["m"]:
            units = frozenset({"metre", "minute"})
        # A leading zero is part of a code, such as a phone number.
        figure = figure if re.match(r"0\d\d", figure) else f"{value.normalize():f}"
    counted = "" if units or is_function_word(match["next"] or "") else match["next"] or ""
    return Amount(figure, units, _bound_of(match), counted)


def _bound_of(match: re.Match[str]) -> str:
    if match["bound"]:
        return next(name for name, pattern in _BOUNDS.items() if re.fullmatch(pattern, match["bound"]))
    after = re.sub(r"^ [a-z]+(?= or )", "", match.string[match.end() : match.end() + 30])
    return next((name for words, name in _BOUND_AFTER.items() if after.startswith(words)), "")


def _units_of(word: str) -> frozenset[str]:
    return _UNITS.get(word) or _UNITS.get(word.removesuffix("s"), frozenset())
