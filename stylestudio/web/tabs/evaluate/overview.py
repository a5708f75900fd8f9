"""The panels about whole methods: leaderboard, paired test, identification, runs and published figures."""

from markupsafe import Markup

from stylestudio.core.errors import UserError
from stylestudio.evaluation.reports.leaderboard import Leaderboard, compare, leaderboard
from stylestudio.evaluation.reports.plot import plotted, svg_with_values
from stylestudio.evaluation.reports.published import published_tables
from stylestudio.evaluation.reports.tables import comparison_table, counted, leaderboard_table, ranking_table
from stylestudio.store.results import count_written_pairs, list_failures
from stylestudio.study.side_effects import held_back_notices
from stylestudio.web.shared.markup import macros, notice, parts
from stylestudio.web.tabs.evaluate.view import View

NOTHING_SCORED = "Nothing is scored here yet. Import outputs or run a method under Add results."
_FAILURES_SHOWN = 50

html = macros("evaluate")


def leaderboard_and_plot(view: View) -> tuple[str, str]:
    results = view.results
    notices = Markup()
    if view.withheld_runs:
        withheld = counted(len(view.withheld_runs), "method")
        notices += notice(f"Not shown without the researcher's key, while a study uses them: {withheld}.")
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
    table = parts.tables([leaderboard_table(board)], "ss-figures ss-board")
    drawn = plotted(board.rows)
    plot = html.plot(svg_with_values(drawn), any(row.stand_ins for row in drawn)) if drawn else ""
    return notices + _narrowing(board) + table, plot


def paired_test(view: View) -> str:
    if len(view.ranked) < 2:
        return notice("A paired test needs two scored methods.")
    try:
        comparison = compare(view.results, view.choices.first or "", view.choices.second or "")
    except UserError as error:
        return notice(str(error))
    return parts.tables([comparison_table(comparison)], "ss-figures ss-comparison")


def identification(view: View) -> str:
    tables = [ranking_table(ranking, view.results) for ranking in view.rankings]
    return parts.tables(tables) or notice(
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
        made = {"as": origin, "at": f"{run.created_at:%Y-%m-%d %H:%M} UTC"}
        rows.append([label, *map(html.lines, (pairs, made, run.models, run.settings))])
    table = parts.grid("Runs", ["Method", "Pairs", "Made", "Models", "Settings"], rows, "ss-runs")
    if view.researcher:
        table = parts.notices(held_back_notices(view.db, corpus_id=view.results.corpus_id)) + table
    if not failures:
        return table
    heading = counted(len(failures), "failed pair")
    if not view.may_read_texts:  # A reason may quote a post.
        return table + parts.muted("The reasons are shown only with the researcher's key.", heading)
    reasons = [[labels[each.run_id], f"{each.source} → {each.target}", each.message] for each in failures]
    more = f"The first {_FAILURES_SHOWN} are shown. " * (len(failures) > _FAILURES_SHOWN)
    table += parts.muted(f"{more}Starting the same run again retries only these pairs.", heading)
    return table + parts.grid(
        "Failed pairs", ["Method", "Pair", "Reason"], reasons[:_FAILURES_SHOWN], "ss-runs"
    )


def published() -> str:
    warning = "Quoted from papers. Compare yours with these only under LUAR and MIS, on the same split."
    return notice(warning, "warning") + parts.tables(published_tables())


def _narrowing(board: Leaderboard) -> str:
    """Says which method makes the others' pairs go unused."""
    if not board.shared or all(row.pairs == row.own_pairs for row in board.rows):
        return ""
    narrowest = min(board.rows, key=lambda row: row.own_pairs)
    return notice(
        f"Only {counted(board.shared_pairs, 'pair')} can be compared: {narrowest.label} has the fewest, "
        f"{narrowest.own_pairs}. To use more, choose methods above or untick “Shared pairs only”."
    )
