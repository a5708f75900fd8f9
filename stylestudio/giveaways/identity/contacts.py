"""E-mails, sites, handles, phones, account numbers and dates."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from stylestudio.text.protected import LINK
from stylestudio.text.spans import Span

_DOT = r"(?:\.|\s?[\[({]dot[\])}]\s?|\sdot\s)"
_AT = r"(?:@|\s?[\[({]at[\])}]\s?|\sat\s(?=[\w-]+\sdot\s)|\s@\s)"
_EMAIL = re.compile(
    rf"(?i)(?<![\w.+%'’@-])\w[\w+%'’-]{{0,63}}(?:{_DOT}[\w+%'’-]+){{0,4}}{_AT}[\w-]+(?:{_DOT}[\w-]+)+"
)
_HANDLE = re.compile(r"(?<![\w@.])@\w+(?:[.-]\w+)*(?:@[\w-]+(?:\.[\w-]+)+)?|(?<![\w/])/?[ru]/[\w-]{2,}")
_DOMAIN = re.compile(r"(?i)(?<![\w@.-])((?:[\w-]{1,63}\.){1,6}[a-z]{2,24})\b(?:/[^\s<>\"()]*(?<![.,;:!?]))?")
_ALSO_FILES = ("sh", "py", "md", "rs", "pl", "zip", "mov", "so", "ps", "ai")
_HOME_FOLDER = re.compile(r"(?i)(?:/home/|[/\\]Users[/\\]|(?<![\w~])~(?=[a-z]\w+/))([\w.-]+)")
_DASHES = str.maketrans("–‑—‒−\u00a0", "----- ")
# Phones and account numbers alike: digits in groups, perhaps after a country's code and before an extension.
_DIGITS = re.compile(
    r"(?i)(?<![\d$€£¥])(?<!\d[.,])(?:\+ ?|\(\+?(?=\d+\)))?\d+(?:(?:[ ./-]| - |\)[ .-]?|[ .-]?\((?=\d+\)))\d+){0,9}"
    r"(?P<extension>,? ?(?:x|ext\.?|extension) ?\d{1,6})?(?![\d%]|[.,]\d)"
)
_EXTENSION = re.compile(r"(?i)\b(?:ext\.?|extension) ?\d{2,6}\b")
_CODE = re.compile(r"\b(?=(?:[A-Z-]*\d){5})[A-Z]{1,5}-?\d[A-Z\d-]{3,30}\b")
_LABELLED = re.compile(
    r"(?i)\b(?:account|acct|badge|employee|staff|payroll|passport|licen[cs]e|policy|customer|patient|member|ID|SSN)"
    r"(?: (?:number|no\.?|id|code))?(?: is| was)?[ :#]{1,3}((?=[\w-]*\d{3})[\w-]+)"
)
_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|(?-i:May)|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?"
    r"|Oct(?:ober)?|(?:Nov|Dec)(?:ember)?)"
)
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th)?", r"(?:19|20)\d\d"
_DATE = re.compile(
    rf"(?i)(?<![\w./-])(?:(?:{_DAY}(?: of)?[ -]{_MONTH}|{_MONTH}\.? (?:the )?{_DAY}\b)(?:,?[ -]{_YEAR})?"
    rf"|{_MONTH},? {_YEAR}|{_YEAR}([./-])\d\d?\1\d\d?|\d\d?([./-])\d\d?\2(?:{_YEAR}|\d\d))(?![\w/-]|\.\d)"
)
_NO_NUMBER = re.compile(rf"{_YEAR}(?:\W+{_YEAR})+|\d{{1,2}}\.\d+|\d{{1,3}}(?: 000)+|[1-9]\d?0{{5,}}")
_REGIONS = ("US", "GB", "DE", "IN")  # Between them, every length that a national number has.


@cache
def _recognisers() -> list[Any]:
    from presidio_analyzer import predefined_recognizers as known

    kinds = (known.IbanRecognizer, known.CreditCardRecognizer, known.IpRecognizer, known.CryptoRecognizer)
    return [kind() for kind in (*kinds, known.UkNinoRecognizer, known.MacAddressRecognizer)]


@cache
def _suffixes() -> Any:
    from tldextract import TLDExtract

    return TLDExtract(
        suffix_list_urls=(), cache_dir=None
    )  # Its own copy of the list, so that it asks no server.


def contact_spans(line: str) -> Iterator[Span]:
    """Where two overlap, the one that comes earlier here is the better reading."""
    yield from (Span(*match.span(), "link") for match in LINK.finditer(line) if "/" in match[0])
    yield from (Span(*match.span(), "handle") for match in _HANDLE.finditer(line))
    yield from (Span(*match.span(), "email") for match in _EMAIL.finditer(line))
    yield from (Span(*match.span(), "link") for match in _DOMAIN.finditer(line) if _is_site(match[1]))
    yield from (Span(*match.span(1), "handle") for match in _HOME_FOLDER.finditer(line))
    if not re.search(r"\d", line):
        return
    for recogniser in _recognisers():
        found = recogniser.analyze(line, recogniser.supported_entities, None)
        yield from (Span(each.start, each.end, "number") for each in found if each.end - each.start > 6)
    yield from (Span(*match.span(), "date") for match in _DATE.finditer(line))
    yield from (Span(*match.span(), "number") for match in _CODE.finditer(line))
    yield from _long_numbers(_DATE.sub(lambda date: "#" * len(date[0]), line.translate(_DASHES)))
    yield from (Span(*match.span(1), "number") for match in _LABELLED.finditer(line))
    yield from (Span(*match.span(), "phone") for match in _EXTENSION.finditer(line))


def _is_site(name: str) -> bool:
    """Not "report.docx", nor "late.It" where a space is missing."""
    parts = _suffixes()(name)
    file_like = parts.suffix in _ALSO_FILES and not parts.subdomain
    return bool(len(parts.domain) > 1 and parts.suffix and not parts.suffix.istitle() and not file_like)


def _long_numbers(line: str) -> Iterator[Span]:
    from phonenumbers import is_possible_number_string

    for match in _DIGITS.finditer(line):
        number = match[0].removesuffix(match["extension"] or "")
        if sum(map(str.isdigit, number)) >= 7 and not _NO_NUMBER.fullmatch(number):
            parts = number.split("/") if len(number) > 20 else [number]
            dialled = all(
                any(is_possible_number_string(part, region) for region in _REGIONS) for part in parts
            )
            yield Span(
                *match.span(),
                "phone" if dialled and not re.fullmatch(r"\d{3}-\d\d-\d{4}", number) else "number",
            )
