"""The worker process: runs jobs and reports back over a pipe."""

import os
import pickle
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection

from stylestudio.core.memory import limit_kernel_caches, return_freed_memory, share_one_heap
from stylestudio.core.progress import Progress, queueing
from stylestudio.jobs.running import Message, Overdue, run_reporting
from stylestudio.jobs.turns import Place, Turns

MOST_STARTED = 120  # Interactive jobs. Each makes its draft, and then queues for the language model.


def work(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends this process.
    if hasattr(os, "nice"):
        os.nice(10)
    limit_kernel_caches()
    share_one_heap()
    _Worker(connection).serve()


class _Worker:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._sending = threading.Lock()
        self._turns = Turns()
        self._cancelled: dict[str, threading.Event] = {}

    def serve(self) -> None:
        # A thread for each job, so that none inherits a paused one's torch modes or caches.
        threads = ThreadPoolExecutor(MOST_STARTED + 1)
        while True:
            try:
                kind, job_id, *details = self._connection.recv()
            except (EOFError, OSError):
                os._exit(0)  # The app is gone, so nobody wants the result.
            if kind == "run":
                self._cancelled[job_id] = threading.Event()
                threads.submit(self._run, job_id, *details)
            elif cancelled := self._cancelled.get(job_id):
                cancelled.set()
                self._turns.wake()

    def _run(self, job_id: str, batch: bool, minutes: float | None, call: bytes) -> None:
        cancelled, started = self._cancelled[job_id].is_set, time.monotonic()

        def send(message: Message) -> None:
            with self._sending:
                self._connection.send((job_id, *message))

        def may_go_on() -> bool:
            self._turns.give_way(place)
            if minutes and time.monotonic() - started > 60 * minutes:
                raise Overdue(minutes)
            return not cancelled()

        def tell(number: int) -> None:
            send(("progress", Progress(f"The model is busy, and you are number {number} in its queue")))

        place = Place(batch, cancelled)
        with self._turns.taking(place), queueing(lambda: self._turns.queue_to_write(place, tell)):
            run_reporting(lambda: pickle.loads(call)(), send, may_go_on, early=not batch)
        del self._cancelled[job_id]
        return_freed_memory()
