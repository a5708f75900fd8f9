"""Ids that pages and links hold are never given out twice, so that an old one cannot reach a new row.

SQLite gives a deleted row's id to the next row. Its AUTOINCREMENT would not, but a backup would not carry the count.
"""

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from stylestudio.store.base import Base
from stylestudio.store.tables import RetiredId

LINKED = ("corpora", "runs", "attacks")


def highest_id(session: Session, table_name: str) -> int:
    """That the table has or ever had."""
    present = session.scalar(select(func.max(Base.metadata.tables[table_name].c.id)))
    retired = session.scalar(select(RetiredId.highest).filter_by(table_name=table_name))
    return max(present or 0, retired or 0)


def new_id(session: Session, table_name: str) -> int | None:
    """None leaves it to PostgreSQL, whose sequences never go back."""
    return highest_id(session, table_name) + 1 if session.get_bind().dialect.name == "sqlite" else None


def retire_ids(session: Session, table_name: str, up_to: int = 0) -> None:
    """Call this before deleting rows."""
    session.merge(RetiredId(table_name=table_name, highest=max(up_to, highest_id(session, table_name))))
    session.flush()
