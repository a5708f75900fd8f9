"""The Studies tab. Its initial values are public, so all that it shows is loaded once the key is checked."""

from typing import Any

import gradio as gr

from stylestudio.study.studies import list_studies
from stylestudio.web.shared.context import Context
from stylestudio.web.shared.markup import QUIET, notice
from stylestudio.web.shared.place import Place
from stylestudio.web.tabs.studies.designer import DEMO, Designer, corpus_choices
from stylestudio.web.tabs.studies.guard import guarded
from stylestudio.web.tabs.studies.monitor import Monitor

_LOCKED = (
    "Researchers design human evaluations and read their results here. It needs the researcher's key: "
    "open the link that was printed when the app started."
)


def add_studies_tab(context: Context, place: Place) -> None:
    with gr.Tab("Studies", id="studies"):
        locked = gr.HTML(notice(_LOCKED), padding=False)
        with gr.Column(visible=False) as unlocked, gr.Tabs() as sections:
            with gr.Tab("Progress and results", id="results"):
                monitor = Monitor(context)
            with gr.Tab("New study", id="new"):
                designer = Designer(context, monitor.start_encoder)

    def switch(request: gr.Request, tab: str, code: str | None, corpus_id: int, kind: str) -> dict[Any, Any]:
        if tab != "studies" or not context.access.allows(request):
            return {monitor.timer: gr.Timer(active=False)}
        corpora = corpus_choices(context.db, kind)
        corpus_id = corpus_id if corpus_id in [each for _, each in corpora] else DEMO
        return {
            locked: gr.update(visible=False),
            unlocked: gr.update(visible=True),
            sections: gr.skip() if list_studies(context.db) else gr.Tabs(selected="new"),
            monitor.study: monitor.choose(code),
            monitor.timer: gr.Timer(active=True),
            designer.corpus: gr.update(choices=corpora, value=corpus_id),
            designer.methods: gr.update(choices=designer.method_choices(kind, corpus_id)),
        }

    @guarded(context.access)
    def show_created(request: gr.Request, code: str) -> tuple[Any, Any]:
        return monitor.choose(code), gr.Tabs(selected="results")

    filled = [locked, unlocked, sections, monitor.study, monitor.timer, designer.corpus, designer.methods]
    place.tab.change(
        switch,
        [place.tab, monitor.study, designer.corpus, designer.kind],
        filled,
        trigger_mode="always_last",
        preprocess=False,
        **QUIET,
    )
    designer.created.change(show_created, designer.created, [monitor.study, sections], **QUIET)
