"""Keeping a store whose disk does not last: backups on a schedule, and the latest one restored at start-up."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from stylestudio.core.errors import UserError
from stylestudio.core.settings import settings
from stylestudio.store.backups.copies import back_up, is_empty, restore
from stylestudio.store.backups.hosts import require_private_buckets
from stylestudio.store.base import now
from stylestudio.store.database import Database

logger = logging.getLogger(__name__)

KEPT = 24


def snapshots_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("snapshot-*.sqlite3"))


def take_snapshot(db: Database, folder: Path) -> None:
    back_up(db, folder / f"snapshot-{now():%Y%m%d-%H%M%S-%f}.sqlite3")
    for old in snapshots_in(folder)[:-KEPT]:
        old.unlink(missing_ok=True)


@contextmanager
def keeping_snapshots(db: Database) -> Iterator[None]:
    """A damaged latest snapshot stops the start: going on empty would soon push the good ones out."""
    require_private_buckets(db)
    if (folder := settings().snapshots) is None:
        yield
        return
    if not folder.is_dir():
        raise UserError(f"STYLESTUDIO_SNAPSHOTS is {folder}, which is not a folder. Is the bucket mounted?")
    if (earlier := snapshots_in(folder)) and is_empty(db):
        restore(db, earlier[-1])
    take_snapshot(db, folder)
    stop, seconds = threading.Event(), 60 * settings().snapshot_minutes

    def keep() -> None:
        while not stop.wait(seconds):
            try:
                take_snapshot(db, folder)
            except Exception as error:
                logger.error("No snapshot was taken: %s", error)

    thread = threading.Thread(target=keep, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
        take_snapshot(db, folder)
