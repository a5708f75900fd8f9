"""The panels about whole methods: leaderboard, paired test, identification, runs and published figures."""

from collections.abc import Mapping
from html import escape

from stylestudio.errors import UserError
from stylestudio.evaluation.leaderboard import Leaderboard, compare, leaderboard
from stylestudio.evaluation.published import published_tables
from stylestudio.evaluation.tables import comparison_table, counted, leaderboard_table, ranking_table
from stylestudio.store.results import count_written_pairs, list_failures
from stylestudio.web.evaluate import markup
from stylestudio.web.evaluate.plot import style_against_meaning
from stylestudio.web.evaluate.view import View
from stylestudio.web.markup import notice

NOTHING_SCORED = "Nothing is scored here yet. Import outputs or run a method under Add results."
_FAILURES_SHOWN = 50

_GLOSSARY = {
    "Away": "Did it stop sounding like the source? 1 is as far from them as the target is.",
    "Towards": "Does it sound like the target? The share of the distance to them that it covered.",
    "Sim": "Does it still say the same? 0 is no closer in meaning than the target's own posts.",
    "Joint": "All three at once, and 0 if any is 0. Worked out for each pair, then averaged.",
}


def glossary() -> str:
    entries = "".join(
        f"<div><dt>{name}</dt><dd>{escape(text)}</dd></div>" for name, text in _GLOSSARY.items()
    )
    return (
        "<p>A method rewrites a <b>source</b> author's posts in a <b>target</b> author's style. "
        f"Each such pair gets four scores from 0 to 1; higher is better.</p>"
        f'<dl class="ss-glossary">{entries}</dl>'
    )


def leaderboard_and_plot(view: View) -> tuple[str, str]:
    results = view.results
    notices = ""
    if view.withheld_runs:
        withheld = counted(len(view.withheld_runs), "method")
        notices += notice(f"Not shown without the researcher's key, as a study uses them: {withheld}.")
    if view.visitor and not view.corpora:
        return notice("No run is published here yet. The figures of the papers are under Papers."), ""
    if not results.scores:
        return notices + ("" if view.withheld_runs else notice(NOTHING_SCORED)), ""
    if unscored := [label for label in results.runs if label not in results.scores]:
        notices += notice(
            f"Not scored with these meters: {', '.join(unscored)}. "
            "Use “Score every method” under Add results."
        )
    board = leaderboard(results, view.choices.methods, shared=view.choices.shared)
    table = markup.table(leaderboard_table(board), "ss-board")
    return notices + _narrowing(board) + table, style_against_meaning(board.rows)


def paired_test(view: View) -> str:
    if len(view.ranked) < 2:
        return notice("A paired test needs two scored methods.")
    try:
        comparison = compare(view.results, view.choices.first or "", view.choices.second or "")
    except UserError as error:
        return notice(str(error))
    return markup.table(comparison_table(comparison), "ss-comparison")


def identification(view: View) -> str:
    tables = [markup.table(ranking_table(ranking, view.results)) for ranking in view.rankings]
    return "".join(tables) or notice(
        "Not run on this corpus yet. Use “Run identification” under Add results."
    )


def runs(view: View) -> str:
    labels = {run.id: label for label, run in view.results.runs.items()}
    if not labels:
        return notice("No runs to show for this corpus. Import outputs or run a method under Add results.")
    written, failures = count_written_pairs(view.db, list(labels)), list_failures(view.db, list(labels))
    rows = []
    for label, run in view.results.runs.items():
        pairs = {"written": written.get(run.id, 0), "scored": len(view.results.scores.get(label, {}))}
        if failed := sum(failure.run_id == run.id for failure in failures):
            pairs["failed"] = failed
        origin = "imported" if run.imported else f"{run.method}, seed {run.seed}"
        made = f"{escape(origin)}<br>{run.created_at:%Y-%m-%d %H:%M} UTC"
        rows.append([escape(label), _lines(pairs), made, _lines(run.models), _lines(run.settings)])
    html = markup.grid("Runs", ["Method", "Pairs", "Made", "Models", "Settings"], rows, "ss-runs")
    if not failures:
        return html
    html += f"<h3>{counted(len(failures), 'failed pair')}</h3>"
    if not view.may_read_texts:  # A reason may quote a post.
        return html + notice("The reasons are shown only with the researcher's key.")
    reasons = [
        [
            escape(text)
            for text in (labels[failure.run_id], f"{failure.source} → {failure.target}", failure.message)
        ]
        for failure in failures[:_FAILURES_SHOWN]
    ]
    more = f"The first {_FAILURES_SHOWN} are shown. " * (len(failures) > _FAILURES_SHOWN)
    advice = markup.notes([f"{more}Starting the same run again retries only these pairs."])
    return html + advice + markup.grid("Failed pairs", ["Method", "Pair", "Reason"], reasons, "ss-runs")


def published() -> str:
    warning = "Quoted from papers. Compare yours with these only under LUAR and MIS, on the same split."
    return notice(warning, "warning") + "".join(map(markup.table, published_tables()))


def _narrowing(board: Leaderboard) -> str:
    """Says which method makes the others' pairs go unused."""
    if not board.shared or all(row.pairs == row.own_pairs for row in board.rows):
        return ""
    narrowest = min(board.rows, key=lambda row: row.own_pairs)
    return notice(
        f"Only {counted(board.shared_pairs, 'pair')} can be compared: {narrowest.label} has the fewest, "
        f"{narrowest.own_pairs}. To use more, choose methods above or untick “Shared pairs only”."
    )


def _lines(values: Mapping[str, object]) -> str:
    return "<br>".join(escape(f"{name}: {value}") for name, value in values.items())
