"""Progress and cancellation for long work, without threading a callback through every function."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import NamedTuple


@dataclass(frozen=True)
class Progress:
    label: str
    done: int = 0
    total: int = 0
    detail: str = ""
    fraction: float | None = None  # Of this step's work, where that is known better than `done` tells.
    seconds_left: float | None = None  # Of the whole job.

    def __str__(self) -> str:
        step = f"{self.label} ({self.done} of {self.total})" if self.total else self.label
        step = f"{step}: {self.detail}" if self.detail else step
        if self.seconds_left is None:
            return step
        if self.seconds_left > 100:
            return f"{step}, about {round(self.seconds_left / 60)} minutes left"
        return f"{step}, about {max(5, 5 * round(self.seconds_left / 5))} seconds left"


Listener = Callable[[Progress], None]

_listener: ContextVar[Listener | None] = ContextVar("progress_listener", default=None)


class Early(NamedTuple):
    """A rewrite ahead of the result, which may differ."""

    input: str
    output: str
    model: str = ""  # That wrote it. Without one, it is a draft by rules.
    before: str = "\n\n"  # What separates it from the one before.


EarlyListener = Callable[[Mapping[int, Early]], None]

_early_listener: ContextVar[EarlyListener | None] = ContextVar("early_listener", default=None)
_queue: ContextVar[Callable[[], None]] = ContextVar("model_queue", default=lambda: None)


def report(label: str, done: int = 0, total: int = 0, *, fraction: float | None = None) -> None:
    """Say how far the work is. This is also where it can be stopped: the listener may raise `Cancelled`.

    Other jobs may run during the call, so never hold a database transaction across it.
    """
    if listener := _listener.get():
        listener(Progress(label, done, total, fraction=fraction))


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def wait_for_language_model() -> None:
    """Where jobs share a machine, only a few may write at once."""
    _queue.get()()


@contextmanager
def queueing(wait: Callable[[], None]) -> Iterator[None]:
    token = _queue.set(wait)
    try:
        yield
    finally:
        _queue.reset(token)


def is_watched() -> bool:
    return _early_listener.get() is not None


def show_early(rewrites: Callable[[], Mapping[int, Early]]) -> None:
    """By their place in the result. They are worked out only if someone is watching."""
    if listener := _early_listener.get():
        listener(rewrites())


@contextmanager
def watching(listener: EarlyListener | None) -> Iterator[None]:
    token = _early_listener.set(listener)
    try:
        yield
    finally:
        _early_listener.reset(token)


@contextmanager
def stage(label: str, done: int, total: int) -> Iterator[None]:
    """One part of a larger job: what is reported inside is shown as a detail of this step."""
    outer = _listener.get()
    if outer is None:
        yield
        return
    outer(Progress(label, done, total))
    with listening(lambda inner: outer(Progress(label, done, total, str(inner)))):
        yield


class Countdown:
    """Adds the time left to what a job's parts report. Their sizes are in any unit, and sum to about `work`."""

    def __init__(self, work: float) -> None:
        self._work, self._done = work, 0.0
        self._started: float | None = None

    @contextmanager
    def part(self, work: float) -> Iterator[None]:
        outer, reached = _listener.get(), 0.0
        self._work = max(self._work, self._done + work)

        def forward(progress: Progress) -> None:
            nonlocal reached
            if progress.fraction is not None:
                self._started = (
                    self._started or time.monotonic()
                )  # A download before it tells nothing of the pace.
                reached = progress.fraction * work
            if self._started and (done := self._done + reached) > 0.03 * self._work:
                pace = (time.monotonic() - self._started) / done
                progress = replace(progress, seconds_left=pace * (self._work - done))
            if outer:
                outer(progress)

        with listening(forward):
            yield
        self._done += work


@contextmanager
def adapting_early(adapt: Callable[[Mapping[int, Early]], Mapping[int, Early]]) -> Iterator[None]:
    """Whoever is watching sees early rewrites only as `adapt` returns them."""
    outer = _early_listener.get()
    with watching((lambda rewrites: outer(adapt(rewrites))) if outer else None):
        yield
