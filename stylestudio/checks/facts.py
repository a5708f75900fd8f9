"""The facts that a rewrite lost, changed or invented. It needs no model, and any of them is grounds to refuse it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from stylestudio.checks.names import absent_names
from stylestudio.checks.negations import negation_change
from stylestudio.checks.quantities import Quantities, quantities, with_dates_in_words
from stylestudio.core.rewrites import Flag
from stylestudio.text.conventions.chat_words import without_chat
from stylestudio.text.editing import MASK, masked
from stylestudio.text.fact_spans import DAY_OR_MONTH, quotation_spans
from stylestudio.text.facts import links
from stylestudio.text.protected import protected_spans
from stylestudio.text.similarity import words

_QUOTE_MARKS = "\"“”„«»'‘’"
_RELATIVE = re.compile(
    r"\b(last|previous|past|next|following|coming) (night|week|weekend|month|year|spring|summer|autumn|winter)\b",
    re.I,
)
_DIRECTIONS = {"previous": "last", "past": "last", "following": "next", "coming": "next"}
_NOW = re.compile(
    r"\b(?:now|still|modern|contemporary|to-day|nowadays|currently|present|these days"
    r"|this (?:day|morning|afternoon|evening))\b",
    re.I,
)
# A phone or an account, whose groups mean nothing apart. Too long for a date or a range of years.
_GROUPED_DIGITS = re.compile(r"(?<![\d-])(?=(?:-?\d){9})\d{1,6}(?:-\d{1,8}){2,9}")
_EXTENTS = (
    ({"some", "most", "many", "few", "several"}, {"all", "every"}),
    ({"sometimes", "often", "usually"}, {"always"}),
)


class _Facts(NamedTuple):
    prose: str  # Without links or code.
    links: list[str]
    quantities: Quantities
    dates: dict[str, str]  # As written, by a form that all spellings share.


def changed_facts(
    original: str, rewrite: str, *, names: Iterable[str] = (), quotations: Sequence[str] | None = None
) -> list[Flag]:
    """`names` and `quotations` are the original's, where its whole document tells more than it does alone."""
    if original == rewrite:
        return []
    before, after = _read(original), _read(rewrite)
    lost_names, new_names = absent_names(before.prose, after.prose, names)
    return [
        *_flags("link", *(_lacking(a.links, b.links) for a, b in ((before, after), (after, before)))),
        *(
            list(_changed_numbers(before.quantities, after.quantities))
            or list(_flags("number", _broken_groups(before.prose, after.prose), ()))
            or _moved_numbers(before, after)
        ),
        *_changed_extent(before.prose, after.prose),
        *_flags("date", _lacking_dates(before, after), _lacking_dates(after, before)),
        *_flags(
            "name", *([n for n in own if not DAY_OR_MONTH.fullmatch(n)] for own in (lost_names, new_names))
        ),
        *negation_change(before.prose, after.prose),
        *_changed_quotations(original, rewrite, quotations),
    ]


@lru_cache(maxsize=512)
def _read(text: str) -> _Facts:
    prose = without_chat(re.sub(f"{MASK}+", " ", masked(text)))
    prose = re.sub(r"(?m)^\s*\d{1,2}[.)] ", "", prose)  # A list's own numbers.
    prose = with_dates_in_words(prose)
    protected = [text[start:end] for start, end in protected_spans(text)]
    addresses = [
        link for part in protected if part[0] != "&" for link in links(part) or [part.strip("() \n")]
    ]
    dates = {match[0][:3].lower(): match[0] for match in DAY_OR_MONTH.finditer(prose)}
    for match in _RELATIVE.finditer(prose):
        dates[f"{_DIRECTIONS.get(match[1].lower(), match[1].lower())} {match[2].lower()}"] = match[0]
    return _Facts(prose, addresses, quantities(prose), dates)


def _lacking(own: Sequence[str], others: Sequence[str]) -> list[str]:
    present = set(others)
    return [each for each in dict.fromkeys(own) if each not in present]


def _lacking_dates(own: _Facts, other: _Facts) -> list[str]:
    implied = {"tod", "ton"} if _NOW.search(other.prose) else set()
    return [written for key, written in own.dates.items() if key not in other.dates and key not in implied]


def _changed_numbers(before: Quantities, after: Quantities) -> Iterator[Flag]:
    lost, invented = (list(a.values - b.values - b.loose) for a, b in ((before, after), (after, before)))
    gone, new = (
        sorted(set(a.loose) - set(b.loose) - set(b.values)) for a, b in ((before, after), (after, before))
    )
    if (lost and new) or (gone and invented) or (gone and new and before.series & after.series):
        lost, invented = lost + gone, invented + new
    yield from _flags("number", lost, invented)
    if not lost and not invented and (value := _other_unit(before, after) or _other_unit(after, before)):
        yield Flag("number-unit", f"The unit or currency of {value} changed")
    elif not lost and not invented and (changed := _bounds(before) - _bounds(after)):
        value, old = next(iter(changed))
        other = next((bound for own, bound in _bounds(after) - _bounds(before) if own == value), None)
        if other is not None:
            yield Flag("number-bound", f"“{f'{old} {value}'.strip()}” became “{f'{other} {value}'.strip()}”")


def _bounds(found: Quantities) -> Counter[tuple[str, str]]:
    return Counter((amount.value, amount.bound) for amount in found.amounts)


def _moved_numbers(before: _Facts, after: _Facts) -> Iterator[Flag]:
    """The same values, but one now counts what another did, or stands in its place among the same words."""
    old, new = before.quantities.amounts, after.quantities.amounts
    frames = [[word for word in words(each.prose) if not word.isdigit()] for each in (before, after)]
    swapped = frames[0] == frames[1] and [each.value for each in old] != [each.value for each in new]
    gone, come = ({(each.counted, each.value) for each in own if each.counted} for own in (old, new))
    if (swapped and len(old) == len(new)) or {word for word, _ in gone - come} & {
        word for word, _ in come - gone
    }:
        yield Flag("number-moved", "Two figures changed places")


def _broken_groups(original: str, rewrite: str) -> list[str]:
    return [
        number
        for number in _GROUPED_DIGITS.findall(original)
        if not re.search(number.replace("-", r"(?:[-–. ]|\) ?)?"), rewrite)
    ]


def _changed_extent(original: str, rewrite: str) -> Iterator[Flag]:
    before, after = set(words(original)), set(words(rewrite))
    for part, whole in _EXTENTS:
        for old, new in ((part, whole), (whole, part)):
            if old & before and new & after and not (old & after or new & before):
                yield Flag("number-extent", f"“{min(old & before)}” became “{min(new & after)}”")


def _other_unit(own: Quantities, other: Quantities) -> str | None:
    theirs: dict[str, frozenset[str]] = {}
    for value, units, *_ in other.amounts:
        theirs[value] = theirs.get(value, frozenset()) | (units or other.units)
    return next(
        (value for value, units, *_ in own.amounts if units and not units & theirs.get(value, other.units)),
        None,
    )


def _changed_quotations(original: str, rewrite: str, quoted: Sequence[str] | None) -> Iterator[Flag]:
    own, theirs = ([span.of(text) for span in quotation_spans(text)] for text in (original, rewrite))
    quoted = own if quoted is None else quoted
    kept = {tuple(words(each)) for each in theirs}
    if len(theirs) > max(len(quoted), len(own)):
        yield Flag("quotation-invented", "A quotation was invented")
    elif not all(_is_quoted(quotation, rewrite, kept) for quotation in quoted):
        yield Flag("quotation-lost", "A quotation was changed")


def _is_quoted(quotation: str, rewrite: str, theirs: set[tuple[str, ...]]) -> bool:
    """Word for word, and still inside its marks. One that runs on from or into another sentence lacks a mark."""
    if quotation[0] in _QUOTE_MARKS and tuple(words(quotation)) in theirs:
        return True
    marks = f"[{_QUOTE_MARKS}]"
    inside = r"\W*".join(map(re.escape, words(quotation)))
    opening, closing = (
        marks if quotation[index] in _QUOTE_MARKS else edge for index, edge in ((0, "^"), (-1, "$"))
    )
    return bool(
        re.search(rf"{opening}\W*{inside}\W*{closing}", re.sub(r"(?<=\w)['’](?=\w)", "", rewrite.casefold()))
    )


def _flags(noun: str, lost: Sequence[str], invented: Sequence[str]) -> Iterator[Flag]:
    for verb, values in (("lost", lost), ("invented", invented)):
        if values:
            yield Flag(
                f"{noun}-{verb}", f"{verb.capitalize()} {noun}{'s' * (len(values) > 1)}: {', '.join(values)}"
            )
