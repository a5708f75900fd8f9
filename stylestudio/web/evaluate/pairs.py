"""Choosing a pair: the source-by-target heat map and the sorted list."""

import math
from collections.abc import Iterable, Mapping
from html import escape
from itertools import islice

from stylestudio.evaluation.results import ScoredPair
from stylestudio.evaluation.tables import counted, number
from stylestudio.stats.crossed import Pair
from stylestudio.web.evaluate import markup
from stylestudio.web.evaluate.overview import NOTHING_SCORED
from stylestudio.web.evaluate.view import Choices, View
from stylestudio.web.markup import notice

_MAP_AUTHORS = 30
_LISTED_PAIRS = 250


def chooser(view: View) -> str:
    choices = view.choices
    if not choices.method:
        return notice(NOTHING_SCORED)
    listed = view.listed_pairs(choices)
    if not listed:
        return notice(f"No pair of {choices.method} matches this flag. Set Flag to “all pairs”.")
    heat_map = _heat_map(view.results.scores[choices.method], listed, choices)
    return f'<div class="ss-chooser"><div>{heat_map}</div><div>{_list(listed, choices)}</div></div>'


def _heat_map(scores: Mapping[Pair, ScoredPair], listed: Mapping[Pair, ScoredPair], choices: Choices) -> str:
    everyone = [*listed, *scores]
    sources, targets = _first(pair[0] for pair in everyone), _first(pair[1] for pair in everyone)
    values = {pair: getattr(scored, choices.metric) for pair, scored in scores.items()}
    highest = max((value for value in values.values() if value > 0), default=1.0)

    def cell(pair: Pair) -> str:
        if pair not in values:
            return "<td></td>"
        value = values[pair]
        reading = escape(f"{pair[0]} → {pair[1]}: {choices.metric.title()} {number(value)}")
        text, shade = ("?", 0) if math.isnan(value) else (f"<span>{value:.2f}</span>", value / highest)
        dimmed = "" if pair in listed else ' class="ss-dimmed"'
        # The list beside it offers the same pairs to the keyboard, in a more useful order.
        return (
            f'<td{dimmed}><button {_chooses(pair, choices)} tabindex="-1" style="--shade:{shade:.2f}" '
            f'title="{reading}" aria-label="{reading}">{text}</button></td>'
        )

    head = "".join(f'<th scope="col"><span>{escape(target)}</span></th>' for target in targets)
    body = "".join(
        f'<tr><th scope="row" title="{escape(source)}">{escape(source)}</th>'
        f"{''.join(cell((source, target)) for target in targets)}</tr>"
        for source in sources
    )
    remarks = ["Rows are sources and columns are targets. Click a cell to read that pair."]
    if any(map(math.isnan, values.values())):
        remarks.append("? is undefined.")
    if len(listed) < len(scores):
        remarks.append("Faded pairs lack the flag.")
    if any(source not in sources or target not in targets for source, target in scores):
        remarks.append(f"Drawn for the first {_MAP_AUTHORS} sources and targets in the list's order.")
    title = escape(f"{choices.metric.title()} of {choices.method}")
    return (
        f'<p class="ss-caption ss-legend">{title} <span>0 <i></i> {highest:.2f}</span></p>'
        f'<table class="ss-heat{" ss-dense" * (len(targets) > 6)}{" ss-packed" * (len(targets) > 18)}" '
        f'aria-label="{title}"><thead><tr><td></td>{head}</tr></thead><tbody>{body}</tbody></table>'
        + markup.notes([" ".join(remarks)])
    )


def _list(listed: Mapping[Pair, ScoredPair], choices: Choices) -> str:
    items = "".join(
        f"<li><button {_chooses(pair, choices)}><span>{escape(pair[0])} → {escape(pair[1])}"
        f"<small>{escape(', '.join(scored.flags))}</small></span>"
        f"<b>{number(getattr(scored, choices.metric))}</b></button></li>"
        for pair, scored in islice(listed.items(), _LISTED_PAIRS)
    )
    part = f"{_LISTED_PAIRS} of " * (len(listed) > _LISTED_PAIRS)
    title = escape(f"{part}{counted(len(listed), 'pair')}, {choices.order.lower()}")
    return f'<p class="ss-caption">{title}</p><ol class="ss-pair-list">{items}</ol>'


def _first(authors: Iterable[str]) -> list[str]:
    return sorted(islice(dict.fromkeys(authors), _MAP_AUTHORS))


def _chooses(pair: Pair, choices: Choices) -> str:
    source, target = map(escape, pair)
    current = str(pair == (choices.source, choices.target)).lower()
    return f'type="button" data-source="{source}" data-target="{target}" aria-current="{current}"'
