"""Progress and cancellation for long work, without threading a callback through every function."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    label: str
    done: int = 0
    total: int = 0
    detail: str = ""

    def __str__(self) -> str:
        step = f"{self.label} ({self.done} of {self.total})" if self.total else self.label
        return f"{step}: {self.detail}" if self.detail else step


Listener = Callable[[Progress], None]

_listener: ContextVar[Listener | None] = ContextVar("progress_listener", default=None)

EarlyListener = Callable[[Mapping[str, str]], None]

_early_listener: ContextVar[EarlyListener | None] = ContextVar("early_listener", default=None)


def report(label: str, done: int = 0, total: int = 0) -> None:
    """Say how far the work is. This is also where it can be stopped: the listener may raise `Cancelled`.

    Other jobs may run during the call, so never hold a database transaction across it.
    """
    if listener := _listener.get():
        listener(Progress(label, done, total))


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def show_early(rewrites: Callable[[], Mapping[str, str]]) -> None:
    """Outputs by input, ahead of the result, which may differ. They are worked out only if someone is watching."""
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
