"""Phone numbers and extensions, and the other long numbers that are written like them."""

import re
from collections.abc import Iterator

from stylestudio.giveaways.identity.figures import is_figure, may_be_figure
from stylestudio.text.spans import Span

_SAME_MARKS = str.maketrans("–‑—‒−\u00a0\u2009\u202f", "-----   ")
# Digits in groups, perhaps after a country's code and before an extension.
_DIGITS = re.compile(
    r"(?i)(?<![\d$€£¥])(?<!\d[.,:])(?P<number>(?:\+ ?|\(\+?(?=\d+\)))?\d+"
    r"(?:(?:[ ./-]| - |\)[ .-]?|[ .-]?\((?=\d+\)))\d+){0,9})"
    r"(?:,? ?(?:x|ext\.?|extension) ?\d{1,6})?(?![\d%]|[.,:]\d)"
)
_SURELY_DIALLED = re.compile(r"(?:\+|\(|0\d)(?:\D*\d){8}.*|(?:1[ .-])?\d{3}([ .-])\d{3}\1\d{4}")
_NINE_DIGITS = re.compile(r" *\d{3} \d{3} (?!000)\d{3} *")  # As under a signature, in Spain or Poland.
_DIALLING = re.compile(
    r"(?i)\b(?:(?:tele|cell)?phone[ds]?|tel|mob|mobile|cell|fax|landline|hotline|call(?:ed|ing)?|ring|rang|dial\w*"
    r"|text(?:ed)?|sms|messages?|whatsapp|signal|reach(?:ed)? (?:me|us|him|her|them|on|at)|contact|answering"
    r"|number(?! of))\b(?:[^\w.!?]+[a-z']+){0,4}?\W{1,6}$"
)
_LINE_KIND = re.compile(r"(?i)[ (-]{1,2}(?:office|fax|mobile|cell|home|work)\b(?! [a-z])")
_EXTENSION = re.compile(
    r"(?i)\b(?:extn?|extension|bleep|pager)(?: number| no)?(?: is)?[.:# ]{0,3}\d{2,6}\b(?![.,]\d)"
    r"|(?<![\w.-])(?<!\d )(?P<bare>x\.?\d{3,6}|x\d-\d{4})\b(?![.,]\d)"
)
_SPOKEN_DIGIT = r"(?:(?:double|triple) )?(?:oh|zero|nought|one|two|three|four|five|six|seven|eight|nine)\b"
_SPOKEN = re.compile(rf"(?i)\b{_SPOKEN_DIGIT}(?:[ ,-]{{1,2}}{_SPOKEN_DIGIT}){{6,}}")
_REGIONS = ("US", "GB", "DE", "IN")  # Between them, every length that a national number has.
_LEAST_DIGITS = 7


def long_numbers(line: str) -> Iterator[Span]:
    """Each is a "phone" if it could be dialled, and else a "number"."""
    line = line.translate(_SAME_MARKS)
    for match in _DIGITS.finditer(line):
        number, (start, end) = match["number"], match.span("number")
        if sum(map(str.isdigit, number)) < _LEAST_DIGITS:
            continue
        if is_figure(line, start, end) and not _SURELY_DIALLED.fullmatch(number):
            continue
        stands_alone = _NINE_DIGITS.fullmatch(line)
        if stands_alone or _is_announced(line, start, end) or not may_be_figure(line, start, end):
            yield Span(*match.span(), _kind(number))


def extensions(line: str) -> Iterator[Span]:
    for match in _EXTENSION.finditer(line):
        multiplies = match["bare"] and match[0].endswith("00") and not _is_announced(line, *match.span())
        if not multiplies and not is_figure(line, *match.span()):
            yield Span(*match.span(), "phone")


def spoken_phones(line: str) -> Iterator[Span]:
    for match in _SPOKEN.finditer(line):
        if re.match("(?i)oh|zero", match[0]) or _is_announced(line, *match.span()):
            yield Span(*match.span(), "phone")


def _is_announced(line: str, start: int, end: int) -> bool:
    return bool(_DIALLING.search(line, max(start - 60, 0), start) or _LINE_KIND.match(line, end))


def _kind(number: str) -> str:
    from phonenumbers import is_possible_number_string

    parts = number.split("/") if len(number) > 20 else [number]
    dialled = all(any(is_possible_number_string(part, region) for region in _REGIONS) for part in parts)
    return "phone" if dialled and not re.fullmatch(r"\d{3}-\d\d-\d{4}", number) else "number"
