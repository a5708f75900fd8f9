"""Noticing that a text is a conversation, in a layout that no export's reader knows."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_MOMENT = (
    r"T?\d\d?:\d\d(?::\d\d)?(?:[.+]\d+)?(?:\s?[ap]\.?m\b\.?)?(?:Z| ?UTC| ?GMT)?|\d{1,4}[./-]\d\d?[./-]\d{1,4}"
    rf"|(?:{_MONTH} \d\d?(?:st|nd|rd|th)?|\d\d? {_MONTH})(?:,? \d{{4}})?\b|\d+ ?[a-z]{{1,7}}\.? ago\b"
)
_DAY = r"(?:today|yesterday|(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]{0,3}day)?)\b"
_STAMP = re.compile(
    rf"(?i)(?:\bon )?[\[(]?(?<!\w)(?:{_DAY}[, ]+(?:at )?)?(?:(?:{_MOMENT})[,\s]*(?:at )?){{1,3}}[\])]?"
)
_NAME = r"[@+~]?\w[\w'’.@+#-]{0,30}(?: [\w'’.-]{1,20}){0,3}(?<![a-z]{2}\.)"
_ASIDE = r"(?: ?[(<][^()<>]{0,60}[)>])?"
_AROUND = r"[\s*_|,·•—–>\[\]-]*"
_LABELLED = re.compile(
    rf"{_AROUND}(?:<[ @+]?([^\s<>]{{1,30}})>\s"
    rf"|(?:From )?({_NAME})(?: to \w+)?{_ASIDE}[\s*\]]*(?::\**\s|\t|\| ))\s*\S"
)
_ALONE = re.compile(rf"{_AROUND}(?:(?i:from|by|posted by):? )?({_NAME}){_ASIDE}{_AROUND}:?{_AROUND}")
_NO_NAME = re.compile(rf"{_AROUND}{_ASIDE}{_AROUND}")
# One writer labels their own paragraphs with these.
_HEADINGS = re.compile(
    r"(?i)(?:edit|update|note|nb|p\.?p?\.?s|tl;?dr|source|link|url|title|subject|date|time|tag|category|pro|con|tip"
    r"|q|a|question|answer|step|day|week|part|chapter|verse|chorus|example|problem|solution|result|summary|verdict"
    r"|rating|review|price|ingredient|method|mood|music|weather|location|status|todo|done|goal|plan|warning|error"
    rf"|info|debug|breakfast|lunch|dinner|morning|afternoon|evening|good|bad|before|after|to|cc|from|sent|{_DAY})"
    r"s?\.?(?: \d+)?|[\d.]+"
)
_HEAD = 160  # Characters of a line that may hold its time and its sender.


class _Line(NamedTuple):
    rest: str  # Without its time.
    is_stamped: bool

    @property
    def is_stamp(self) -> bool:
        return self.is_stamped and bool(_NO_NAME.fullmatch(self.rest))


def speakers(texts: Iterable[str]) -> list[str]:
    """Those who take turns in the texts, the busiest first. Empty if this is no conversation."""
    heads = (line[:_HEAD] for text in texts for line in text.split("\n") if line.strip())
    lines = [_Line(rest := _STAMP.sub("", head, count=1).strip(), rest != head.strip()) for head in heads]
    labels = [_named(_LABELLED.match(line.rest)) for line in lines]
    alone = [_named(_ALONE.fullmatch(line.rest)) for line in lines]
    stamps = [index for index, line in enumerate(lines) if line.is_stamp]
    layouts = (  # Each with the least share of the lines, and the fewest turns, that it needs.
        ([name for name, line in zip(labels, lines, strict=True) if line.is_stamped], 0.2, 2),
        ([name for name, line in zip(alone, lines, strict=True) if line.is_stamped], 0.1, 3),
        ([(labels[at + 1] or alone[at + 1]) for at in stamps if at + 1 < len(lines)], 0.1, 3),
        ([alone[at - 1] for at in stamps if at], 0.1, 3),
        (labels, 0.4, 3),
        ([name for name in alone if name.istitle() or name.isupper()], 0.25, 4),
    )
    for found, share, turns in layouts:
        names = [name for name in found if name]
        if len(names) >= share * len(lines) and _take_turns(names, turns):
            return [name for name, _ in Counter(names).most_common()]
    return []


def _named(found: re.Match[str] | None) -> str:
    name = found[found.lastindex or 0] if found else ""
    return "" if _HEADINGS.fullmatch(name) else name


def _take_turns(names: Sequence[str], least: int) -> bool:
    """People come back, and the titles of a diary's entries do not."""
    counts = Counter(names)
    returning = sum(count for count in counts.values() if count > 1)
    return len(list(groupby(names))) >= least and (2 * returning >= len(names) or len(names) == 2)
