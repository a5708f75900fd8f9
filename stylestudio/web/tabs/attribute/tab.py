"""Asking whether a candidate wrote a text. Their writing lives in one browser session's state, and nowhere else."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

import gradio as gr

from stylestudio.attribution.api import attribute
from stylestudio.attribution.result import COLUMNS, NOT_PROOF, Attribution
from stylestudio.attribution.roster import roster
from stylestudio.attribution.verification.verdicts import FALSE_ALARM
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

_EXAMPLE_AUTHOR, _EXAMPLE_POSTS = "Baron von Aside", 7
_DEMO = (
    "The candidates are the demo's fictional authors. To use your own, upload a corpus, or files named like "
    "“Alice essay 2.txt”. One person is enough."
)
_SHIPPED = (
    "Each candidate is also compared with people who wrote essays, chat and speeches. For another kind of text, "
    "add writing of that kind by people who are not candidates."
)

People = dict[str, list[str]]


class AttributeTab:
    def __init__(self, context: Context) -> None:
        self._context = context
        with gr.Tab("Attribute", id="attribute"):
            example = "\n\n".join(demo_corpus().texts[_EXAMPLE_AUTHOR][-_EXAMPLE_POSTS:])
            self._text = text = private_box(example, label="Who wrote this?", lines=6)
            candidates, named = gr.State(None), gr.HTML(parts.muted(_DEMO), padding=False)
            with gr.Accordion("Reference and options", open=False):
                reference, described = gr.State(None), gr.HTML(parts.muted(_SHIPPED), padding=False)
                upload_reference = gr.UploadButton("Upload a reference", file_count="multiple")
                self._closed = closed = gr.Checkbox(
                    label="The writer is known to be one of the candidates",
                    info="Only if that is certain, since a stranger's text then gets a name too.",
                )
                self._rate = rate = gr.Slider(
                    0, 0.5, FALSE_ALARM, step=0.01, buttons=[], label="False-alarm rate",
                    info="How often, at most, a candidate's own text may get “none of these”.",
                )  # fmt: skip
            with gr.Row():
                upload = gr.UploadButton("Upload the candidates", file_count="multiple")
                start, cancel = (
                    gr.Button("Weigh the evidence", variant="primary"),
                    gr.Button("Cancel", interactive=False),
                )
            self._status, early = gr.HTML(padding=False), gr.HTML(visible=False)
            self._freshness = Freshness(
                gr.HTML(padding=False, elem_id="attribute-stale"), [text, closed, rate]
            )
            self._result = gr.HTML(padding=False, elem_id="attribute-result", apply_default_css=False)
        self._follower = Follower(start=start, cancel=cancel, status=self._status, early=early)
        shown = [self._result, self._freshness.record]
        upload.upload(self._upload, upload, [candidates, named, *shown], **QUIET)
        upload_reference.upload(self._upload, upload_reference, [reference, described, *shown], **QUIET)
        asked = [text, candidates, reference, closed, rate]
        start.click(self._rank, asked, [*self._follower.outputs, *shown], **WAITING)
        cancel.click(self._stop, None, self._follower.outputs, **QUIET)

    def _upload(self, paths: list[str], request: gr.Request) -> tuple[People, str, str, str]:
        try:
            with self._context.reading_for(request), read_once(paths, named_by_file=True) as path:
                corpus = read_corpus(path)
        except UserError as error:
            return gr.skip(), gr.skip(), notice(str(error), "error"), ""
        return corpus.texts, macros("attribute").people(roster(corpus, "The people, as read")), "", ""

    def _rank(
        self,
        text: str,
        given: People | None,
        reference: People | None,
        closed: bool,
        rate: float,
        request: gr.Request,
    ) -> Iterator[Updates]:
        candidates, text = given or demo_corpus().texts, text or ""
        if not given:  # The example must not be among what it is compared with.
            candidates = {name: own[:-_EXAMPLE_POSTS] for name, own in candidates.items()}

        def submit() -> Job[list[Attribution]]:
            if self._context.access.is_visitor(request):
                limits.check_posts([text])
                people = [*candidates.values(), *(reference or {}).values()]
                limits.check_references(chain(*people), len(people))
            call = partial(
                attribute, [text], candidates, reference=reference, closed=closed, false_alarm=rate
            )
            return self._context.submit(call, request)

        yield {self._result: "", self._freshness.record: ""}
        if found := (yield from self._follower.follow(submit, request)):
            marks = [Span(*span, each.kind) for each in found[0].evidence for span in each.spans]
            marks += [Span(each.start, each.end, "shared") for each in found[0].shared]
            yield {
                self._result: macros("attribute").result(found[0], pieces(text, marks), COLUMNS, NOT_PROOF),
                **self._freshness.made_from({self._text: text, self._closed: closed, self._rate: rate}),
            }

    def _stop(self, request: gr.Request) -> Updates:
        return self._follower.stop(request)
