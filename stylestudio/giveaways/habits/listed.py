"""The habits of models/giveaways/habits.txt."""

from calendar import month_name
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import regex

from stylestudio.core.paths import shipped
from stylestudio.giveaways.habits.marks import Mark
from stylestudio.text.editing import cased_like

_MONTH = "|".join([*month_name[1:], "Jan|Feb|Aug|Sept?|Oct|Nov|Dec"])
_LINE = regex.compile(r"(?P<pattern>[^#].*) (?P<arrow>[=?])>(?: (?P<form>.*))?")
# At a clause's start with its comma, between commas, or trailing after one.
_ASIDE = r"(?:^|(?<=[;:] |\b(?:and|but) ))(?:{0})[,:] |, (?:{0})(?:,(?= )|(?=[.!?]|$))"


class _Rule(NamedTuple):
    kind: str
    pattern: regex.Pattern[str]
    form: str | None
    sure: bool


@cache
def _rules() -> list[_Rule]:
    rules, kind = [], ""
    for line in (shipped("models") / "giveaways" / "habits.txt").read_text(encoding="utf-8").splitlines():
        if not (rule := _LINE.fullmatch(line)):
            kind = line.strip("[]") if line.startswith("[") else kind
            continue
        pattern, form = rule["pattern"].replace("MONTH", _MONTH), (rule["form"] or "").replace("_", " ")
        if kind == "aside":
            rules.append(_Rule("pet phrase", regex.compile(_ASIDE.format(pattern), regex.I), "", sure=False))
        elif kind == "spacing":
            rules.append(_Rule(kind, regex.compile(pattern, regex.I), form, rule["arrow"] == "="))
        else:
            whole_words = rf"(?<![\w'’./:$£€-]|\d,)(?:{pattern})(?![\w/-]|['’](?<!\bi.)|[.,:]\w)"
            rules.append(_Rule(kind, regex.compile(whole_words, regex.I), form or None, rule["arrow"] == "="))
    return rules


def listed_marks(text: str) -> Iterator[Mark]:
    for kind, pattern, form, sure in _rules():
        for match in pattern.finditer(text):
            fix = form and match.expand(form)
            if fix and kind not in ("spacing", "number or date format"):
                fix = cased_like(match[0], fix)
            if fix != match[0]:
                yield Mark(match.start(), match.end(), kind, fix, sure)
