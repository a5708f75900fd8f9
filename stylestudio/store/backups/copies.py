"""Copying the whole store, while it is in use, to one SQLite file and back. The models' cache is left out."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Table, delete, func, insert, make_url, select, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from stylestudio.core.errors import StoreDamaged, UserError
from stylestudio.core.paths import home
from stylestudio.store import attacks, study_tables  # noqa: F401  (They add their tables to Base.)
from stylestudio.store.base import Base, now
from stylestudio.store.database import Database, default_url
from stylestudio.store.ids import LINKED, highest_id, retire_ids
from stylestudio.store.tables import CacheEntry, RetiredId

_ROWS_A_STEP = 2000


def back_up(db: Database, file: Path) -> int:
    """The store as it was at one moment. Returns the number of rows. The file appears whole or not at all."""
    partial = file.with_name(f".{file.name}.partial")
    # Built on the local disk, since SQLite's locks do not work in a mounted bucket.
    with TemporaryDirectory() as folder:
        local = Path(folder, "backup.sqlite3")
        with _opened(local) as copy, db.read() as source, copy.write() as destination:
            if db.engine.dialect.name == "postgresql":
                source.connection(execution_options={"isolation_level": "REPEATABLE READ"})
            rows = _copy(source, destination)
        try:
            local.chmod(0o600)  # It holds participants' IDs.
            shutil.copyfile(local, partial)
            with suppress(OSError):
                shutil.copymode(local, partial)
            partial.replace(file)
        except OSError as error:
            raise UserError(f"Cannot write {file}: {error.strerror}.") from error
    return rows


def restore(db: Database, file: Path) -> int:
    """Replaces everything, in one transaction. An older backup is migrated on the way, and its file is not touched."""
    with TemporaryDirectory() as folder:
        local = Path(folder, "backup.sqlite3")
        _fetch(file, local)
        try:
            with _opened(local) as copy, copy.read() as source, db.write() as destination:
                if postgres := db.engine.dialect.name == "postgresql":
                    destination.execute(text(f"LOCK TABLE {', '.join(each.name for each in _tables())}"))
                given_out = {name: highest_id(destination, name) for name in LINKED}
                for table in reversed(_tables()):
                    destination.execute(delete(table))
                rows = _copy(source, destination)
                for name, highest in given_out.items():
                    if highest > highest_id(destination, name):
                        retire_ids(destination, name, highest)
                if postgres:
                    _continue_sequences(destination)
        except DBAPIError as error:
            raise UserError(f"Cannot restore {file}, so the store is as it was: {error.orig}") from error
    return rows


def restore_over(file: Path) -> tuple[int, Path | None]:
    """The number of rows, and where what the store held is now. A damaged store is set aside as it is."""
    url, moment = make_url(default_url()), f"{now():%Y%m%d-%H%M%S-%f}"
    own = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
    with TemporaryDirectory() as folder:
        _fetch(file, Path(folder, "backup.sqlite3"))  # Nothing is moved for a backup that is no good.
    if own and own.is_file() and not _is_sound(own):
        kept = own.with_name(f"damaged-{moment}.sqlite3")
        for ending in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                Path(f"{own}{ending}").rename(f"{kept}{ending}")
        return restore(Database(), file), kept
    try:
        if is_empty(db := Database()):
            return restore(db, file), None
        back_up(db, kept := home() / f"before-restore-{moment}.sqlite3")
    except StoreDamaged as error:
        raise UserError("The store is damaged. Set STYLESTUDIO_DATABASE_URL to a new database.") from error
    return restore(db, file), kept


def is_empty(db: Database) -> bool:
    holding = [table for table in _tables() if table.name != RetiredId.__tablename__]
    with db.read() as session:
        return not any(session.execute(select(1).select_from(table).limit(1)).first() for table in holding)


def _tables() -> list[Table]:
    return [table for table in Base.metadata.sorted_tables if table.name != CacheEntry.__tablename__]


@contextmanager
def _opened(file: Path) -> Iterator[Database]:
    db = Database(f"sqlite:///{file}")
    try:
        yield db
    finally:
        db.engine.dispose()  # The last connection to close folds the write-ahead log into the file.


def _fetch(file: Path, local: Path) -> None:
    try:
        shutil.copyfile(file, local)
        with closing(sqlite3.connect(local)) as connection:
            connection.execute("SELECT version_num FROM alembic_version")
            connection.execute("SELECT id FROM saved_rewrites")
        sound = _is_sound(local)
    except OSError as error:
        raise UserError(f"Cannot read {file}: {error.strerror}.") from error
    except sqlite3.DatabaseError:
        sound = False
    if not sound:
        raise UserError(f"{file} is damaged, or is not a backup of StyleStudio. The store is as it was.")


def _is_sound(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(file, timeout=60)) as connection:
            return connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    except sqlite3.OperationalError as error:  # A lock or a full disk says nothing of the file.
        raise UserError(f"Cannot read {file}: {error}.") from error
    except sqlite3.DatabaseError:
        return False


def _copy(source: Session, destination: Session) -> int:
    count = 0
    for table in _tables():
        found = source.execute(select(table).execution_options(yield_per=_ROWS_A_STEP))
        for rows in found.mappings().partitions():
            destination.execute(insert(table), list(map(dict, rows)))
            count += len(rows)
    return count


def _continue_sequences(session: Session) -> None:
    for table in _tables():
        if (column := table.autoincrement_column) is not None:
            following = highest_id(session, table.name) + 1
            session.execute(
                select(func.setval(func.pg_get_serial_sequence(table.name, column.name), following, False))
            )
