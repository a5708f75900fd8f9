"""Codes that point to one person, vehicle, case or spot: by their shape, or by the words before them."""

import re
from collections.abc import Iterator

from stylestudio.giveaways.identity.figures import STANDARDS, YEAR, is_figure, may_be_figure
from stylestudio.text.spans import Span

_PLATE = (
    r"(?!FY|CY)[A-HK-PR-Y][A-HJ-PR-Y]\d\d ?[A-HJ-PR-Z]{3}"  # Britain
    r"|\d[A-Z]{3}\d{3}|[A-Z]{2}-?\d{3}-?[A-Z]{2}(?<!MG|ML)"  # California, France and Italy
    r"|[A-ZÄÖÜ]{1,3}-[A-Z]{1,2}[ -]\d{3,4}|\d{2,3}-[A-Z]{1,2}-\d{3,6}|[A-Z]{2} ?\d\d ?[A-Z]{1,2} ?\d{4}"
)
_COURT_CASE = (
    r"(?:\d{1,2}:)?\d{2,4}-?(?i:cv|cr|mc|mj|md|bk|ap)-?\d{3,6}(?:-[A-Z]{2,4}){0,2}|\d{5,7}/(?:19|20)\d\d"
)
_SHAPED = re.compile(rf"(?<![\w-])(?:{_PLATE}|{_COURT_CASE})(?![\w-])")
# Capitals with five digits or more, as in "EMP-204518" and "08C1234E".
_MIXED = re.compile(
    r"(?<![\w.-])(?=(?:[A-Z/-]{0,12}\d){5})(?=[\d/-]{0,20}[A-Z])[A-Z\d]+(?:[/-][A-Z\d]+){0,5}\b"
)
_NO_CODE = re.compile(
    rf"(?:{STANDARDS}|USD|EUR|GBP|FY|CY)(?![A-Z]).*|(?:\d{{1,6}}[A-Z]{{1,3}}|\d+IU)(?:/\d*[A-Z]+)?"
    rf"|\d+X\d+|[QH]\d[/-]?{YEAR}|{YEAR}[/-]?[QHW]\d\d?|[\d-]+T\d+Z?|\d\d?-?[A-Z]{{3}}-?{YEAR}|(?:\d+[A-Z]+/)+\d+[A-Z]+"
    rf"|(?:{YEAR}/\d+|\d+/\d+)/E[CU]"
)

_ALWAYS_CODES = (
    r"(?-i:PIN|ID|NIN?O?|VIN|MRN|NMC|GMC|NPI|EIN|TIN|UTR)|SSN|IMEI|badge|passport|plates?|reg|rego|registration"
    r"|docket|ref|sort code|acct"
)
_SOMETIMES_CODES = (
    r"account|employee|staff|payroll|licen[cs]e|policy|customer|patient|member|membership|student|case|claim"
    r"|complaint|incident|ticket|reference|serial|pin|id|NHS|officer|tag"
    r"|(?:crime|file|card|insurance|security|tax|hospital|record|personnel|collar|service|locker)(?= n| id| ?#)"
)
_LABELLED = re.compile(
    rf"\b(?i:(?:(?P<sure>{_ALWAYS_CODES})|{_SOMETIMES_CODES})\b\.?"
    r"(?P<numbered> (?:number|num|no|nr|id|code)\b\.?| ?#)?(?P<verb> (?:is|was|reads?|being))?)[ :#(\"“]{1,3}"
    r"(?P<code>(?:[A-Z]{1,4}[ ]){0,2}(?=[\w:/.-]{0,20}\d)[^\W_]+(?:[:/.-][^\W_]+){0,6}"
    r"(?:[ ](?:[A-Z]{0,3}\d{2,}[A-Z]{0,3}|[A-Z]{2,3}|[A-HJ-Z])\b){0,4})"
)
_DETERMINER = re.compile(r"(?i)\b(?:the|an?|each|every|that|this) $")
_DATED = re.compile(rf"{YEAR}([./-])\d\d?\1\d\d?|\d\d?([./-])(?:\d\d?|[A-Za-z]{{3}})\2(?:{YEAR}|\d\d)")

_DEGREES = r"""\d{1,3}(?:\.\d+)? ?[°º](?: ?\d\d?(?:\.\d+)? ?['′’](?: ?\d\d?(?:\.\d+)? ?(?:["″”]|''))?)?"""
_BEARING = rf"(?:{_DEGREES}|\d{{1,3}}\.\d{{2,}})"
_DECIMAL = r"[-−+]?\d{1,3}\.\d{3,}°?"
_SPOT = re.compile(
    rf"(?<![\w.])(?:{_BEARING} ?[NS][,; ]{{0,2}}{_BEARING} ?[EW]\b|[NS] ?{_BEARING}[,; ]{{1,2}}[EW] ?{_BEARING}"
    rf"|(?i:lat(?:itude)?[ :=.]{{1,3}}{_DECIMAL}(?:[,; ]{{1,2}}| and )(?:lng|lon\w*)[ :=.]{{1,3}}{_DECIMAL})"
    r"|[HNST][A-HJ-Z] (?:\d{3} \d{3}|\d{4} \d{4}|\d{5} \d{5})\b"  # The British grid
    r"|[2-9CFGHJMPQRVWX]{4,8}\+[2-9CFGHJMPQRVWX]{2,3}\b|(?<![/:])///[a-z]+\.[a-z]+\.[a-z]+\b)"
)
_PAIR = re.compile(
    r"(?<![\w.])(?<!\d, )([-−+]?\d\d?\.(\d{3,}))°?"
    r"(?:[,;] ?| )[-−+]?1?\d\d?\.\d{3,}°?(?!\d|,? -?\d+\.)"  # Two figures, and no more.
)
_LOCATING = re.compile(r"(?i)\b(?:co-?ord\w*|gps|locat\w+|position|lat|latitude|map|pin)\b")


def shaped_codes(line: str) -> Iterator[Span]:
    for match in (*_SHAPED.finditer(line), *_MIXED.finditer(line)):
        if not _NO_CODE.fullmatch(match[0]) and not is_figure(line, *match.span()):
            yield Span(*match.span(), "number")


def labelled_codes(line: str) -> Iterator[Span]:
    for match in _LABELLED.finditer(line):
        code, (start, end) = match["code"], match.span("code")
        digits, has_capitals = sum(map(str.isdigit, code)), bool(re.search("[A-Z]", code))
        measured = any(is_figure(line, start, start + each.end()) for each in re.finditer(r"\d+", code))
        if measured or re.fullmatch(r"\d+(?:st|nd|rd|th|s)|\d\d?(?:[.:]\d\d?)+", code):
            continue
        if _DATED.fullmatch(code) and (match["sure"] or "").lower() != "sort code":
            continue
        if match["numbered"]:
            is_code = digits >= 3 or has_capitals
        elif match["sure"]:
            long_enough = len(code) > 4 if has_capitals else digits >= (4 if match["verb"] else 3)
            is_code = long_enough and not _is_year(code, match["sure"])
        else:  # "The account was 1250 short" gives a sum, and "the policy 2019-20" a year.
            in_sentence = match["verb"] or _DETERMINER.search(line, max(match.start() - 8, 0), match.start())
            long_enough = digits >= (3 if has_capitals else 6 if in_sentence else 4)
            figure = may_be_figure(line, start, end) or re.fullmatch(r"\d+00", code)
            is_code = long_enough and not figure and not _NO_CODE.fullmatch(code)
        if is_code:
            yield Span(start, end, "number")


def _is_year(code: str, label: str) -> bool:
    return label != "PIN" and bool(re.fullmatch(YEAR, code))


def coordinates(line: str) -> Iterator[Span]:
    yield from (Span(*match.span(), "address") for match in _SPOT.finditer(line))
    for match in _PAIR.finditer(line):
        latitude = abs(float(match[1].replace("−", "-")))
        precise = len(match[2]) >= (4 if latitude >= 10 else 5) and latitude >= 1
        located = _LOCATING.search(line, max(match.start() - 40, 0), match.start())
        if latitude <= 90 and (precise or located) and not is_figure(line, *match.span()):
            yield Span(*match.span(), "address")
