"""The Anonymize tab's handlers. The text lives in one browser session's state, and nowhere else."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import TypeVar
from urllib.parse import urlsplit

import gradio as gr

from stylestudio.anonymization.api import (
    Request,
    anonymize_with,
    check_size,
    language_notice,
    retry_sentence,
    scan,
    secret_seed,
)
from stylestudio.anonymization.base import Others
from stylestudio.anonymization.draft import Draft
from stylestudio.anonymization.registry import METHODS
from stylestudio.anonymization.risk import check_risk
from stylestudio.core.errors import UserError
from stylestudio.core.settings import settings
from stylestudio.io import join_posts, read_corpus, read_document, read_texts, split_posts
from stylestudio.web.security import limits
from stylestudio.web.security.access import NEEDS_KEY
from stylestudio.web.security.uploads import read_once
from stylestudio.web.shared.context import Context
from stylestudio.web.shared.freshness import Freshness
from stylestudio.web.shared.job_view import WAITING, Follower, Updates
from stylestudio.web.shared.markup import QUIET, notice, parts
from stylestudio.web.shared.method_controls import terms_in
from stylestudio.web.tabs.anonymize import panels
from stylestudio.web.tabs.anonymize.layout import HOSTED, Layout, consent_box
from stylestudio.web.tabs.anonymize.review import Review

T = TypeVar("T")


class AnonymizeTab:
    def __init__(self, context: Context, page: gr.Blocks) -> None:
        self._context = context
        with gr.Tab("Anonymize", id="anonymize"):
            self._ui = ui = Layout()
        self._follower = Follower(start=ui.start, cancel=ui.cancel, status=ui.status, early=ui.early)
        self._freshness = Freshness(ui.stale, [ui.document, ui.method, ui.keep])
        page.load(_hosted_notice, None, ui.hosted, **QUIET)
        boxes = {
            ui.document,
            ui.session,
            ui.samples,
            ui.decoy,
            ui.candidates,
            ui.method,
            ui.consent,
            ui.keep,
            *ui.options.values(),
        }
        shown = [
            ui.session,
            ui.results,
            ui.summary,
            ui.sentences,
            ui.identifiers,
            ui.giveaways,
            ui.confirm,
            ui.risk,
            ui.export,
            ui.filter,
        ]
        outputs = [*shown, *self._follower.outputs, ui.term, self._freshness.record]
        ui.start.click(self._anonymize, boxes, outputs, **WAITING)
        ui.confirm.click(self._replace, boxes, outputs, **WAITING)
        ui.check.click(self._check_risk, boxes, outputs, **WAITING)
        ui.method.change(self._shown_for, ui.method, [*ui.options.values(), ui.consent], **QUIET)
        ui.cancel.click(self._stop, None, self._follower.outputs, **QUIET)
        for panel in (ui.sentences, ui.identifiers, ui.giveaways):
            panel.click(self._act, ui.session, outputs, trigger_mode="multiple", **WAITING)
        ui.filter.change(self._filter, [ui.session, ui.filter], outputs, **QUIET)
        gr.on([ui.hide.click, ui.term.submit], self._hide, [ui.session, ui.term], outputs, **QUIET)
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
                **QUIET,
            )
        ui.forget.click(self._forget, ui.session, [*outputs, *loaded, ui.keep], **QUIET).then(
            _overwrite, [*loaded[:3], ui.keep], **QUIET
        )

    def _anonymize(self, values: Updates, request: gr.Request) -> Iterator[Updates]:
        ui, earlier = self._ui, values[self._ui.session]
        if earlier and earlier.draft.holds_work:
            question = (
                "This would replace the sentences that you reviewed or edited. What you hid stays hidden."
            )
            yield {ui.status: notice(question, "warning"), ui.confirm: gr.update(visible=True)}
        else:
            yield from self._replace(values, request)

    def _replace(self, values: Updates, request: gr.Request) -> Iterator[Updates]:
        ui, earlier = self._ui, values[self._ui.session]
        yield {ui.confirm: gr.update(visible=False)}
        others = Others(values[ui.candidates], split_posts(values[ui.decoy] or ""))
        try:
            chosen = ui.options.chosen(values[ui.method], values)
            options = METHODS.options(
                values[ui.method], seed=secret_seed(), keep=terms_in(values[ui.keep]), **chosen
            )
            samples = split_posts(values[ui.samples] or "")
            asked = Request(
                values[ui.method], options, samples, others, allow_remote=values[ui.consent] is True
            )
            check_size(values[ui.document] or "")
            self._check_allowed(asked, request)
        except UserError as error:
            yield {ui.status: notice(str(error), "error")}
            return
        if language := language_notice(values[ui.document]):
            gr.Warning(language, title="Not English")
        if earlier:
            earlier.ending = True
        call = partial(
            anonymize_with, asked, values[ui.document], hidden=earlier.draft.hidden if earlier else ()
        )
        result = yield from self._follow(call, request, asked.model_words(values[ui.document]))
        if earlier:
            earlier.ending = result is not None
        if result:
            session = Review(asked, draft := Draft(result), draft.by_need())
            yield self._drawn(session) | {
                ui.session: session,
                **self._freshness.made_from(values),
                ui.risk: "",
                ui.filter: panels.BY_NEED,
                ui.results: gr.update(visible=True),
            }

    def _check_risk(self, values: Updates, request: gr.Request) -> Iterator[Updates]:
        ui = self._ui
        session: Review | None = values[ui.session]
        if session is None:
            yield self._expired()
            return
        text, samples = session.draft.text, split_posts(values[ui.samples] or "")
        try:
            self._check_allowed(Request(samples=samples, others=Others(values[ui.candidates])), request)
        except UserError as error:
            yield {ui.status: notice(str(error), "error")}
            return
        call = partial(check_risk, session.draft.result.input, text, samples, values[ui.candidates])
        if risk := (yield from self._follow(call, request)):
            session.risk_text = text
            yield {ui.risk: panels.risk(risk, text)}

    def _act(self, session: Review | None, event: gr.EventData, request: gr.Request) -> Iterator[Updates]:
        if session is None:
            yield self._expired()
            return
        draft, value, status = session.draft, int(event.value), ""
        if event.draft != draft.id or session.ending:
            typed = f" You had typed: {event.text}" * bool(event.text)
            yield {
                self._ui.status: notice(
                    f"That belongs to the earlier document, so nothing was changed.{typed}", "error"
                )
            }
            return
        if event.action == "retry" and 0 <= value < len(draft.choices):
            again = replace(session.request, options=replace(session.request.options, seed=secret_seed()))
            seen = [each.text for each in (*draft.earlier[value], draft.choices[value])]
            retried = yield from self._follow(
                partial(retry_sentence, again, draft.result.input, value, seen, draft.result.identifiers),
                request,
                again.model_words(seen[-1]),
            )
            if retried is None:
                return
            if not draft.offer(value, retried):
                status = notice(
                    f"No try gave a new and usable wording for sentence {value + 1}. Retry, or edit it."
                )
        session.act(event.action, value, str(event.text))
        yield self._drawn(session) | {self._ui.status: status}
        yield from self._scan(session, request)

    def _scan(self, session: Review, request: gr.Request) -> Iterator[Updates]:
        """New wording may hold a new name, or a habit."""
        draft = session.draft
        while (texts := draft.texts) != draft.scanned:
            result = draft.result
            try:
                found = self._context.submit(
                    partial(scan, result, texts, session.request.samples), request
                ).result()
            except UserError as error:
                yield {self._ui.status: notice(f"Your change was not searched for names. {error}", "error")}
                return
            draft.take_scan(texts, *found, len(result.identifiers))
            if not session.ending:
                yield self._drawn(session)

    def _filter(self, session: Review | None, name: str) -> Updates:
        if session is None:
            return {self._ui.sentences: ""}
        session.listed, session.page = panels.listed(session.draft, name), 0
        return self._drawn(session)

    def _hide(self, session: Review | None, term: str | None) -> Updates:
        if session is None:
            return self._expired()
        try:
            session.draft.hide(term or "")
        except UserError as error:
            return {self._ui.status: notice(str(error), "error")}
        return self._drawn(session) | {self._ui.term: "", self._ui.status: ""}

    def _drawn(self, session: Review) -> Updates:
        ui, draft = self._ui, session.draft
        drawn = {
            ui.summary: panels.summary(draft),
            ui.sentences: panels.html.sentences(draft, session.listed, session.page),
            ui.identifiers: panels.html.identifiers(draft),
            ui.giveaways: panels.giveaways(draft),
            ui.export: panels.export(draft),
        }
        if session.risk_text not in (None, draft.text):
            session.risk_text = None
            drawn[ui.risk] = notice("The text has changed since the last check. Check again.")
        return drawn

    def _follow(
        self, call: Callable[[], T], request: gr.Request, words: int = 0
    ) -> Generator[Updates, None, T | None]:
        return self._follower.follow(partial(self._context.submit, call, request, words), request)

    def _check_allowed(self, asked: Request, request: gr.Request) -> None:
        if self._context.access.is_visitor(request):
            if METHODS[asked.method].trains:
                raise UserError(f"The method {asked.method} trains a model. {NEEDS_KEY}")
            candidates = asked.others.candidates
            limits.check_references(
                chain(asked.samples, asked.others.decoy, *candidates.values()), len(candidates)
            )

    def _shown_for(self, method: str) -> Updates:
        return self._ui.options.shown_for(method) | {self._ui.consent: consent_box(method)}

    def _stop(self, request: gr.Request) -> Updates:
        return self._follower.stop(request)

    def _forget(self, session: Review | None, request: gr.Request) -> Updates:
        ui = self._ui
        self._stop(request)
        if session:
            session.ending = True
        emptied = [ui.document, ui.samples, ui.decoy, ui.keep, ui.term, ui.candidates_status, ui.status]
        emptied += [
            self._freshness.record,
            ui.summary,
            ui.sentences,
            ui.identifiers,
            ui.giveaways,
            ui.risk,
            ui.export,
        ]
        return dict.fromkeys(emptied, "") | {
            ui.session: None,
            ui.candidates: {},
            ui.confirm: gr.update(visible=False),
            ui.results: gr.update(visible=False),
        }

    def _expired(self) -> Updates:
        return {
            self._ui.status: notice(
                "The server no longer holds this text. Export what you have, or start again.", "error"
            )
        }

    def _reading(self, read: Callable[[str], Updates], *, named_by_file: bool) -> Callable[..., Updates]:
        def _read_upload(paths: str | list[str], request: gr.Request) -> Updates:
            files = [paths] if isinstance(paths, str) else paths
            try:
                with (
                    self._context.reading_for(request),
                    read_once(files, named_by_file=named_by_file) as path,
                ):
                    return {self._ui.status: ""} | read(path)
            except UserError as error:
                return {self._ui.status: notice(str(error), "error")}

        return _read_upload

    def _read_document(self, path: str) -> Updates:
        text, notices = read_document(path)
        check_size(text)
        return {
            self._ui.document: text,
            self._ui.status: parts.notices(notices),
        }

    def _read_samples(self, path: str) -> Updates:
        return {self._ui.samples: join_posts(read_texts(path))}

    def _read_candidates(self, path: str) -> Updates:
        texts = read_corpus(path).texts
        return {
            self._ui.candidates: texts,
            self._ui.candidates_status: notice(f"Candidates: {', '.join(texts)}."),
        }


def _overwrite(*_emptied: str) -> None:
    """Sending the emptied boxes back overwrites the copy of each that Gradio keeps."""


def _hosted_notice(request: gr.Request) -> str:
    host = urlsplit(f"//{request.headers.get('host', '')}").hostname
    is_local = host in ("localhost", "127.0.0.1", "::1") and not request.headers.get("x-forwarded-for")
    return "" if is_local and not settings().space_id else HOSTED
