"""The habits of models/giveaways/habits.txt."""

from calendar import month_name
from collections.abc import Iterator
from functools import cache

import regex

from stylestudio.core.paths import shipped
from stylestudio.giveaways.habits.marks import Mark
from stylestudio.text.editing import cased_like

_MONTH = "|".join([*month_name[1:], "Jan|Feb|Aug|Sept?|Oct|Nov|Dec"])
_NUMERIC_DATE = regex.compile(r"(?<![\w./-])(\d\d?)([./-])(\d\d?)\2((?:19|20)?\d\d)(?![\w/-]|\.\d)")
_LAKHS = regex.compile(r"(?<![\d,])(\d\d?(?:,\d\d)+,\d{3})(?:/-)?(?!\d)")
_DOTTED_THOUSANDS = regex.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?![\d,.]\d|\d)")
# At a clause's start with its comma, between commas, or trailing after one.
ASIDE = r"(?:^|(?<=[;:] |\b(?:and|but) ))(?:{0})[,:] |, (?:{0})(?:,(?= )|(?=[.!?]|$))"


@cache
def _rules() -> list[tuple[str, regex.Pattern[str], str]]:
    rules, kind = [], ""
    for line in (shipped("models") / "giveaways" / "habits.txt").read_text(encoding="utf-8").splitlines():
        pattern, arrow, form = line.partition(" =>")
        if line.startswith("[") and not arrow:
            kind = line.strip("[]")
        elif arrow and not line.startswith("#"):
            form, pattern = form.strip().replace("_", " "), pattern.replace("MONTH", _MONTH)
            if kind == "aside":
                pattern = rf"^(?:{pattern})(?=,)" if form else ASIDE.format(pattern)
            elif kind != "spacing":
                pattern = rf"(?<![\w'’./:$£€-]|\d,)(?:{pattern})(?![\w'’/-]|[.,:]\d)"
            rules.append((kind.replace("aside", "pet phrase"), regex.compile(pattern, regex.I), form))
    return rules


def listed_marks(text: str) -> Iterator[Mark]:
    for kind, pattern, form in _rules():
        for match in pattern.finditer(text):
            fix = match.expand(form)
            if kind not in ("spacing", "number or date format"):
                fix = cased_like(match[0], fix)
            if fix != match[0]:
                yield Mark(match.start(), match.end(), kind, fix)
    for match in _LAKHS.finditer(text):
        yield Mark(match.start(), match.end(), "number or date format", f"{int(match[1].replace(',', '')):,}")
    for match in _DOTTED_THOUSANDS.finditer(text):
        yield Mark(
            match.start(),
            match.end(),
            "number or date format",
            match[0].replace(".", ","),
            match[0].endswith("00"),
        )
    for match in _NUMERIC_DATE.finditer(text):
        day, month = int(match[1]), int(match[3])
        if day == month or max(day, month) > 12 >= min(day, month) > 0:
            name = _MONTH.split("|")[min(day, month, 12) - 1]
            year = match[4] if len(match[4]) == 4 else f"'{match[4]}"
            yield Mark(
                match.start(), match.end(), "number or date format", f"{name} {max(day, month)}, {year}"
            )
        elif max(day, month) <= 12:
            # Which is the day cannot be told, but the separator can go.
            plain = f"{day}/{month}/{match[4]}"
            yield Mark(
                match.start(), match.end(), "number or date format", plain if plain != match[0] else None
            )
