"""Jobs take turns at the models. One runs at a time, and may be paused wherever it reports progress."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

_TURN_SECONDS = 0.5


@dataclass(eq=False)
class _Place:
    batch: bool
    used: float = 0.0  # Seconds.


class Turns:
    """Interactive jobs go first, and among them the one that has had least time. So a short job never waits long."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: list[_Place] = []
        self._holder: _Place | None = None
        self._since = 0.0

    @contextmanager
    def taking(self, *, batch: bool, cancelled: Callable[[], bool]) -> Iterator[Callable[[], None]]:
        """Yields the function that gives way. A cancelled job stops waiting, and must then end at once."""
        place = _Place(batch)

        def give_way() -> None:
            with self._changed:
                overtaken = batch and any(not other.batch for other in self._waiting)
                if self._holder is place and (overtaken or time.monotonic() - self._since >= _TURN_SECONDS):
                    self._release(place)
                    self._await(place, cancelled)

        with self._changed:
            self._await(place, cancelled)
        try:
            yield give_way
        finally:
            with self._changed:
                self._release(place)

    def wake(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def _await(self, place: _Place, cancelled: Callable[[], bool]) -> None:
        def is_next() -> bool:
            return self._holder is None and place is min(
                self._waiting, key=lambda each: (each.batch, each.used)
            )

        self._waiting.append(place)
        self._changed.wait_for(lambda: cancelled() or is_next())
        if is_next():
            self._holder, self._since = place, time.monotonic()
        self._waiting.remove(place)
        self._changed.notify_all()

    def _release(self, place: _Place) -> None:
        if self._holder is place:
            place.used += time.monotonic() - self._since
            self._holder = None
            self._changed.notify_all()
