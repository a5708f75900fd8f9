"""Connects the tab's components to its handlers."""

import json
from collections.abc import Callable
from dataclasses import fields
from typing import Any

import gradio as gr

from stylestudio.web.shared.context import Context
from stylestudio.web.shared.markup import QUIET, notice, showing_errors
from stylestudio.web.shared.place import Place
from stylestudio.web.tabs.evaluate.actions import Actions
from stylestudio.web.tabs.evaluate.attacks import AttackSection
from stylestudio.web.tabs.evaluate.handlers import Handlers
from stylestudio.web.tabs.evaluate.layout import DRAWN, Layout, method_info
from stylestudio.web.tabs.evaluate.view import Choices

_UNCHECKED = QUIET | {"preprocess": False}  # Only the browser knows what the controls offer.
_CONTROLS = [field.name for field in fields(Choices)]
_REFRESH = "() => dashboard.refresh()"
_SAVE_FILE = "(file) => saveFile(file.name, file.base64)"
_SCROLL_TO = """() => {{ document.getElementById("{}")?.scrollIntoView({{ behavior: "smooth" }}); }}"""
_CONFIRM_DELETION = r"""(corpus, run) =>
  [confirm(`Delete ${run?.replace(/^\d+:/, "") || "this corpus and all its runs"} for good?`) ? corpus : null, run]"""
_NOT_DRAWN = "The figures could not be drawn for these choices. Reload the page."


def build(context: Context, place: Place) -> None:
    """Adds the tab to the enclosing `gr.Tabs`."""
    with gr.Tab("Evaluate", id="evaluate"):
        ui, actions = Layout(), Actions(context)
        with ui.sections:
            AttackSection(context)
        place.follow(ui.sections, "section")
        visit = gr.Number(0, visible=False)
        place.tab.change(None, None, visit, js=_REFRESH, **QUIET)
        _wire_view(ui, Handlers(context), visit)
        _wire_housekeeping(ui, actions, visit)
        _wire_starting(actions, ui, _wire_watching(actions, ui, place, visit))


def _wire_view(ui: Layout, handlers: Handlers, visit: gr.Number) -> None:
    """One question at a time, and the browser draws the answer only if it would still ask the same."""
    controls, outputs = [getattr(ui, name) for name in _CONTROLS], [*_CONTROLS, *DRAWN]
    asked, answer = gr.Textbox(visible=False), gr.Textbox(visible=False)
    applied = gr.Number(0, visible=False)
    gr.on(
        [each.change for each in (visit, applied, *controls)],
        None,
        [applied, *controls],
        [asked, ui.shown_corpus, ui.shown_signature],
        js=f"(applied, ...values) => dashboard.ask({_CONTROLS}, values, applied)",
        trigger_mode="multiple",
        **QUIET,
    )
    asked.change(
        showing_errors(handlers.show),
        asked,
        answer,
        js="(asked) => dashboard.wait(asked)",
        trigger_mode="always_last",
        **QUIET,
    ).failure(None, None, ui.problem, js=f"() => dashboard.fail({json.dumps(notice(_NOT_DRAWN, 'error'))})")
    answer.change(
        None,
        [answer, *controls],
        [asked, *(getattr(ui, name) for name in outputs), applied],
        js=f"(text, ...values) => dashboard.draw({_CONTROLS}, values, {outputs}, text)",
        trigger_mode="multiple",
        **QUIET,
    )
    ui.chooser.click(None, None, [ui.source, ui.target], js="() => dashboard.pair", **QUIET)
    ui.chooser.click(None, js=_SCROLL_TO.format("ss-pair-controls"), **QUIET)
    ui.publish.click(showing_errors(handlers.publish), [ui.corpus, ui.published], **_UNCHECKED)
    ui.export.click(
        showing_errors(handlers.export), [asked, ui.export_what, ui.export_form], ui.export_file, **_UNCHECKED
    ).success(None, ui.export_file, js=_SAVE_FILE)


def _wire_housekeeping(ui: Layout, actions: Actions, visit: gr.Number) -> None:
    chosen = [ui.corpus, ui.managed]
    for done in (
        ui.rename.click(showing_errors(actions.rename), [*chosen, ui.new_name], **_UNCHECKED),
        ui.delete.click(showing_errors(actions.delete), chosen, js=_CONFIRM_DELETION, **_UNCHECKED),
    ):
        done.success(None, None, [visit, ui.managed, ui.new_name], js="() => [dashboard.refresh(), '', '']")


def _wire_starting(actions: Actions, ui: Layout, watching: dict[str, Any]) -> None:
    scope = [ui.shown_corpus, ui.shown_signature, ui.encoder, ui.meaning]
    files = [ui.corpus_file, ui.corpus_name, ui.outputs_files]
    starters: list[tuple[list[gr.Button], Callable[..., str], list[Any]]] = [
        ([ui.demo, ui.demo_again], actions.fill_from_demo, []),
        ([ui.start_import], actions.import_files, [*scope, *files]),
        (
            [ui.start_run],
            actions.run_method,
            [*scope, ui.run_method, ui.targets_per_source, ui.seed, ui.models, *ui.options.values()],
        ),
        ([ui.start_scoring], actions.score_all, scope),
        ([ui.start_audit], actions.audit_all, scope),
        ([ui.start_identification], actions.identify, [*scope, ui.pool_files]),
    ]
    for buttons, action, inputs in starters:
        clicks = [button.click for button in buttons]
        gr.on(clicks, None, js="() => dashboard.started()", **QUIET)
        begun = gr.on(clicks, showing_errors(action), inputs, ui.started, **QUIET)
        begun.success(**watching).then(None, js=_SCROLL_TO.format("ss-evaluate"))
        if ui.start_import in buttons:  # Or the next import would go to this corpus file again, unnoticed.
            begun.success(lambda: (None, "", None), None, files, **QUIET)
    ui.run_method.change(
        lambda name: {ui.run_method: gr.update(info=method_info(name))} | ui.options.shown_for(name),
        ui.run_method,
        [ui.run_method, *ui.options.values()],
        **QUIET,
    )


def _wire_watching(actions: Actions, ui: Layout, place: Place, visit: gr.Number) -> dict[str, Any]:
    """Returns the listener that shows the jobs, and polls for as long as one is under way."""
    timer = gr.Timer(1, active=False)
    seen = gr.State({})  # Of each job that this page has shown, whether it had ended.
    landed = gr.Textbox(visible=False)  # Changes when one of those ends.

    def watch(own_job: str, before: dict[str, bool], request: gr.Request) -> dict[Any, Any]:
        researcher = actions.access.allows(request)
        tasks = actions.activity.visible(researcher=researcher, watched=[own_job, *before])
        now = {task.job.id: task.job.finished for task in tasks}
        busy = not all(now.values())
        updates = {
            ui.status: "".join(task.html() for task in tasks),
            ui.cancel: gr.update(visible=busy and researcher),
            timer: gr.Timer(active=busy),
            seen: before | now,
        }
        for task in tasks:
            if now[task.job.id] and not before.get(task.job.id, task.job.id != own_job):
                updates[landed] = json.dumps(task.landing())
        return updates

    outputs = [ui.status, ui.cancel, timer, seen, landed]
    watching = {"fn": watch, "inputs": [ui.started, seen], "outputs": outputs, **QUIET}
    gr.on([place.tab.change, timer.tick], trigger_mode="always_last", **watching)
    landed.change(None, landed, [visit, ui.sections], js="(text) => dashboard.land(text)", **QUIET)
    ui.cancel.click(showing_errors(actions.cancel), seen, **QUIET)
    return watching
