"""The Imitate tab's layout and wiring."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import gradio as gr

from stylestudio.backends.generation.addresses import leaving_notice, servers_for
from stylestudio.backends.runtime.catalogue import LANGUAGE_ROLES
from stylestudio.core.errors import UserError
from stylestudio.core.options import Options
from stylestudio.imitation.api import Imitation, imitate, language_notice
from stylestudio.imitation.registry import METHODS
from stylestudio.io import join_posts
from stylestudio.io.demo import demo_voices
from stylestudio.jobs import Job
from stylestudio.store.saved import load_saved, save_rewrites
from stylestudio.web.shared.context import Context
from stylestudio.web.shared.freshness import Freshness
from stylestudio.web.shared.job_view import WAITING, Follower, Updates
from stylestudio.web.shared.markup import QUIET, notice, parts
from stylestudio.web.shared.method_controls import MethodControls, keep_box, method_choices, terms_in
from stylestudio.web.tabs.imitate import results
from stylestudio.web.tabs.imitate.examples import finished_examples
from stylestudio.web.tabs.imitate.inputs import check_allowed, posts_in, preset_posts
from stylestudio.web.tabs.imitate.presets import OWN, about, wire_presets
from stylestudio.web.tabs.imitate.source_box import PostsBox

_RESPONSIBLE_USE = (
    "Do not use imitation to impersonate, deceive or harass anyone, or to put words in a real person's mouth."
)
_TRY_AGAIN_TEMPERATURE = 0.7
_SHOW_STATUS = (
    "() => document.getElementById('imitate-top')?.scrollIntoView({behavior: 'smooth', block: 'nearest'})"
)


class ImitateTab:
    def __init__(self, context: Context) -> None:
        self._context = context
        author, example = finished_examples()[0]
        with gr.Tab("Imitate", id="imitate"):
            gr.HTML("<p>Rewrite a text the way another person writes, from about 16 of their posts.</p>")
            # Results come first, so that a phone opens on a finished example.
            with gr.Row(elem_id="imitate-columns"):
                with gr.Column(min_width=300):
                    self._lay_out_results(author, example)
                with gr.Column(min_width=300):
                    self._lay_out_inputs(author, example)
                    self._lay_out_options()
            gr.HTML(parts.muted(_RESPONSIBLE_USE))
            self._wire()

    def _lay_out_results(self, author: str, example: Imitation) -> None:
        self._status = gr.HTML(results.html.example_heading(author), elem_id="imitate-top")
        self._early = gr.HTML(elem_id="imitate-early")
        self._stale = gr.HTML(elem_id="imitate-stale")
        self._results = gr.HTML(results.results(example), elem_id="imitate-results")
        self._latest, self._example = gr.State(None), gr.State(0)
        with gr.Row():
            self._another = gr.Button("Another example", elem_id="imitate-another", size="md", min_width=150)
            self._again = gr.Button("Try again", visible=False, size="md", min_width=100)
            self._save = gr.Button("Save", visible=False, size="md", min_width=80)

    def _lay_out_inputs(self, author: str, example: Imitation) -> None:
        self._texts = PostsBox(self._context, "Your text", "texts", [example[0].input], lines=3)
        self._preset = gr.Dropdown(
            [*demo_voices(), OWN],
            value=author,
            label="Author to imitate",
            info=about(author),
            filterable=False,
        )
        self._leaving = gr.HTML(_leaving(METHODS.default, ""))
        with gr.Row():
            self._start = gr.Button("Rewrite", variant="primary", scale=2)
            self._cancel = gr.Button("Cancel", interactive=False, min_width=100)
        self._examples = PostsBox(
            self._context, "The author's posts", "examples", preset_posts(author), lines=6
        )

    def _lay_out_options(self) -> None:
        public = self._context.access.public
        with gr.Accordion("Options", open=False):
            self._method = gr.Dropdown(
                method_choices(METHODS), value=METHODS.default, label="Method", filterable=False
            )
            self._options = MethodControls(METHODS, METHODS.default)
            self._descriptors = self._options["descriptors"]
            self._keep_terms = keep_box()
            self._seed = gr.Number(0, label="Seed", precision=0)
            self._model = gr.Textbox(
                label="Language model",
                info="For guided and styll: a hub id, a folder on the server or a model server's address. Needs the "
                "researcher's key.",
                max_lines=1,
            )
        with gr.Accordion("Saved rewrites", open=False, visible=not public) as self._saved_section:
            self._saved = gr.HTML()

    def _wire(self) -> None:
        self._follower = Follower(
            start=self._start, cancel=self._cancel, status=self._status, early=self._early
        )
        self._freshness = Freshness(
            self._stale, [self._texts.box, self._examples.box], starts_with_result=True
        )
        by_method = list(self._options.values())
        settings = [self._method, self._seed, self._model, self._keep_terms, *by_method]
        inputs = {*self._examples.values, *self._texts.values, *settings, self._latest, self._preset}
        shown = [self._again, self._save, self._results, self._latest, self._freshness.record]
        outputs = [*self._follower.outputs, *shown, self._descriptors, self._seed]
        self._start.click(self._rewrite, inputs, outputs, **WAITING)
        self._start.click(None, js=_SHOW_STATUS)
        self._again.click(self._try_again, inputs, outputs, **WAITING)
        self._cancel.click(self._stop, None, self._follower.outputs, **QUIET)
        self._save.click(self._keep, self._latest, [self._status, self._save], **QUIET).then(
            self._list_saved, None, self._saved, **QUIET
        )
        self._saved_section.expand(self._list_saved, None, self._saved, **QUIET)
        wire_presets(self._preset, self._examples, self._descriptors)
        boxes = [*self._examples.values, *self._texts.values]
        self._another.click(
            self._next_example,
            {self._example, self._texts.box, self._preset},
            [self._example, self._status, *shown, *boxes],
            **QUIET,
        )
        gr.on(
            [self._method.change, self._model.change],
            self._shown_for,
            [self._method, self._model],
            [*by_method, self._leaving],
            trigger_mode="always_last",
            **QUIET,
        )

    def _next_example(self, values: Updates) -> Updates:
        """What the visitor has typed stays in its box."""
        examples = finished_examples()
        number = (values[self._example] + 1) % len(examples)
        author, example = examples[number]
        untouched = values[self._texts.box] in ("", *(each[0].input for _, each in examples))
        return {
            self._example: number,
            self._status: results.html.example_heading(author),
            self._results: results.results(example),
            self._latest: None,
            **self._freshness.made_from(
                {self._texts.box: example[0].input, self._examples.box: join_posts(preset_posts(author))}
            ),
            **{button: gr.Button(visible=False) for button in (self._again, self._save)},
            **(self._examples.fill(preset_posts(author)) if values[self._preset] != OWN else {}),
            **(self._texts.fill([example[0].input]) if untouched else {}),
        }

    def _rewrite(self, values: Updates, request: gr.Request) -> Iterator[Updates]:
        yield from self._follow(values, request, seed=values[self._seed] or 0, temperature=0.0)

    def _try_again(self, values: Updates, request: gr.Request) -> Iterator[Updates]:
        yield from self._follow(
            values, request, seed=(values[self._seed] or 0) + 1, temperature=_TRY_AGAIN_TEMPERATURE
        )

    def _follow(
        self, values: Updates, request: gr.Request, *, seed: int, temperature: float
    ) -> Iterator[Updates]:
        earlier: Imitation | None = values[self._latest]
        result = yield from self._follower.follow(
            partial(self._submit, values, request, seed, temperature), request
        )
        if result is None:
            return
        same = (
            temperature and earlier and [each.output for each in earlier] == [each.output for each in result]
        )
        yield {
            self._status: notice("The new try came out the same. Change something under Options.")
            if same
            else "",
            self._again: gr.Button(visible=True),
            self._save: gr.Button(visible=not self._context.access.is_visitor(request), interactive=True),
            self._results: results.results(result, values[self._preset]),
            **self._freshness.made_from(values),
            self._latest: result,
            self._descriptors: result.descriptors or values[self._descriptors],
            self._seed: seed,
        }

    def _submit(self, values: Updates, request: gr.Request, seed: int, temperature: float) -> Job[Imitation]:
        if model := (values[self._model] or "").strip():
            self._context.access.require(request)
        texts, examples = (
            posts_in(*(values[part] for part in box.values)) for box in (self._texts, self._examples)
        )
        check_allowed(self._context.access, request, texts, examples, method := values[self._method])
        if language := language_notice(texts):
            gr.Warning(language, title="Not English")
        options = self._options.chosen(method, values)
        if temperature:
            options["temperature"] = temperature
        models = dict.fromkeys(LANGUAGE_ROLES, model) if model else None
        call = partial(
            imitate,
            texts,
            examples,
            method,
            seed=seed,
            models=models,
            keep=terms_in(values[self._keep_terms]),
            **options,
        )
        return self._context.submit(
            call, request, METHODS.model_words(method, METHODS.options(method, **options), texts)
        )

    def _stop(self, request: gr.Request) -> Updates:
        return self._follower.stop(request)

    def _keep(self, latest: Imitation | None) -> tuple[str, Any]:
        if latest is None:
            return notice("There is nothing to save yet. Rewrite a text first.", "error"), gr.skip()
        save_rewrites(self._context.db, latest.records())
        return notice("Saved on this server, where whoever runs it can read it."), gr.Button(
            interactive=False
        )

    def _list_saved(self, request: gr.Request) -> str:
        if not self._context.access.allows(request):
            return notice(
                "Saved rewrites are shown only with the researcher's link, printed when the app starts."
            )
        return results.html.saved(load_saved(self._context.db))

    def _shown_for(self, method: str, model: str | None) -> Updates:
        return self._options.shown_for(method) | {self._leaving: _leaving(method, (model or "").strip())}


def _leaving(method: str, model: str) -> str:
    try:
        hosts = servers_for(METHODS[method], Options(models=dict.fromkeys(LANGUAGE_ROLES, model)))
    except UserError:
        return ""  # The address is half typed. Rewriting says what is wrong with it.
    return notice(leaving_notice(hosts), "warning") if hosts else ""
