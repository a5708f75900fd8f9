"""The tables of a study of meaning, fluency or preference."""

from collections.abc import Mapping

from stylestudio.io.tables import Table
from stylestudio.stats.proportions import Figure
from stylestudio.study.analysis.conclusion import p_text
from stylestudio.study.analysis.meter_words import meter_titles
from stylestudio.study.analysis.rated import Comparison, RatedResults
from stylestudio.study.design.kinds import PREFERENCE

_FIGURE = ["Value", "95% interval"]


def rated_tables(rated: RatedResults, judges: str) -> list[Table]:
    if rated.kind == PREFERENCE:
        tables = [_comparison_table(rated, f"How often {judges} chose the first method", "Win rate", ".1%")]
        if len(rated.comparisons) > 1:
            tables.append(_ranking_table(rated, judges))
        how = "Over items, between the meter's lead for one rewrite and the share who chose it."
    else:
        caption = f"Mean rating of {rated.kind} by {judges}, from 1 to 5"
        tables = [
            Table(caption, ["Method", *_FIGURE, "Judgments"], _rows(rated.methods)),
            _comparison_table(
                rated, "The first method's mean rating minus the second's", "Difference", ".2f"
            ),
        ]
        how = "Over items, with their mean rating."
    titles = meter_titles(rated.meters)
    meters = Table(
        f"Each meter's rank correlation with {judges}",
        ["Meter", *_FIGURE, "Items"],
        _rows({titles[name]: figure for name, figure in rated.meters.items()}),
        [
            f"{how} The meters are those that had scored the outputs when the study was made.",
            "Their exact versions are in the export's statistics.json.",
        ],
    )
    return [table for table in (*tables, meters) if table.cells]


def pair_name(comparison: Comparison) -> str:
    return f"{comparison.first} against {comparison.second}"


def _comparison_table(rated: RatedResults, caption: str, measure: str, form: str) -> Table:
    rows = [
        [
            pair_name(each),
            "undefined" if each.lead.value is None else format(each.lead.value, form),
            "undefined" if each.lead.low is None else f"{each.lead.low:{form}} to {each.lead.high:{form}}",
            "undefined" if each.adjusted_p is None else p_text(each.adjusted_p),
            f"{each.lead.test}, n = {each.lead.n:,}",
        ]
        for each in rated.comparisons
    ]
    notes = ["The p-values are adjusted for all the pairs, by Holm's method."] if len(rows) > 1 else []
    return Table(caption, ["Methods", measure, "95% interval", "p", "Test"], rows, notes)


def _ranking_table(rated: RatedResults, judges: str) -> Table:
    notes = ["Log-odds that sum to 0. A lead of 0.4 wins 60% of the time, and one of 1.1 wins 75%."]
    if rated.evened:
        notes.append("Some method never won or never lost, so each pair was given half a win each way.")
    caption = f"Bradley-Terry scores from the choices of {judges}"
    return Table(caption, ["Method", *_FIGURE, "Judgments"], _rows(rated.methods), notes)


def _rows(figures: Mapping[str, Figure]) -> list[list[str]]:
    return [
        [
            name,
            "undefined" if each.value is None else f"{each.value:.2f}",
            "undefined" if each.low is None else f"{each.low:.2f} to {each.high:.2f}",
            f"{each.n:,}",
        ]
        for name, each in figures.items()
    ]
