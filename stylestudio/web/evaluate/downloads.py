"""The tab's tables as files."""

import re

from stylestudio.errors import UserError, unknown_name
from stylestudio.evaluation.export import FORMATS, Table
from stylestudio.evaluation.leaderboard import compare, leaderboard
from stylestudio.evaluation.tables import (
    comparison_table,
    leaderboard_table,
    outputs_table,
    ranking_table,
    scores_table,
)
from stylestudio.store.results import list_outputs
from stylestudio.web.evaluate.overview import NOTHING_SCORED
from stylestudio.web.evaluate.reader import TEXTS_WITHHELD
from stylestudio.web.evaluate.view import View

_SCORED = ("Leaderboard", "Paired test", "Scores of each pair")
_OUTPUTS = "Outputs of "
_SUFFIXES = {"markdown": "md", "latex": "tex"}


def offers(view: View) -> list[str]:
    outputs = [_OUTPUTS + label for label in view.results.runs] if view.may_read_texts else []
    return [*_SCORED, *_identification_tables(view), *outputs]


def download(view: View, what: str, form: str) -> dict[str, str]:
    """The file's name and text. The browser saves it, so the server keeps no copy for others to fetch."""
    if form not in FORMATS:
        raise unknown_name("format", form, FORMATS)
    text = FORMATS[form](_table(view, what))
    stem = re.sub(r"[^\w.]+", "-", f"{view.corpora.get(view.results.corpus_id)} {what}".lower()).strip("-.")
    mark = "\ufeff" if form == "csv" else ""  # Without it, Excel does not read the file as UTF-8.
    return {"name": f"{stem}.{_SUFFIXES.get(form, form)}", "text": mark + text}


def _table(view: View, what: str) -> Table:
    results, choices = view.results, view.choices
    if what in _SCORED and not results.scores:
        raise UserError(NOTHING_SCORED)
    if what == "Leaderboard":
        return leaderboard_table(leaderboard(results, choices.methods, shared=choices.shared))
    if what == "Paired test":
        return comparison_table(compare(results, choices.first or "", choices.second or ""))
    if what == "Scores of each pair":
        return scores_table(results, choices.methods)
    if what.startswith(_OUTPUTS) and (label := what.removeprefix(_OUTPUTS)) in results.runs:
        if not view.may_read_texts:
            raise UserError(TEXTS_WITHHELD)
        return outputs_table(label, list_outputs(view.db, results.runs[label].id))
    if table := _identification_tables(view).get(what):
        return table
    raise unknown_name("table", what, offers(view))


def _identification_tables(view: View) -> dict[str, Table]:
    found = view.rankings
    return {
        "Identification" + f" ({ranking.signature})" * (len(found) > 1): ranking_table(ranking, view.results)
        for ranking in found
    }
