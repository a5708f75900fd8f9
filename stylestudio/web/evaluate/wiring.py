"""Connects the tab's components to its handlers."""

from collections.abc import Callable
from functools import wraps
from html import escape
from typing import Any

import gradio as gr
from gradio.context import get_blocks_context

from stylestudio.errors import UserError
from stylestudio.web.context import Context
from stylestudio.web.evaluate.actions import Actions
from stylestudio.web.evaluate.handlers import ByComponent, Handlers
from stylestudio.web.evaluate.layout import Layout, method_info

_QUIET: dict[str, Any] = {"show_progress": "hidden", "api_visibility": "private"}
_LATEST: dict[str, Any] = {
    "show_progress": "minimal",
    "api_visibility": "private",
    "trigger_mode": "always_last",
}
_SAVE_FILE = """(file) => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([file.text]));
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}"""
_SCROLL_TO = """() => {{ document.getElementById("{}")?.scrollIntoView({{ behavior: "smooth" }}); }}"""


def build(context: Context) -> Handlers:
    """Adds the tab to the enclosing `gr.Tabs`."""
    with gr.Tab("Evaluate", id="evaluate") as tab:
        return _wire(context, Layout(), tab)


def _wire(context: Context, ui: Layout, tab: gr.Tab) -> Handlers:
    handlers = Handlers(context, ui)
    page = get_blocks_context().root_block
    controls = set(handlers.controls.values())
    everything = [part for part in vars(ui).values() if isinstance(part, gr.blocks.Block)] + ui.result_tabs
    for untouched in (ui.status, ui.cancel):
        everything.remove(untouched)

    query = gr.Textbox(visible=False)
    page.load(handlers.open, query, everything, js="() => location.search", **_QUIET)
    page.load(_follow_link, query, tab.parent, js="() => location.search", **_QUIET)
    gr.on([ui.corpus.input, ui.signature.input, tab.select], handlers.reload, controls, everything, **_QUIET)
    _wire_panels(ui, handlers, controls)
    _wire_jobs(context, ui, handlers, page, everything)
    return handlers


def _follow_link(address_query: str) -> Any:
    return gr.Tabs(selected="evaluate") if "tab=evaluate" in (address_query or "") else gr.skip()


def _wire_panels(ui: Layout, handlers: Handlers, controls: set[Any]) -> None:
    boards, pairs = [ui.board, ui.plot, ui.identification], [ui.chooser, ui.reader]
    gr.on([ui.methods.input, ui.shared.input], handlers.leaderboard, controls, boards, **_LATEST)
    gr.on([ui.first.input, ui.second.input], handlers.paired_test, controls, [ui.comparison], **_LATEST)
    pickers = (
        ui.method,
        ui.metric,
        ui.order,
        ui.flag,
        ui.source,
        ui.target,
        ui.beside,
        ui.diff,
        ui.weakest_first,
    )
    gr.on([picker.input for picker in pickers], handlers.pairs, controls, pairs, **_LATEST)
    ui.chooser.click(handlers.choose_pair, controls, [*pairs, ui.source, ui.target], **_QUIET).success(
        None, js=_SCROLL_TO.format("ss-pair-controls")
    )

    def export(values: ByComponent, request: gr.Request) -> dict[str, str]:
        return handlers.export(values, values[ui.export_what] or "", values[ui.export_form], request)

    asked = controls | {ui.export_what, ui.export_form}
    ui.export.click(_showing_errors(export), asked, ui.export_file, **_QUIET).success(
        None, ui.export_file, js=_SAVE_FILE
    )
    ui.run_method.input(
        lambda name: (gr.update(info=method_info(name)), gr.update(visible=name == "strap")),
        ui.run_method,
        [ui.run_method, ui.top_p],
        **_QUIET,
    )


def _wire_jobs(
    context: Context, ui: Layout, handlers: Handlers, page: gr.Blocks, everything: list[Any]
) -> None:
    actions = Actions(context)
    timer = gr.Timer(1, active=False)
    started = gr.State("")  # The job that this page last started.
    seen = gr.State({})  # Of each job that this page has shown, whether it had ended.
    landed = gr.State({})  # Changes when one of those ends.

    def watch(own_job: str, before: dict[str, bool], request: gr.Request) -> ByComponent:
        researcher = context.access.allows(request)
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
                updates[landed] = task.landing()
        return updates

    def show_outcome(values: ByComponent, request: gr.Request) -> ByComponent:
        return handlers.show_outcome(values, values[landed], request)

    watching = {
        "fn": watch,
        "inputs": [started, seen],
        "outputs": [ui.status, ui.cancel, timer, seen, landed],
    }
    gr.on([page.load, timer.tick], **watching, **_QUIET)
    landed.change(show_outcome, {landed, *handlers.controls.values()}, everything, **_QUIET)

    scope = [ui.corpus, ui.signature, ui.encoder, ui.meaning]
    run = [ui.run_method, ui.targets_per_source, ui.seed, ui.top_p]
    starters: list[tuple[list[gr.Button], Callable[..., str], list[Any]]] = [
        ([ui.demo, ui.demo_again], actions.fill_from_demo, []),
        ([ui.start_import], actions.import_files, [*scope, ui.corpus_file, ui.corpus_name, ui.outputs_files]),
        ([ui.start_run], actions.run_method, [*scope, *run]),
        ([ui.start_scoring], actions.score_all, scope),
        ([ui.start_identification], actions.identify, [*scope, ui.pool_files]),
    ]
    for buttons, action, inputs in starters:
        begun = gr.on(
            [button.click for button in buttons], _showing_errors(action), inputs, started, **_QUIET
        )
        begun.success(**watching, **_QUIET).then(None, js=_SCROLL_TO.format("ss-evaluate"))
        if ui.start_import in buttons:  # Or the next import would silently go to this corpus file again.
            begun.success(lambda: (None, "", None), None, inputs[len(scope) :], **_QUIET)
    ui.cancel.click(_showing_errors(actions.cancel), seen, **_QUIET)


def _showing_errors(action: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(action)
    def handler(*arguments: Any) -> Any:
        try:
            return action(*arguments)
        except UserError as error:
            raise gr.Error(escape(str(error)), print_exception=False) from error  # Gradio renders it as HTML.

    return handler
