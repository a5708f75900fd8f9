"""E-mails, sites, handles, phones, account numbers and dates."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from stylestudio.giveaways.identity.codes import coordinates, labelled_codes, shaped_codes
from stylestudio.giveaways.identity.figures import is_figure
from stylestudio.giveaways.identity.letters import Letters
from stylestudio.giveaways.identity.phones import extensions, long_numbers, spoken_phones
from stylestudio.text.english.dictionary import is_ordinary
from stylestudio.text.english.function_words import is_function_word
from stylestudio.text.protected import LINK
from stylestudio.text.spans import Span

_DOT = r"(?:\.|\s?[\[({<](?:dot|\.)[\])}>]\s?|[\s_-]dot[\s_-])"
_AT = r"(?:@|\s?[\[({<](?:at|@)[\])}>]\s?|[\s_-]at[\s_-](?=[\w-]+?[\s_-][\[({<]?dot\b)|_at_|\s@\s)"
_MAILBOX = rf"(?<![\w.+%'’@-])\w[\w+%'’-]{{0,63}}(?:(?:{_DOT}|\s(?:underscore|dash|hyphen)\s)[\w+%'’-]{{1,64}}){{0,4}}"
_EMAIL = re.compile(rf"(?i){_MAILBOX}{_AT}[\w-]+(?:{_DOT}[\w-]+)+")
_PROVIDERS = r"g(?:oogle)?mail|hotmail|outlook|yahoo|ymail|icloud|proton(?:mail)?|aol|gmx|fastmail|tutanota"
_SAID_EMAIL = re.compile(
    rf"(?i)({_MAILBOX})(?:\sat\s|\s?@\s?)(?=((?:{_PROVIDERS})\b)?)([\w-]+(?:{_DOT}[\w-]+)*)"
)
_WRITING = re.compile(
    r"(?i)\b(?:e-?mail|mail|address|write|reach|contact)\b(?:\W+(?:me|us|is|to|at|as|on)){0,3}\W+$"
)
_HANDLE = re.compile(r"(?<![\w@.])@\w+(?:[.-]\w+)*(?:@[\w-]+(?:\.[\w-]+)+)?|(?<![\w/])/?[ru]/[\w-]{2,}")
_DOMAIN = re.compile(r"(?i)(?<![\w@.-])((?:[\w-]{1,63}\.){1,6}[a-z]{2,24})\b(?:/[^\s<>\"()]*(?<![.,;:!?]))?")
_ALSO_FILES = ("sh", "py", "md", "rs", "pl", "zip", "mov", "so", "ps", "ai")
_HOME_FOLDER = re.compile(r"(?i)(?:/home/|[/\\]Users[/\\]|(?<![\w~])~(?=[a-z]\w+/))([\w.-]+)")
_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|(?-i:May)|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?"
    r"|Oct(?:ober)?|(?:Nov|Dec)(?:ember)?)"
)
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th)?", r"(?:19|20)\d\d"
_DATE = re.compile(
    rf"(?i)(?<![\w./-])(?:(?:{_DAY}(?: of)?[ -]{_MONTH}|{_MONTH}\.? (?:the )?{_DAY}\b)(?:,?[ -]{_YEAR})?"
    rf"|{_MONTH},? {_YEAR}|{_YEAR}([./-])\d\d?\1\d\d?|\d\d?([./-])\d\d?\2(?:{_YEAR}|\d\d))(?!(?!T\d\d:)[\w/-]|\.\d)"
)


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
    letters = Letters(line)
    yield from map(letters.in_original, _written_contacts(letters.text))
    if re.search(r"\d", line):
        yield from map(letters.in_original, _numbers(letters.text))


def _written_contacts(line: str) -> Iterator[Span]:
    yield from (Span(*match.span(), "link") for match in LINK.finditer(line) if "/" in match[0])
    yield from (Span(*match.span(), "handle") for match in _HANDLE.finditer(line))
    yield from (Span(*match.span(), "email") for match in _EMAIL.finditer(line))
    yield from (Span(*match.span(), "email") for match in _SAID_EMAIL.finditer(line) if _is_email(match))
    yield from (Span(*match.span(), "link") for match in _DOMAIN.finditer(line) if _is_site(match[1]))
    yield from (Span(*match.span(1), "handle") for match in _HOME_FOLDER.finditer(line))
    yield from spoken_phones(line)


def _numbers(line: str) -> Iterator[Span]:
    yield from coordinates(line)
    for recogniser in _recognisers():
        for each in recogniser.analyze(line, recogniser.supported_entities, None):
            if each.end - each.start > 6 and not _is_numbered_part(line, each.start, each.end):
                yield Span(each.start, each.end, "number")
    yield from labelled_codes(line)
    for match in _DATE.finditer(line):
        if not is_figure(line, *match.span()):
            yield Span(*match.span(), "date")
    undated = _DATE.sub(lambda date: ";" * len(date[0]), line)
    yield from shaped_codes(undated)
    yield from long_numbers(undated)
    yield from extensions(line)


def _is_numbered_part(line: str, start: int, end: int) -> bool:
    """A clause or a version such as 4.2.1.3 has the shape of an IP address, but not its large numbers."""
    if not re.fullmatch(r"\d+(?:\.\d+){3}", line[start:end]):
        return False
    is_small = all(int(part) < 30 for part in line[start:end].split(".")) and line[start : start + 3] != "10."
    named = re.search(r"(?i)\b(?:IP|address|server|host)\b", line[max(start - 30, 0) : start])
    return is_figure(line, start, end) or (is_small and not named)


def _is_email(said: re.Match[str]) -> bool:
    """As "jo_b at example.org" is, and "the form at example.org" is not."""
    mailbox, provider, domain = said.groups()
    if is_function_word(mailbox) or not (provider or _is_site(domain)):
        return False
    announced = _WRITING.search(said.string, max(said.start() - 40, 0), said.start())
    is_coined = re.search(r"[^\W\d][\d_.]|\s", mailbox) and not _is_site(mailbox)
    is_named = provider and not is_ordinary(mailbox)
    return bool(announced or is_coined or is_named)


def _is_site(name: str) -> bool:
    """Not "report.docx", nor "late.It" where a space is missing."""
    parts = _suffixes()(name)
    file_like = parts.suffix in _ALSO_FILES and not parts.subdomain
    return bool(len(parts.domain) > 1 and parts.suffix and not parts.suffix.istitle() and not file_like)
