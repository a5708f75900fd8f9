"""Showing a job's progress and early results, and cancelling it. A browser session follows one job at a time."""

from collections.abc import Callable, Generator
from itertools import islice
from typing import Any, TypeVar

import gradio as gr

from stylestudio.errors import Cancelled, UserError
from stylestudio.jobs import Job
from stylestudio.web.markup import notice, progress_bar, word_diff

T = TypeVar("T")
Updates = dict[Any, Any]

# These handlers only wait for the worker, which does the queueing, and Cancel must find each of them started.
WAITING: dict[str, Any] = {
    "concurrency_id": "waiting",
    "concurrency_limit": 120,
    "api_visibility": "private",
    "show_progress": "hidden",
}

_POLL_SECONDS = 0.3
_EARLY_SHOWN = 32


class Follower:
    def __init__(self, *, start: gr.Button, cancel: gr.Button, status: gr.HTML, early: gr.HTML) -> None:
        self._start, self._cancel, self._status, self._early = self.outputs = [start, cancel, status, early]
        self._running: dict[str | None, Job[Any]] = {}

    def follow(self, submit: Callable[[], Job[T]], request: gr.Request) -> Generator[Updates, None, T | None]:
        """Returns None after showing an error. What is on the page stays until there is a result."""
        if (session := request.session_hash) in self._running:
            return None
        result, status = None, ""
        try:
            job = self._running[session] = submit()
            try:
                yield from self._watch(job)
            finally:
                del self._running[session]
                job.cancel()  # The visitor may have left.
            result = job.result()
        except UserError as error:
            status = notice(str(error), "error")
        except Cancelled:
            status = notice("Cancelled.")
        yield self._buttons(busy=False) | {self._status: status, self._early: ""}
        return result

    def stop(self, request: gr.Request) -> None:
        if job := self._running.get(request.session_hash):
            job.cancel()

    def _watch(self, job: Job[Any]) -> Generator[Updates, None, None]:
        yield self._buttons(busy=True) | {self._status: progress_bar(job.progress)}
        while not job.wait(_POLL_SECONDS):
            yield {self._status: progress_bar(job.progress), self._early: _early_cards(job.early)}

    def _buttons(self, *, busy: bool) -> Updates:
        return {self._start: gr.Button(interactive=not busy), self._cancel: gr.Button(interactive=busy)}


def _early_cards(rewrites: dict[str, str]) -> str:
    cards = "".join(
        f'<div class="ss-card">{word_diff(*each)}</div>' for each in islice(rewrites.items(), _EARLY_SHOWN)
    )
    return cards and f'<p class="ss-muted">A first look, not yet checked. The result may differ.</p>{cards}'
