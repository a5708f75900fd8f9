"""Evaluations of anonymization methods: their tables and queries."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, false, select
from sqlalchemy.orm import Mapped, mapped_column

from stylestudio.store.base import Base, now
from stylestudio.store.corpora import fingerprint
from stylestudio.store.database import Database
from stylestudio.store.ids import new_id


class Attack(Base):
    """One sample of one corpus, under one set of attackers and meters."""

    __tablename__ = "attacks"

    id: Mapped[int] = mapped_column(primary_key=True)
    fingerprint: Mapped[str] = mapped_column(unique=True)
    corpus_name: Mapped[str]
    details: Mapped[dict[str, Any]]
    published: Mapped[bool] = mapped_column(default=False, server_default=false())
    created_at: Mapped[datetime] = mapped_column(default=now)


class AttackRow(Base):
    __tablename__ = "attack_rows"

    attack_id: Mapped[int] = mapped_column(ForeignKey("attacks.id"), primary_key=True)
    label: Mapped[str] = mapped_column(primary_key=True)
    summary: Mapped[dict[str, Any]]
    sentences: Mapped[list[Any]] = mapped_column(deferred=True)
    created_at: Mapped[datetime] = mapped_column(default=now)


def open_attack(db: Database, corpus_name: str, details: Mapping[str, Any]) -> int:
    key = fingerprint(details)
    with db.write() as session:
        attack = session.scalar(select(Attack).filter_by(fingerprint=key))
        if attack is None:
            attack = Attack(
                id=new_id(session, Attack.__tablename__),
                fingerprint=key,
                corpus_name=corpus_name,
                details=dict(details),
            )
            session.add(attack)
            session.flush()
        return attack.id


def replace_row(
    db: Database, attack_id: int, label: str, summary: Mapping[str, Any], sentences: Sequence[Any]
) -> None:
    with db.write() as session:
        session.merge(
            AttackRow(attack_id=attack_id, label=label, summary=dict(summary), sentences=list(sentences))
        )


def list_attacks(db: Database) -> list[Attack]:
    """Those with at least one row, newest first."""
    with db.read() as session:
        return list(
            session.scalars(
                select(Attack).where(Attack.id.in_(select(AttackRow.attack_id))).order_by(Attack.id.desc())
            )
        )


def load_summaries(db: Database, attack_id: int) -> dict[str, dict[str, Any]]:
    with db.read() as session:
        rows = session.scalars(
            select(AttackRow).filter_by(attack_id=attack_id).order_by(AttackRow.created_at)
        )
        return {row.label: row.summary for row in rows}


def load_sentences(db: Database, attack_id: int, label: str) -> list[dict[str, Any]]:
    with db.read() as session:
        return session.scalar(select(AttackRow.sentences).filter_by(attack_id=attack_id, label=label)) or []
