"""Peak memory over a stretch of work."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import psutil

_SAMPLE_SECONDS = 0.05


@dataclass
class Peak:
    gigabytes: float = 0.0


@contextmanager
def peak_memory(pid: int | None = None) -> Iterator[Peak]:
    """Resident memory, sampled, since the system's own high-water mark cannot be reset everywhere."""
    process, peak, finished = psutil.Process(pid), Peak(), threading.Event()

    def sample() -> None:
        while True:
            peak.gigabytes = max(peak.gigabytes, process.memory_info().rss / 1e9)
            if finished.wait(_SAMPLE_SECONDS):
                return

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield peak
    finally:
        finished.set()
        sampler.join()
