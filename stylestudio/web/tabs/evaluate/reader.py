"""One pair, post by post, with several methods side by side."""

import math
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from stylestudio.evaluation.reports.plain_words import plain_reading
from stylestudio.evaluation.reports.results import AUDITED, METRICS, stand_ins
from stylestudio.evaluation.reports.tables import audit_figure, counted, number
from stylestudio.stats.crossed import Pair
from stylestudio.store.results import author_texts, list_failures, list_outputs, post_audits, post_meanings
from stylestudio.store.tables import Output
from stylestudio.web.shared.markup import (
    notice,
    parts,
)
from stylestudio.web.tabs.evaluate.overview import html
from stylestudio.web.tabs.evaluate.view import View

TEXTS_WITHHELD = (
    "A study uses this corpus, and its posts would give the answers away. "
    "Until it closes, they and their rewrites are shown only with the researcher's key."
)
_POSTS_SHOWN = 64
_LONGEST_DIFF = 4000  # Characters. The cost of a diff grows with the square of its length.


@dataclass(frozen=True)
class _Column:
    label: str
    outputs: dict[int, Output]
    meanings: list[float | None]
    audits: list[dict[str, Any]]

    def meaning(self, index: int) -> float:
        value = self.meanings[index] if index < len(self.meanings) else None
        return math.nan if value is None else value


def pair_reader(view: View) -> str:
    choices = view.choices
    if not (choices.method and choices.source and choices.target):
        return ""
    pair = choices.source, choices.target
    labels = list(dict.fromkeys([choices.method, *choices.beside]))
    body = _posts(view, labels, pair) if view.may_read_texts else notice(TEXTS_WITHHELD)
    return html.pair_title(choices) + _scores(view, labels, pair) + body


def _scores(view: View, labels: list[str], pair: Pair) -> str:
    rows, audited = [], AUDITED if view.results.audit_signature else {}
    for label in labels:
        scored = view.results.scores[label].get(pair)
        name = label + parts.notes(stand_ins(view.results.runs[label]))
        rows.append([name, *(number(getattr(scored, metric)) if scored else "–" for metric in METRICS)])
        rows[-1] += [audit_figure(each, getattr(scored, each, math.nan)) for each in audited]
    table = parts.grid(
        "This pair's scores",
        ["Method", *map(str.title, METRICS), *audited.values()],
        rows,
        "ss-figures ss-pair-scores",
    )
    first = view.results.scores[labels[0]].get(pair)
    return table + parts.notes(
        [f"{labels[0]}: {plain_reading(first.away, first.towards, first.sim)}"] if first else []
    )


def _posts(view: View, labels: list[str], pair: Pair) -> str:
    db, results = view.db, view.results
    columns, notices = [], Markup()
    for label in labels:
        run_id = results.runs[label].id
        if outputs := {output.index: output for output in list_outputs(db, run_id, pair)}:
            scored = db, run_id, results.signature, *pair
            columns.append(_Column(label, outputs, post_meanings(*scored), post_audits(*scored)))
        elif failed := [f.message for f in list_failures(db, [run_id]) if (f.source, f.target) == pair]:
            notices += notice(f"{label} failed on this pair: {failed[0]}", "warning")
        else:
            notices += notice(f"{label} was not run on this pair.")
    originals, examples = (author_texts(db, results.corpus_id, author) for author in pair)
    order = list(range(len(originals)))
    if view.choices.weakest_first and columns:
        order.sort(key=lambda index: (math.isnan(columns[0].meaning(index)), columns[0].meaning(index)))
    if max(len(originals), len(examples)) > _POSTS_SHOWN:
        notices += notice(
            f"The first {_POSTS_SHOWN} posts of each author are shown. Export the outputs for all."
        )
    title = f"How the target writes: {counted(len(examples), 'post')} by {pair[1]}"
    cards = [_card(index, originals[index], columns, view.choices.diff) for index in order[:_POSTS_SHOWN]]
    return notices + html.posts(title, examples[:_POSTS_SHOWN], cards)


def _card(index: int, original: str, columns: list[_Column], diff: bool) -> list[tuple[str, str, list[str]]]:
    """Each side's heading, text and flags."""
    cells: list[tuple[str, str, list[str]]] = [(f"Post {index}, original", parts.post(original), [])]
    for column in columns:
        output = column.outputs.get(index)
        if output is None:
            cells.append((f"{column.label} · no output", "", []))
            continue
        facts = [column.label, f"meaning {number(column.meaning(index))}"]
        messages = [flag["message"] for flag in output.flags]
        for audit in column.audits[index : index + 1]:
            facts += [f"word similarity {audit['similarity']:.2f}", f"perplexity {audit['perplexity']:.0f}"]
            facts.append("faithful" if audit["faithful"] else "not faithful")
            messages += audit["flags"]
        too_long = max(len(original), len(output.text)) > _LONGEST_DIFF
        if output.text == original and not output.flags:
            facts.append("unchanged")
        elif not output.text.strip() and not output.flags:
            facts.append("empty")
        elif diff and too_long:
            facts.append("too long to mark changes")
        text = parts.word_diff(original, output.text) if diff and not too_long else parts.post(output.text)
        cells.append((" · ".join(facts), text, list(dict.fromkeys(messages))))
    return cells
