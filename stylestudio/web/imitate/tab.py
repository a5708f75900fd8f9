"""The Imitate tab's layout and wiring."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import gradio as gr

from stylestudio.backends.catalogue import LANGUAGE_ROLES
from stylestudio.errors import Cancelled, UserError
from stylestudio.imitation.api import Imitation, imitate
from stylestudio.imitation.registry import DEFAULT_METHOD, METHODS
from stylestudio.jobs import Job
from stylestudio.store.saved import load_saved, save_rewrites
from stylestudio.text.demo import demo_voices
from stylestudio.text.reading import join_posts
from stylestudio.web.context import Context
from stylestudio.web.imitate import results
from stylestudio.web.imitate.inputs import posts_in, preset_posts
from stylestudio.web.imitate.source_box import PostsBox
from stylestudio.web.markup import notice, progress_bar

_OWN = "My own examples"
_SAMPLE = "I tried the new bakery on Saturday. The bread was very good, but I had to wait for 40 minutes."
_RESPONSIBLE_USE = (
    "Do not use imitation to impersonate, deceive or harass anyone, or to put words in a real person's mouth."
)
_TRY_AGAIN_TEMPERATURE = 0.7
_SAVED_SHOWN = 50
_PRIVATE: dict[str, Any] = {"api_visibility": "private", "show_progress": "hidden"}

Updates = dict[Any, Any]


class ImitateTab:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._running: dict[str | None, Job[Imitation]] = {}  # By browser session.
        with gr.Tab("Imitate", id="imitate"):
            gr.HTML(
                "<p>Rewrite a text the way another person writes, from about 16 of their posts.</p>"
                f'<p class="ss-muted">{_RESPONSIBLE_USE}</p>',
                padding=False,
            )
            with gr.Row():
                with gr.Column(min_width=300):
                    self._lay_out_inputs()
                with gr.Column(min_width=300):
                    self._lay_out_results()
                    self._lay_out_options()
            self._wire()
            gr.api(self._imitate_api, api_name="imitate", concurrency_id="imitate")

    def _lay_out_inputs(self) -> None:
        first = next(iter(demo_voices()))
        self._preset = gr.Dropdown(
            [*demo_voices(), _OWN],
            value=first,
            label="Author to imitate",
            info=_about(first),
            filterable=False,
        )
        self._examples = PostsBox("The author's posts", "examples", preset_posts(first), lines=6, mode="auto")
        self._texts = PostsBox("Your text", "texts", [_SAMPLE], lines=4, mode="auto")

    def _lay_out_results(self) -> None:
        with gr.Row():
            self._start = gr.Button("Rewrite", variant="primary", scale=2)
            self._cancel = gr.Button("Cancel", interactive=False, min_width=100)
        self._status = gr.HTML(padding=False)
        self._results = gr.HTML(results.EMPTY, padding=False, elem_id="imitate-results")
        self._latest = gr.State(None)
        with gr.Row():
            self._again = gr.Button("Try again", interactive=False, size="md", min_width=120)
            self._save = gr.Button("Save", interactive=False, size="md", min_width=120)
        self._descriptors = gr.Textbox(
            label="Style descriptors",
            info="How the model sees the author. Edit them and rewrite, or clear them to have it look again.",
            max_lines=2,
        )

    def _lay_out_options(self) -> None:
        with gr.Accordion("Options", open=False):
            choices = [(f"{name}: {entry.summary}", name) for name, entry in METHODS.items()]
            self._method = gr.Dropdown(choices, value=DEFAULT_METHOD, label="Method", filterable=False)
            self._use_descriptors = gr.Checkbox(
                True, label="Use style descriptors (off is the paper's ablation)"
            )
            self._top_p = gr.Radio([0.0, 0.6, 0.9], value=0.0, label="Nucleus p (0 is greedy)", visible=False)
            self._seed = gr.Number(0, label="Seed", precision=0)
            self._model = gr.Textbox(
                label="Language model",
                info="A hub id or a folder on the server, in place of the profile's. Needs the researcher's key.",
                max_lines=1,
            )
        with gr.Accordion("Saved rewrites", open=False) as self._saved_section:
            self._saved = gr.HTML(padding=False)

    def _wire(self) -> None:
        settings = {
            self._method,
            self._descriptors,
            self._use_descriptors,
            self._top_p,
            self._seed,
            self._model,
        }
        inputs = {*self._examples.values, *self._texts.values, *settings, self._latest}
        buttons = [self._start, self._cancel, self._again, self._save]
        outputs = [*buttons, self._status, self._results, self._latest, self._descriptors, self._seed]
        # These only wait for the worker, which does the queueing, and Cancel must find each of them started.
        waiting = {"concurrency_id": "imitate", "concurrency_limit": 24, **_PRIVATE}
        self._start.click(self._rewrite, inputs, outputs, **waiting)
        self._again.click(self._try_again, inputs, outputs, **waiting)
        self._cancel.click(self._stop, **_PRIVATE)
        self._save.click(self._keep, self._latest, [self._status, self._save], **_PRIVATE).then(
            self._list_saved, None, self._saved, **_PRIVATE
        )
        self._saved_section.expand(self._list_saved, None, self._saved, **_PRIVATE)
        author = [self._preset, self._descriptors]
        self._preset.select(self._choose_preset, self._preset, [*self._examples.values, *author], **_PRIVATE)
        self._examples.box.change(
            _examples_changed,
            [self._preset, self._examples.box],
            author,
            trigger_mode="always_last",
            **_PRIVATE,
        )
        self._method.change(
            _shown_for, self._method, [self._descriptors, self._use_descriptors, self._top_p], **_PRIVATE
        )

    def _choose_preset(self, name: str) -> Updates:
        posts = preset_posts(name) if name in demo_voices() else []
        return {
            **self._examples.fill(posts),
            self._preset: gr.Dropdown(info=_about(name)),
            self._descriptors: "",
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
        """Earlier results stay on the page until new ones are ready."""
        earlier: Imitation | None = values[self._latest]
        try:
            job = self._submit(values, request, seed, temperature)
            self._running[request.session_hash] = job
            try:
                yield self._buttons(busy=True, has_result=False) | {self._status: progress_bar(job.progress)}
                while not job.wait(0.4):
                    yield {self._status: progress_bar(job.progress)}
            finally:
                self._running.pop(request.session_hash, None)
                job.cancel()  # The visitor may have left.
            result = job.result()
        except (UserError, Cancelled) as error:
            message = notice(str(error), "error") if isinstance(error, UserError) else notice("Cancelled.")
            yield self._buttons(busy=False, has_result=earlier is not None) | {self._status: message}
            return
        same = (
            temperature and earlier and [each.output for each in earlier] == [each.output for each in result]
        )
        yield self._buttons(busy=False, has_result=True) | {
            self._status: notice("The new try came out the same. Change the descriptors or the method.")
            if same
            else "",
            self._results: results.results(result),
            self._latest: result,
            self._descriptors: result.descriptors or values[self._descriptors],
            self._seed: seed,
        }

    def _submit(self, values: Updates, request: gr.Request, seed: int, temperature: float) -> Job[Imitation]:
        if model := (values[self._model] or "").strip():
            self._context.access.require(request)
        call = partial(
            imitate,
            posts_in(*(values[part] for part in self._texts.values)),
            posts_in(*(values[part] for part in self._examples.values)),
            values[self._method],
            seed=seed,
            models=dict.fromkeys(LANGUAGE_ROLES, model) if model else None,
            descriptors=values[self._descriptors],
            use_descriptors=values[self._use_descriptors],
            temperature=temperature,
            top_p=values[self._top_p] or 0.0,
        )
        return self._context.jobs.submit(call)

    def _buttons(self, *, busy: bool, has_result: bool) -> Updates:
        states = {self._start: not busy, self._cancel: busy, self._again: has_result, self._save: has_result}
        return {button: gr.Button(interactive=enabled) for button, enabled in states.items()}

    def _stop(self, request: gr.Request) -> None:
        if job := self._running.get(request.session_hash):
            job.cancel()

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
        saved = load_saved(self._context.db)
        return results.saved_list(saved[::-1][:_SAVED_SHOWN], len(saved))

    def _imitate_api(
        self, texts: list[str], examples: list[str], method: str = DEFAULT_METHOD, seed: int = 0
    ) -> list[dict]:
        """Rewrite each text in the style of the examples' author. Returns one object a text."""
        try:
            return list(
                self._context.jobs.submit(partial(imitate, texts, examples, method, seed=seed))
                .result()
                .records()
            )
        except UserError as error:
            raise gr.Error(str(error), print_exception=False) from None


def _examples_changed(preset: str, box: str | None) -> tuple[Any, str]:
    """The descriptors described the old posts, and the preset's name may no longer fit."""
    is_preset = preset in demo_voices() and box == join_posts(preset_posts(preset))
    return gr.skip() if is_preset else gr.Dropdown(value=_OWN, info=_about(_OWN)), ""


def _about(name: str) -> str:
    if name in demo_voices():
        return f"Fictional, with model-written posts. {demo_voices()[name]}"
    return "Paste posts below, or upload txt, md, csv, xlsx, json, docx or zip files."


def _shown_for(method: str) -> list[Any]:
    return [gr.update(visible=method == name) for name in ("styll", "styll", "strap")]
