"""The form that checks a design and creates a study."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import gradio as gr

from stylestudio.core.errors import UserError
from stylestudio.evaluation.datasets.stored import name_for_upload
from stylestudio.io import read_corpus
from stylestudio.io.demo import demo_corpus
from stylestudio.store.attacks import list_attacks
from stylestudio.store.corpora import corpus_holding, list_corpora, save_corpus
from stylestudio.store.database import Database
from stylestudio.study.analysis.tables import plan_tables
from stylestudio.study.design.kinds import ATTRIBUTION, KINDS, PREFERENCE, WITH_REAL_POSTS
from stylestudio.study.design.rewrites import anonymized_methods
from stylestudio.study.design.settings import REAL, Settings, consent_for
from stylestudio.study.studies import (
    Draft,
    create_study,
    draft_study,
    store_demo_corpus,
    stored_methods,
)
from stylestudio.web.shared.context import Context
from stylestudio.web.shared.markup import QUIET, macros, notice, parts
from stylestudio.web.shared.method_controls import control
from stylestudio.web.tabs.studies.guard import guarded

DEMO = 0  # No stored corpus has this id. An evaluation of anonymization goes by its own, negated.

_REAL_POSTS = ("Real posts", REAL)
_SHARES = "Each gets an equal share of the items. A method appears once it has stored outputs."
_TOO_FEW = "This corpus has too few methods with stored outputs for this kind. Add some on the Evaluate tab."
_SETTINGS = {each.name: each for each in Settings.declared()}
_MAIN = ("items", "quota", "per_annotator", "examples")
_SECTIONS: dict[str, list[tuple[str, ...]]] = {
    "Session and seed": [("practice", "checks", "lease_minutes", "seed")],
    "Time and pay": [("seconds_per_item", "hourly_pay", "currency", "fee_percent")],
    "Consent, codes and exits": [
        ("consent",),
        ("completion_code", "full_code", "no_consent_code"),
        ("redirect",),
    ],
}


def corpus_choices(db: Database, kind: str) -> list[tuple[str, int]]:
    demo = corpus_holding(db, demo_corpus().posts)
    choices = [(demo_corpus().name, DEMO)]
    choices += [(corpus.name, corpus.id) for corpus in list_corpora(db) if corpus.id != demo]
    if kind != ATTRIBUTION:  # Anonymized sentences have no target author to choose.
        choices += [
            (f"Anonymized sentences of {each.corpus_name} ({each.created_at:%Y-%m-%d %H:%M})", -each.id)
            for each in list_attacks(db)
        ]
    return choices


class Designer:
    """`created` receives the code of each study of attribution that is made."""

    def __init__(self, context: Context, on_created: Callable[[str], None]) -> None:
        self._db, self._on_created = context.db, on_created
        guard = guarded(context.access)
        controls: dict[str, Any] = {}
        self.kind = controls["kind"] = gr.Radio(
            [(kind.capitalize(), kind) for kind in KINDS],
            value=ATTRIBUTION,
            label=_SETTINGS["kind"].label,
            info=KINDS[ATTRIBUTION].about,
        )
        with gr.Row(equal_height=True):
            self.corpus = gr.Dropdown([(demo_corpus().name, DEMO)], value=DEMO, label="Corpus", scale=3)
            upload = gr.UploadButton("Upload a corpus", scale=1)
        self.methods = gr.CheckboxGroup(
            [_REAL_POSTS],
            value=[REAL],
            label="Texts to judge",
            info=_SHARES,
        )
        with gr.Row():
            controls |= {name: control(_SETTINGS[name]) for name in _MAIN}
        with gr.Row():
            platforms = [("Prolific", "prolific"), ("Generic ID and code", "generic")]
            platform = gr.Radio(platforms, value=Settings.platform, label="Platform")
            controls["contact"] = control(_SETTINGS["contact"])
        for title, rows in _SECTIONS.items():
            with gr.Accordion(title, open=False):
                for row in rows:
                    with gr.Row():
                        controls |= {
                            name: control(_SETTINGS[name], visible=name != "redirect") for name in row
                        }
        name = gr.Textbox(label="Study name", info="Annotators do not see it.", max_lines=1)
        with gr.Row():
            check = gr.Button("Check the design")
            create = gr.Button("Create the study", variant="primary")
        plan = gr.HTML(padding=False, elem_id="study-plan")
        self.created = gr.State("")

        form = [self.corpus, self.methods, platform, *(controls[name] for name in _SETTINGS)]
        fitted = [self.methods, controls["examples"]]
        self.corpus.change(
            guard(self._fit), [self.kind, self.corpus], [*fitted, plan], trigger_mode="always_last", **QUIET
        )
        self.kind.change(
            guard(self._change_kind),
            [self.kind, self.corpus, self.methods, controls["consent"]],
            [self.kind, self.corpus, controls["consent"], *fitted],
            trigger_mode="always_last",
            **QUIET,
        )
        platform.change(guard(self._change_platform), platform, controls["redirect"], **QUIET)
        upload.upload(guard(self._upload), [upload, self.kind], [self.corpus, plan], **QUIET)
        # In the browser, so that no plan outlasts the form that it was made for.
        gr.on([each.change for each in form[1:]], None, None, plan, js="() => ''", **QUIET)
        check.click(guard(self._check), form, plan, api_visibility="private")
        create.click(guard(self._create), [name, *form], [plan, self.created], api_visibility="private")

    def method_choices(self, kind: str, corpus_id: int) -> list[tuple[str, str]]:
        stored = corpus_id or corpus_holding(self._db, demo_corpus().posts) or 0
        labels = anonymized_methods(self._db, -stored) if stored < 0 else stored_methods(self._db, stored)
        methods = [(label, label) for label in labels]
        return [_REAL_POSTS, *methods] if kind in WITH_REAL_POSTS else methods

    def _fit(self, request: gr.Request, kind: str, corpus_id: int) -> tuple[Any, Any, str]:
        return *self._fitted(kind, corpus_id, ()), ""

    def _fitted(self, kind: str, corpus_id: int, ticked: Sequence[str]) -> tuple[Any, Any]:
        """The methods on offer, and the control for examples where any are shown."""
        choices = self.method_choices(kind, corpus_id)
        offered, fewest = [method for _, method in choices], 2 if kind == PREFERENCE else 1
        chosen = [method for method in ticked if method in offered]
        if len(chosen) < fewest:
            chosen = [REAL] if kind == ATTRIBUTION else offered
        methods = gr.update(choices=choices, info=_TOO_FEW if len(offered) < fewest else _SHARES)
        return (
            methods if ticked and chosen == list(ticked) else methods | {"value": chosen},
            gr.update(visible=kind == ATTRIBUTION or (kind == PREFERENCE and corpus_id >= 0)),
        )

    def _change_kind(
        self, request: gr.Request, kind: str, corpus_id: int, ticked: list[str], consent: str
    ) -> tuple[Any, ...]:
        """Values that still fit are not sent back, since they may have been edited meanwhile."""
        corpora = corpus_choices(self._db, kind)
        corpus = gr.update(choices=corpora)
        if corpus_id not in [each for _, each in corpora]:
            corpus_id = corpus["value"] = DEMO
        reworded = consent_for(kind, consent or "")
        return (
            gr.update(info=KINDS[kind].about),
            corpus,
            gr.skip() if reworded == consent else reworded,
            *self._fitted(kind, corpus_id, ticked or ()),
        )

    def _change_platform(self, request: gr.Request, platform: str) -> Any:
        """Prolific has its own return address."""
        return gr.update(visible=True) if platform == "generic" else gr.update(visible=False, value="")

    def _upload(self, request: gr.Request, path: str, kind: str) -> tuple[Any, str]:
        try:
            corpus = read_corpus(path)
        except UserError as error:
            return gr.skip(), notice(str(error), "error")
        corpus_id = save_corpus(self._db, name_for_upload(Path(path), corpus), corpus.posts)
        corpus_id = DEMO if corpus_id == corpus_holding(self._db, demo_corpus().posts) else corpus_id
        return gr.update(choices=corpus_choices(self._db, kind), value=corpus_id), ""

    def _draft(self, corpus_id: int, methods: list[str], platform: str, *values: Any) -> Draft:
        chosen = dict(zip(_SETTINGS, values, strict=True))
        settings = Settings(
            methods=tuple(methods or ()),
            platform=platform,
            attack=-corpus_id if corpus_id < 0 else None,
            **chosen,
        )
        if corpus_id == DEMO:
            corpus_id = store_demo_corpus(self._db)
        return draft_study(self._db, corpus_id, settings)

    def _check(self, request: gr.Request, *form: Any) -> str:
        try:
            draft = self._draft(*form)
        except UserError as error:
            return notice(str(error), "error")
        item, examples = draft.design.items[0], draft.design.examples
        html = macros("studies")
        if item.details:
            original, other = item.details["original"], item.details.get("other_text")
            title = "Rewrite A" if other else "The rewrite" if original else "The text"
            shown = html.texts({"The original": original, title: item.text, "Rewrite B": other})
        else:
            shown = html.item(item.text, examples[item.source], examples[item.target])
        sample = parts.folded("One of its items", shown)
        return html.tables(plan_tables(draft.plan, draft.settings), draft.plan.notes) + sample

    def _create(self, request: gr.Request, name: str, *form: Any) -> tuple[str, Any]:
        try:
            study = create_study(self._db, name or "", self._draft(*form))
        except UserError as error:
            return notice(str(error), "error"), gr.skip()
        if study.settings["kind"] == ATTRIBUTION:
            self._on_created(study.code)
        return notice(f"Created {study.name}. Its link is under Progress and results."), study.code
