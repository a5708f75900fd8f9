"""One study's link, progress, statistics and annotators, kept up to date while it is in view."""

from functools import partial
from typing import Any
from urllib.parse import urlsplit

import gradio as gr

from stylestudio.core.errors import Cancelled, UserError
from stylestudio.evaluation.reports.drawing import for_page
from stylestudio.jobs import Job
from stylestudio.study.analysis.encoder import ask_encoder
from stylestudio.study.analysis.plot import plot_svg
from stylestudio.study.analysis.records import Records, load_records
from stylestudio.study.analysis.results import Results, compute_results
from stylestudio.study.analysis.tables import (
    annotator_table,
    cautions,
    completion_line,
    launch_table,
    plan_tables,
    result_tables,
)
from stylestudio.study.assignment.annotators import set_excluded, withdraw_annotator
from stylestudio.study.side_effects import held_back_notice, shared_post_warnings
from stylestudio.study.studies import (
    delete_study,
    list_studies,
    plan_of,
    set_admitting,
)
from stylestudio.web.shared.context import Context
from stylestudio.web.shared.markup import QUIET, macros, notice, parts
from stylestudio.web.tabs.studies.downloads import SAVE_FILE
from stylestudio.web.tabs.studies.guard import guarded

_html = macros("studies")

_REFRESH_SECONDS = 5
_CONFIRM_WITHDRAWAL = (
    "(code, who) => [code, who && confirm(`Delete the judgments of ${who} for good?`) ? who : null]"
)
_CONFIRM_DELETION = "(code) => confirm('Delete this study?') ? code : null"


class Monitor:
    def __init__(self, context: Context) -> None:
        self._db, self._jobs = context.db, context.jobs
        self._encoding: dict[str, Job[str]] = {}
        guard = guarded(context.access)
        # Custom values pass Gradio's own check, which forgets the choices when the server restarts.
        self.study = gr.Dropdown([], label="Study", allow_custom_value=True)
        progress = gr.HTML(padding=False, elem_id="study-progress")
        with gr.Column(visible=False) as details:
            launch = gr.HTML(padding=False, elem_id="study-launch")
            with gr.Row():
                for label, file in (
                    ("Download results", "results.zip"),
                    ("Download payment list", "payments.csv"),
                ):
                    gr.Button(label).click(None, self.study, js=SAVE_FILE.replace("FILE", file))
                close = gr.Button("Close to newcomers")
                reopen = gr.Button("Reopen", visible=False)
                encode = gr.Button("Ask the encoder", visible=False)
                remove = gr.Button("Delete the study", visible=False)
            statistics = gr.HTML(padding=False, elem_id="study-statistics")
            with gr.Column(visible=False) as decisions:
                annotators = gr.HTML(padding=False, elem_id="study-annotators")
                who = gr.Textbox(label="Annotator's pseudonym or ID", max_lines=1)
                with gr.Row():
                    exclude = gr.Button("Exclude")
                    reinstate = gr.Button("Reinstate")
                    withdraw = gr.Button("Withdraw and delete judgments", variant="stop")
        self.timer = gr.Timer(_REFRESH_SECONDS, active=False)

        live = [progress, statistics, annotators, details, decisions, close, reopen, encode, remove]
        refresh = {"fn": guard(self._refresh), "inputs": self.study, "outputs": live, **QUIET}
        self.study.change(guard(self._launch), self.study, launch, **QUIET)
        gr.on([self.study.change, self.timer.tick], trigger_mode="always_last", **refresh)
        pair = [self.study, who]
        for event in (
            close.click(guard(self._close), self.study, **QUIET),
            reopen.click(guard(self._reopen), self.study, **QUIET),
            encode.click(guard(self._encode), self.study, **QUIET),
            exclude.click(guard(self._exclude), pair, **QUIET),
            reinstate.click(guard(self._reinstate), pair, **QUIET),
            withdraw.click(guard(self._withdraw), pair, js=_CONFIRM_WITHDRAWAL, **QUIET),
        ):
            event.success(**refresh)
        remove.click(guard(self._delete), self.study, self.study, js=_CONFIRM_DELETION, **QUIET)

    def choose(self, code: str | None) -> Any:
        """The list of studies, with this one chosen, or else the newest."""
        choices = [(study.name, study.code) for study in reversed(list_studies(self._db))]
        codes = [known for _, known in choices]
        return gr.update(choices=choices, value=code if code in codes else next(iter(codes), None))

    def start_encoder(self, code: str) -> None:
        if code not in self._encoding or self._encoding[code].finished:
            self._encoding[code] = self._jobs.submit(
                partial(ask_encoder, self._db, code), title="A study's items"
            )

    def _launch(self, request: gr.Request, code: str | None) -> str:
        if not code:
            return ""
        records = load_records(self._db, code)
        study = records.study
        # The page's own address, as the browser sees it: behind a proxy the server does not know it.
        address = request.headers.get("referer") or str(request.base_url)
        local = urlsplit(address).hostname in ("127.0.0.1", "localhost", "0.0.0.0", "::1")
        warnings = shared_post_warnings(self._db, records.settings.kind, records.items, study.id)
        if local:
            warnings.append(
                "This link works on this computer only. For a crowd, open this page at its public address."
            )
        plan = plan_of(study)
        planned = parts.folded("The plan", _html.tables(plan_tables(plan, records.settings), plan.notes))
        cost = notice(f"It costs about {plan.cost:,.2f} {plan.currency}, for {plan.annotators:,} annotators.")
        return cost + _html.tables([launch_table(study, address)]) + parts.notices(warnings) + planned

    def _refresh(self, request: gr.Request, code: str | None) -> list[Any]:
        if not code:
            return [
                notice("There are no studies yet. Design one under New study."),
                "",
                "",
                *_shown(*[False] * 6),
            ]
        records = load_records(self._db, code)
        results, study = compute_results(records), records.study
        done, job = results.completion, self._encoding.get(code)
        encoding = job is not None and not job.finished
        line = completion_line(done) + " The study is closed to newcomers." * (not study.admitting)
        progress = _html.completion(line, done)
        if job and encoding:
            progress += parts.progress(job.progress)
        elif job and not study.encoder and not study.encoder_problem:
            progress += _failure(job)
        if held_back := held_back_notice(self._db, study):
            progress += notice(held_back, "warning")
        return [
            parts.notices(cautions(records)) + progress,
            _statistics(records, results) if records.judgments else "",
            _html.tables([annotator_table(results)]),
            *_shown(
                True,
                bool(records.people),
                study.admitting,
                not study.admitting,
                (not study.encoder or bool(study.encoder_problem)) and not (encoding or results.rated),
                all(person.withdrawn_at for person in records.people),
            ),
        ]

    def _close(self, request: gr.Request, code: str) -> None:
        set_admitting(self._db, code, False)

    def _reopen(self, request: gr.Request, code: str) -> None:
        set_admitting(self._db, code, True)

    def _encode(self, request: gr.Request, code: str) -> None:
        self.start_encoder(code)

    def _exclude(self, request: gr.Request, code: str, who: str) -> None:
        gr.Info(f"Excluded {set_excluded(self._db, code, who or '', True)}. Their items are open again.")

    def _reinstate(self, request: gr.Request, code: str, who: str) -> None:
        gr.Info(f"Reinstated {set_excluded(self._db, code, who or '', False)}.")

    def _withdraw(self, request: gr.Request, code: str, who: str | None) -> None:
        if who:
            gr.Info(f"Deleted the judgments of {withdraw_annotator(self._db, code, who)}.")

    def _delete(self, request: gr.Request, code: str | None) -> Any:
        if not code:
            return gr.skip()
        delete_study(self._db, code)
        return self.choose(None)


def _statistics(records: Records, results: Results) -> str:
    tables = _html.tables(result_tables(records, results))
    if not results.rated or not results.conclusion:
        return tables
    plot = plot_svg(results.rated)
    return (
        _html.conclusion(results.conclusion, for_page(plot, results.conclusion[0], {}) if plot else "")
        + tables
    )


def _shown(*flags: bool) -> list[Any]:
    return [gr.update(visible=flag) for flag in flags]


def _failure(job: Job[str]) -> str:
    try:
        job.result()
    except (UserError, Cancelled) as error:
        return notice(str(error) or "The encoder was stopped.", "error")
    return ""
