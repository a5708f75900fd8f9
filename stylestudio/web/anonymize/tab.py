"""The Anonymize tab's handlers. The text lives in one browser session's state, and nowhere else."""

import os
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar
from urllib.parse import urlsplit

import gradio as gr

from stylestudio.anonymization.api import Request, anonymize_with, check_size, retry_sentence
from stylestudio.anonymization.base import Others
from stylestudio.anonymization.draft import Draft
from stylestudio.anonymization.risk import check_risk
from stylestudio.errors import Cancelled, UserError
from stylestudio.imitation.base import Options
from stylestudio.jobs import Job
from stylestudio.text.reading import join_posts, read_corpus, read_document, read_texts, split_posts
from stylestudio.web.anonymize import panels
from stylestudio.web.anonymize.layout import HOSTED, Layout
from stylestudio.web.context import Context
from stylestudio.web.markup import notice, progress_bar
from stylestudio.web.uploads import read_once

T = TypeVar("T")
Updates = dict[Any, Any]

_RETRY_TEMPERATURE = 1.0
_PRIVATE: dict[str, Any] = {"api_visibility": "private", "show_progress": "hidden"}
_WAITING = {"concurrency_id": "anonymize", "concurrency_limit": 24, **_PRIVATE}


@dataclass
class _Session:
    request: Request
    draft: Draft
    listed: list[int] = field(
        default_factory=list
    )  # Fixed when a filter is chosen, so that no card vanishes in use.
    page: int = 0
    retries: int = 0
    risk_text: str | None = None  # What the risk on show was measured on.


class AnonymizeTab:
    def __init__(self, context: Context, page: gr.Blocks) -> None:
        self._context = context
        self._running: dict[str | None, Job[Any]] = {}  # By browser session.
        with gr.Tab("Anonymize", id="anonymize"):
            self._ui = ui = Layout()
        page.load(_hosted_notice, None, ui.hosted, **_PRIVATE)
        boxes = {ui.document, ui.samples, ui.decoy, ui.candidates, ui.method}
        shown = [
            ui.session,
            ui.results,
            ui.summary,
            ui.sentences,
            ui.identifiers,
            ui.risk,
            ui.export,
            ui.filter,
        ]
        outputs = [*shown, ui.status, ui.start, ui.cancel, ui.term]
        ui.start.click(self._anonymize, boxes, outputs, **_WAITING)
        ui.check.click(self._check_risk, boxes | {ui.session}, outputs, **_WAITING)
        ui.cancel.click(self._stop, **_PRIVATE)
        for panel in (ui.sentences, ui.identifiers):
            panel.click(self._act, ui.session, outputs, trigger_mode="multiple", **_WAITING)
        ui.filter.change(self._filter, [ui.session, ui.filter], outputs, **_PRIVATE)
        ui.revert_flagged.click(self._revert_flagged, ui.session, outputs, **_PRIVATE)
        gr.on([ui.hide.click, ui.term.submit], self._hide, [ui.session, ui.term], outputs, **_PRIVATE)
        loaded = [ui.document, ui.samples, ui.decoy, ui.candidates, ui.candidates_status]
        for button, read in (
            (ui.upload_document, self._read_document),
            (ui.upload_samples, self._read_samples),
            (ui.upload_candidates, self._read_candidates),
        ):
            button.upload(
                self._reading(read, named_by_file=button is ui.upload_candidates),
                button,
                [*loaded, ui.status],
                **_PRIVATE,
            )
        # Sending the emptied boxes back overwrites the copy of each that Gradio keeps.
        ui.forget.click(self._forget, None, [*outputs, *loaded], **_PRIVATE).then(
            lambda *_: None, loaded[:3], **_PRIVATE
        )

    def _anonymize(self, values: Updates, request: gr.Request) -> Iterator[Updates]:
        ui = self._ui
        others = Others(values[ui.candidates], split_posts(values[ui.decoy] or ""))
        asked = Request(values[ui.method], Options(), split_posts(values[ui.samples] or ""), others)
        try:
            check_size(values[ui.document] or "")
        except UserError as error:
            yield {ui.status: notice(str(error), "error")}
            return
        if result := (yield from self._follow(partial(anonymize_with, asked, values[ui.document]), request)):
            session = _Session(asked, Draft(result), list(range(len(result.sentences))))
            yield self._drawn(session) | {
                ui.session: session,
                ui.risk: "",
                ui.filter: "All",
                ui.results: gr.update(visible=True),
            }

    def _check_risk(self, values: Updates, request: gr.Request) -> Iterator[Updates]:
        ui = self._ui
        session: _Session | None = values[ui.session]
        if session is None:
            yield self._expired()
            return
        text, samples = session.draft.text, split_posts(values[ui.samples] or "")
        call = partial(check_risk, session.draft.result.input, text, samples, values[ui.candidates])
        if risk := (yield from self._follow(call, request)):
            session.risk_text = text
            yield {ui.risk: panels.risk(risk, text)}

    def _act(self, session: _Session | None, event: gr.EventData, request: gr.Request) -> Iterator[Updates]:
        if session is None:
            yield self._expired()
            return
        draft, action, value, status = session.draft, event.action, int(event.value), ""
        placeholders = [each.placeholder for each in draft.result.identifiers]
        if action == "page":
            session.page = value
        elif action in ("hide-all", "show-all"):
            draft.masked = set(placeholders) if action == "hide-all" else set()
        elif action == "toggle" and 0 <= value < len(placeholders):
            draft.masked ^= {placeholders[value]}
        elif not 0 <= value < len(draft.choices):
            return
        elif action == "edit":
            draft.edit(value, str(event.text))
        elif action in ("accept", "revert"):
            (draft.accept if action == "accept" else draft.revert)(value)
        elif action == "retry":
            session.retries += 1
            again = replace(
                session.request, options=Options(seed=session.retries, temperature=_RETRY_TEMPERATURE)
            )
            retried = yield from self._follow(
                partial(retry_sentence, again, draft.result.input, value), request
            )
            if retried is None:
                return
            if not draft.offer(value, retried):
                status = notice(
                    f"That try gave nothing new and usable for sentence {value + 1}. Retry, or edit it."
                )
        yield self._drawn(session) | {self._ui.status: status}

    def _filter(self, session: _Session | None, name: str) -> Updates:
        if session is None:
            return {self._ui.sentences: ""}
        states, session.page = panels.FILTERS[name], 0
        session.listed = [
            index
            for index, choice in enumerate(session.draft.choices)
            if not states or choice.state in states
        ]
        return self._drawn(session)

    def _revert_flagged(self, session: _Session | None) -> Updates:
        if session is None:
            return self._expired()
        session.draft.revert_flagged()
        return self._drawn(session)

    def _hide(self, session: _Session | None, term: str | None) -> Updates:
        if session is None:
            return self._expired()
        try:
            session.draft.hide(term or "")
        except UserError as error:
            return {self._ui.status: notice(str(error), "error")}
        return self._drawn(session) | {self._ui.term: "", self._ui.status: ""}

    def _drawn(self, session: _Session) -> Updates:
        ui, draft = self._ui, session.draft
        drawn = {
            ui.summary: panels.summary(draft),
            ui.sentences: panels.sentences(draft, session.listed, session.page),
            ui.identifiers: panels.identifiers(draft),
            ui.export: panels.export(draft),
        }
        if session.risk_text not in (None, draft.text):
            session.risk_text = None
            drawn[ui.risk] = notice("The text has changed since the last check. Check again.")
        return drawn

    def _follow(self, call: Callable[[], T], request: gr.Request) -> Generator[Updates, None, T | None]:
        """Shows progress, then any error. What is on the page stays until there is a result."""
        ui, key = self._ui, request.session_hash
        if key in self._running:
            return None
        job = self._running[key] = self._context.jobs.submit(call)
        try:
            yield {
                ui.start: gr.Button(interactive=False),
                ui.cancel: gr.Button(interactive=True),
                ui.status: progress_bar(job.progress),
            }
            while not job.wait(0.4):
                yield {ui.status: progress_bar(job.progress)}
        finally:
            del self._running[key]
            job.cancel()  # The visitor may have left.
        result, status = None, ""
        try:
            result = job.result()
        except (UserError, Cancelled) as error:
            status = notice(str(error), "error") if isinstance(error, UserError) else notice("Cancelled.")
        yield {
            ui.start: gr.Button(interactive=True),
            ui.cancel: gr.Button(interactive=False),
            ui.status: status,
        }
        return result

    def _stop(self, request: gr.Request) -> None:
        if job := self._running.get(request.session_hash):
            job.cancel()

    def _forget(self, request: gr.Request) -> Updates:
        ui = self._ui
        self._stop(request)
        emptied = [ui.document, ui.samples, ui.decoy, ui.term, ui.candidates_status, ui.status]
        emptied += [ui.summary, ui.sentences, ui.identifiers, ui.risk, ui.export]
        return dict.fromkeys(emptied, "") | {
            ui.session: None,
            ui.candidates: {},
            ui.results: gr.update(visible=False),
        }

    def _expired(self) -> Updates:
        return {
            self._ui.status: notice(
                "The server no longer holds this text. Export what you have, or start again.", "error"
            )
        }

    def _reading(self, read: Callable[[str], Updates], *, named_by_file: bool) -> Callable[[Any], Updates]:
        def handler(paths: str | list[str]) -> Updates:
            try:
                with read_once(
                    [paths] if isinstance(paths, str) else paths, named_by_file=named_by_file
                ) as path:
                    return {self._ui.status: ""} | read(path)
            except UserError as error:
                return {self._ui.status: notice(str(error), "error")}

        return handler

    def _read_document(self, path: str) -> Updates:
        text, notices = read_document(path)
        check_size(text)
        return {
            self._ui.document: text,
            self._ui.status: "".join(notice(each, "warning") for each in notices),
        }

    def _read_samples(self, path: str) -> Updates:
        return {self._ui.samples: join_posts(read_texts(path))}

    def _read_candidates(self, path: str) -> Updates:
        texts = read_corpus(path).texts
        return {
            self._ui.candidates: texts,
            self._ui.candidates_status: notice(f"Candidates: {', '.join(texts)}."),
        }


def _hosted_notice(request: gr.Request) -> str:
    host = urlsplit(f"//{request.headers.get('host', '')}").hostname
    is_local = host in ("localhost", "127.0.0.1", "::1") and not request.headers.get("x-forwarded-for")
    return "" if is_local and not os.environ.get("SPACE_ID") else HOSTED
