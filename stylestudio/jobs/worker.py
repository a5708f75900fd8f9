"""The worker process: runs jobs and reports back over a pipe."""

import logging
import os
import pickle
import signal
import threading
import traceback
from collections import deque
from multiprocessing.connection import Connection

from stylestudio.errors import Cancelled, UserError
from stylestudio.jobs.job import JobFailed
from stylestudio.progress import Progress, listening

logger = logging.getLogger(__name__)


def work(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends this process.
    if hasattr(os, "nice"):
        os.nice(10)
    _Worker(connection).serve()


class _Worker:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._arrivals = threading.Semaphore(0)
        self._interactive: deque[tuple[str, bytes]] = deque()
        self._batch: deque[tuple[str, bytes]] = deque()
        self._cancelled: set[str] = set()

    def serve(self) -> None:
        threading.Thread(target=self._receive, daemon=True).start()
        while self._arrivals.acquire():
            if self._interactive:
                self._run(*self._interactive.popleft(), batch=False)
            elif self._batch:
                self._run(*self._batch.popleft(), batch=True)

    def _receive(self) -> None:
        while True:
            try:
                kind, job_id, *details = self._connection.recv()
            except (EOFError, OSError):
                os._exit(0)  # The app is gone, so nobody wants the result.
            if kind == "cancel":
                self._cancelled.add(job_id)
            else:
                batch, call = details
                (self._batch if batch else self._interactive).append((job_id, call))
                self._arrivals.release()

    def _run(self, job_id: str, call: bytes, batch: bool) -> None:
        def on_progress(progress: Progress) -> None:
            while batch and self._interactive:
                # In a thread of its own, so that it inherits none of the paused job's torch modes or caches.
                overtaker = threading.Thread(target=self._run, args=(*self._interactive.popleft(), False))
                overtaker.start()
                overtaker.join()
            if job_id in self._cancelled:
                raise Cancelled
            self._connection.send(("progress", job_id, progress))

        try:
            with listening(on_progress):
                on_progress(Progress("Starting"))
                self._connection.send(("result", job_id, pickle.loads(call)()))
        except (UserError, Cancelled) as error:
            self._connection.send(("error", job_id, error))
        except Exception as error:
            # The exception's message may quote the user's text, so the log gets only its type and place.
            logger.error(
                "%s in a job:\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
            )
            self._connection.send(
                ("error", job_id, JobFailed(f"The job failed: {type(error).__name__}: {error}"))
            )
        finally:
            self._cancelled.discard(job_id)
