"""Telling a figure, such as a dose, a sum, a clause or a version, from a number that identifies someone."""

import re

YEAR = r"(?:1[89]|20)\d\d"

STANDARDS = r"ISO|IEC|IEEE|EN|BS|DIN|ASTM|RFC|CVE|KB|ISBN|ISSN|DOI"

_CURRENCY = r"[$€£¥₹]|\b(?:USD|EUR|GBP|CHF|AUD|CAD|NZD|JPY|CNY|INR|SEK|NOK|DKK|PLN|CZK|ZAR|Rs|kr)"
_UNITS = (
    r"[mµμnk]?g|mcg|[mcd]l|iu|mmol|units?|doses?|tablets?|[mck]m|[kmg]wh?|[kmgt]b|[kmg]hz|rpm|psi|ppm|mph|lbs?|oz|ft"
    r"|(?:milli|micro|kilo|centi)?(?:gram|lit(?:re|er)|met(?:re|er))s?|tons?|tonnes?|gallons?|barrels?|miles?|feet"
    r"|acres?|hectares?|degrees?|bytes|hrs?|hours?|mins?|minutes?|seconds?|days?|weeks?|months?|years?|times"
    r"|dollars?|pounds?|euros?|yen|rupees?|francs?|kron[eo]r|quid|per ?cent|thousand|[mb]illion"
    r"|people|items|copies|shares|votes|cases|words|pages|rows|records|users|visitors|patients|customers"
)
_MEASURED = re.compile(rf"(?i)[ \xa0-]?(?:(?:{_UNITS})\b(?!:)|[%‰°]|(?:{_CURRENCY})(?!\w| ?\d))")
_PARTS = (
    r"clause|section|subsection|paragraph|para|article|art|rule|regulation|chapter|schedule|annex|appendix|step"
    r"|table|figure|fig|page|pp|version|ver|v|release|build|revision|rev|firmware|kernel|patch"
)
_REFERRED = re.compile(
    rf"(?i)(?:(?:\b(?:{_PARTS})s?\.?|§)(?: number| no\.?| is| was)?:? ?(?:[\d.]+(?:,| and| or| to) ){{0,3}}"
    rf"|\b(?-i:{STANDARDS})[ :-]{{0,2}}|(?:{_CURRENCY})\.?[ \xa0]?)$"
)
_ROUGHLY = re.compile(
    r"(?i)(?:\b(?:about|around|roughly|nearly|almost|approximately|than|cost|costs|worth|paid|owed?|spent|totall?(?:ed)?"
    r"|(?:total|sum|amount|population|budget|balance|revenue|loss|profit|turnover|fine)(?: of| is| was|:)) |[=~≈] ?)$"
)
_ROUND = re.compile(r"[1-9]\d{0,2}(?:[ .]\d{3})+[ .]000|[1-9]\d{0,3}00000")
_CLOCK = r"(?:[01]?\d|2[0-4])[.:]?[0-5][05]"
_SHAPE = re.compile(
    rf"""{YEAR}(?:[/-]\d\d)?(?:\W+{YEAR}(?:[/-]\d\d)?)*  # years
    | {YEAR}(?:0[1-9]|1[0-2])[0-3]\d | \d\d?[ ]\d\d?[ ]{YEAR} | {YEAR}[ ]\d\d[ ]\d\d  # a date without its marks
    | {YEAR}/\d{{1,4}} | 1/\d+0 | [1-9]\d{{6,7}}  # a law, a fraction or a plain count
    | {_CLOCK}[ ]?-[ ]?{_CLOCK}
    | [1-9]\d{{0,2}}(?:[ .]\d{{3}})+(?:[.,]\d\d?)?  # thousands
    | (?:\d+[ /-]+)*\d+[.]\d+(?:[ /-]+\d+(?:[.]\d+)?)*  # decimals
    | [1-9]\d*0(?:(?:[ /-]|[ ]-[ ])[1-9]\d*0)+  # a range or a row of round numbers
    | [1-9]\d?(?:[ ][1-9]\d?)+ | \d(?:[/-]\d\d?)+  # a row of small ones
    | (?=.*\b\d\b)(?!1[.]\d{{3}}[.]\d{{3}}[.])\d+(?:[.]\d+)+(?:-\d+)?  # a version""",
    re.VERBOSE,
)
_REACH = 48


def is_figure(line: str, start: int, end: int) -> bool:
    """Whether it is round, or has a unit after it, or a currency or a word such as "clause" before it."""
    referred = _REFERRED.search(line, max(start - _REACH, 0), start)
    return bool(referred or _MEASURED.match(line, end) or _ROUND.fullmatch(line, start, end))


def may_be_figure(line: str, start: int, end: int) -> bool:
    """Whether it is written or introduced as figures are. Only a word such as "phone" outweighs that."""
    is_estimate = line[start] not in "0+(" and _ROUGHLY.search(line, max(start - _REACH, 0), start)
    return bool(is_estimate or _SHAPE.fullmatch(line, start, end))
