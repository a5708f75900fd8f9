"""The Anonymize tab's components."""

from pathlib import Path

import gradio as gr

from stylestudio.anonymization.api import MAX_WORDS
from stylestudio.anonymization.registry import METHODS
from stylestudio.anonymization.risk import MIN_SAMPLE_WORDS
from stylestudio.backends.generation.addresses import leaving_notice, servers_for
from stylestudio.core.options import Options
from stylestudio.core.settings import settings
from stylestudio.web.shared.markup import notice, private_box
from stylestudio.web.shared.method_controls import MethodControls, keep_box, method_choices
from stylestudio.web.tabs.anonymize.panels import BY_NEED, FILTERS

HOSTED = notice(
    "This copy runs on someone else's computer, and its operator could read what you paste. For anything "
    "sensitive, install StyleStudio and run it on your own machine.",
    "error",
)

_SAMPLE = (
    "I am writing because I believe that the safety inspections at our depot were falsified. On 14 March, Dana "
    "Whitlock asked me to sign 32 reports for vehicles that nobody had examined.\n\n"
    "Frankly, the situation is getting worse, and several colleagues are too frightened to complain."
)
_SCRIPT = (Path(__file__).parent / "review.js").read_text(encoding="utf-8")


def consent_box(method: str) -> gr.Checkbox:
    hosts = servers_for(METHODS[method], Options())
    return gr.Checkbox(
        False, label=f"{leaving_notice(hosts)} I agree to that." * bool(hosts), visible=bool(hosts)
    )


class Layout:
    def __init__(self) -> None:
        self.session = gr.State(None, time_to_live=24 * 3600)
        gr.HTML(
            "<p>Rewrite a document so that its style says less about who wrote it, then check every sentence. "
            "People, contacts and ID numbers are masked.</p>"
            '<p class="ss-muted">No method can make you anonymous. A rewrite keeps your topic, and topic alone is '
            "often enough to give you away. The text stays in the server's memory, and is never stored or logged.</p>"
        )
        self.hosted = gr.HTML(HOSTED if settings().space_id else "", elem_id="anonymize-hosted")
        self._inputs()
        with gr.Row():
            self.start = gr.Button("Anonymize", variant="primary", scale=2)
            self.cancel = gr.Button("Cancel", interactive=False, min_width=100, elem_id="anonymize-cancel")
            self.forget = gr.Button("Clear everything", elem_id="anonymize-forget", min_width=150)
        self.status = gr.HTML(elem_id="anonymize-status")
        self.confirm = gr.Button("Discard my review and anonymize again", variant="stop", visible=False)
        self.early = gr.HTML(elem_id="anonymize-early")
        with gr.Column(visible=False) as self.results:
            self.stale = gr.HTML(elem_id="anonymize-stale")
            self.summary = gr.HTML(elem_id="anonymize-summary")
            self._results()

    def _inputs(self) -> None:
        self.document = private_box(
            _SAMPLE,
            label="Your document",
            elem_id="anonymize-document",
            info=f"Up to {MAX_WORDS:,} words. The example is made up.",
            lines=7,
        )
        with gr.Row(elem_classes="ss-box-tools"):
            self.method = gr.Dropdown(
                method_choices(METHODS),
                value=METHODS.default,
                label="Anonymization method",
                filterable=False,
                container=False,
                scale=3,
                min_width=300,
            )
            self.upload_document = gr.UploadButton(
                "Upload a document", elem_id="anonymize-document-upload", size="md", min_width=180
            )
        with gr.Row(elem_classes="ss-box-tools"):
            self.options = MethodControls(METHODS, METHODS.default)
        self.keep = keep_box()
        self.consent = consent_box(METHODS.default)
        with gr.Accordion("Your other writing, other candidates, and a decoy", open=False):
            self.samples = private_box(
                "",
                label="Samples of your own writing",
                elem_id="anonymize-samples",
                info="What an attacker could find under your name. "
                f"The risk check needs {MIN_SAMPLE_WORDS} words or more.",
                lines=4,
            )
            self.upload_samples = gr.UploadButton(
                "Upload samples", elem_id="anonymize-samples-upload", file_count="multiple", size="md"
            )
            self.candidates = gr.State({})
            gr.HTML(
                '<p class="ss-muted">Candidates are the other people who could be suspected: '
                "one file each, named after them, "
                "or a table with author and text columns. A decoy is whom the method styll imitates.</p>"
            )
            self.upload_candidates = gr.UploadButton("Upload candidates", file_count="multiple", size="md")
            self.candidates_status = gr.HTML()
            self.decoy = private_box(
                "", label="Posts by a decoy", info="Left empty, a fictional author is used.", lines=2
            )

    def _results(self) -> None:
        with gr.Tabs():
            with gr.Tab("Sentences"):
                self.filter = gr.Radio(list(FILTERS), value=BY_NEED, label="Which sentences", container=False)
                self.sentences = _panel("sentences")
            with gr.Tab("Giveaways"):
                self.giveaways = _panel("giveaways")
            with gr.Tab("Names"):
                self.identifiers = _panel("identifiers")
                with gr.Row(elem_classes="ss-box-tools"):
                    self.term = private_box("", label="Another word or phrase to hide", max_lines=1, scale=3)
                    self.hide = gr.Button("Hide it", size="md", min_width=100)
            with gr.Tab("Risk"):
                gr.HTML(
                    '<p class="ss-muted">Add your other writing above, '
                    "and see whether simple attackers still pick you out.</p>"
                )
                self.check = gr.Button("Check my risk", variant="primary")
                self.risk = gr.HTML(elem_id="anonymize-risk")
            with gr.Tab("Export"):
                self.export = _panel("export")


def _panel(name: str) -> gr.HTML:
    return gr.HTML(js_on_load=_SCRIPT, elem_id=f"anonymize-{name}")
