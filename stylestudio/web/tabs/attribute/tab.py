"""Ranking candidates for a text. Their writing lives in one browser session's state, and nowhere else."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

import gradio as gr

from stylestudio.attribution.api import FALSE_ALARM, NOT_PROOF, Attribution, attribute
from stylestudio.core.errors import UserError
from stylestudio.io import read_corpus
from stylestudio.io.demo import demo_corpus
from stylestudio.jobs import Job
from stylestudio.text.spans import Span, pieces
from stylestudio.web.security import limits
from stylestudio.web.security.uploads import read_once
from stylestudio.web.shared.context import Context
from stylestudio.web.shared.freshness import Freshness
from stylestudio.web.shared.job_view import WAITING, Follower, Updates
from stylestudio.web.shared.markup import QUIET, macros, notice, parts, private_box

_EXAMPLE_AUTHOR, _EXAMPLE_POSTS = "Professor Semicolon", 7
_DEMO = "The candidates are the demo's fictional authors. Upload a corpus, or a file for each person, to use your own."

Candidates = dict[str, list[str]]


class AttributeTab:
    def __init__(self, context: Context) -> None:
        self._context = context
        with gr.Tab("Attribute", id="attribute"):
            example = "\n\n".join(demo_corpus().texts[_EXAMPLE_AUTHOR][-_EXAMPLE_POSTS:])
            self._text = text = private_box(example, label="Who wrote this?", lines=6)
            candidates, named = gr.State(None), gr.HTML(parts.muted(_DEMO), padding=False)
            self._rate = rate = gr.Slider(
                0, 0.2, FALSE_ALARM, step=0.01, buttons=[], label="False-alarm rate",
                info="How often a candidate's own text may get “none of these”. Higher turns more strangers away.",
            )  # fmt: skip
            with gr.Row():
                upload = gr.UploadButton("Upload the candidates", file_count="multiple")
                start, cancel = (
                    gr.Button("Rank them", variant="primary"),
                    gr.Button("Cancel", interactive=False),
                )
            self._status, early = gr.HTML(padding=False), gr.HTML(visible=False)
            self._freshness = Freshness(gr.HTML(padding=False, elem_id="attribute-stale"), [text, rate])
            self._result = gr.HTML(padding=False, elem_id="attribute-result", apply_default_css=False)
        self._follower = Follower(start=start, cancel=cancel, status=self._status, early=early)
        shown = [self._result, self._freshness.record]
        upload.upload(self._upload, upload, [candidates, named, *shown], **QUIET)
        start.click(self._rank, [text, candidates, rate], [*self._follower.outputs, *shown], **WAITING)
        cancel.click(self._stop, None, self._follower.outputs, **QUIET)

    def _upload(self, paths: list[str], request: gr.Request) -> tuple[Candidates, str, str, str]:
        try:
            with self._context.reading_for(request), read_once(paths) as path:
                texts = read_corpus(path).texts
        except UserError as error:
            return gr.skip(), gr.skip(), notice(str(error), "error"), ""
        names = ", ".join(list(texts)[:40]) + ", …" * (len(texts) > 40)
        return texts, parts.muted(f"Candidates: {names}"), "", ""

    def _rank(
        self, text: str, given: Candidates | None, rate: float, request: gr.Request
    ) -> Iterator[Updates]:
        candidates, text = given or demo_corpus().texts, text or ""
        if not given:  # The example must not be among what it is compared with.
            candidates = {name: own[:-_EXAMPLE_POSTS] for name, own in candidates.items()}

        def submit() -> Job[list[Attribution]]:
            if self._context.access.is_visitor(request):
                limits.check_posts([text])
                limits.check_references(chain(*candidates.values()), len(candidates))
            return self._context.submit(partial(attribute, [text], candidates, false_alarm=rate), request)

        yield {self._result: "", self._freshness.record: ""}
        if found := (yield from self._follower.follow(submit, request)):
            marks = (Span(*span, each.kind) for each in found[0].evidence for span in each.spans)
            yield {
                self._result: macros("attribute").result(found[0], pieces(text, marks), NOT_PROOF),
                **self._freshness.made_from({self._text: text, self._rate: rate}),
            }

    def _stop(self, request: gr.Request) -> Updates:
        return self._follower.stop(request)
