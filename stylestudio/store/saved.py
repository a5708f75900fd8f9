"""Rewrites that a user chose to keep."""

from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import select

from stylestudio.store.corpora import fingerprint
from stylestudio.store.database import Database
from stylestudio.store.tables import SavedRewrite

_FIELDS = ("input", "output", "flags", "method", "models", "settings", "seed")


def save_rewrites(db: Database, records: Iterable[Mapping[str, Any]]) -> None:
    """Saving the same batch again changes nothing."""
    rows = [{field: record[field] for field in _FIELDS} for record in records]
    batch = fingerprint(rows)
    with db.write() as session:
        if not session.scalar(select(SavedRewrite.id).filter_by(batch=batch).limit(1)):
            session.add_all(SavedRewrite(batch=batch, **row) for row in rows)


def load_saved(db: Database) -> list[dict[str, Any]]:
    """Oldest first."""
    with db.read() as session:
        return [
            {field: getattr(saved, field) for field in _FIELDS}
            | {"saved_at": f"{saved.created_at:%Y-%m-%dT%H:%M:%SZ}"}
            for saved in session.scalars(select(SavedRewrite).order_by(SavedRewrite.id))
        ]
