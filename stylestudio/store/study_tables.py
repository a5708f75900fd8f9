"""Tables for human evaluation. A study copies the texts that it shows, so that it stays frozen."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from stylestudio.store.base import Base, now
from stylestudio.store.tables import Run, StoredCorpus


class Study(Base):
    """Every change to a study's participants or steps first locks this row."""

    __tablename__ = "studies"

    id: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str] = mapped_column(unique=True)  # The unguessable part of its link.
    name: Mapped[str] = mapped_column(unique=True)
    corpus_id: Mapped[int | None] = mapped_column(ForeignKey(StoredCorpus.id, ondelete="SET NULL"))
    fingerprint: Mapped[str]  # Of the items and the examples.
    settings: Mapped[dict[str, Any]]
    plan: Mapped[dict[str, Any]]
    practice: Mapped[list[Any]]
    admitting: Mapped[bool] = mapped_column(default=True)
    encoder: Mapped[str | None]  # The signature behind the items' encoder choices.
    encoder_problem: Mapped[str | None]  # Why it could not load, or what stood in for it.
    created_at: Mapped[datetime] = mapped_column(default=now)


class StudyAuthor(Base):
    __tablename__ = "study_authors"

    study_id: Mapped[int] = mapped_column(ForeignKey("studies.id", ondelete="CASCADE"), primary_key=True)
    author: Mapped[str] = mapped_column(primary_key=True)
    examples: Mapped[list[Any]]


class StudyItem(Base):
    __tablename__ = "study_items"
    __table_args__ = (UniqueConstraint("study_id", "number"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    study_id: Mapped[int] = mapped_column(ForeignKey("studies.id", ondelete="CASCADE"))
    number: Mapped[int]
    method: Mapped[str | None]  # Null for a real post.
    run_id: Mapped[int | None] = mapped_column(ForeignKey(Run.id, ondelete="SET NULL"), index=True)
    source: Mapped[str]
    target: Mapped[str]
    post_index: Mapped[int]  # Of the real post or the original, among its author's posts.
    text: Mapped[str]
    answer: Mapped[str]  # "source" or "target": who wrote the post, or the original of the rewrite.
    probe_key: Mapped[str]  # Digests of the original and of the text. Nobody meets either one twice.
    text_key: Mapped[str]
    source_left: Mapped[bool]  # For its first annotator; later ones alternate.
    encoder_choice: Mapped[str | None]
    # Outside attribution: the original, the meters' readings and, for preference, the other method's rewrite.
    details: Mapped[dict[str, Any]] = mapped_column(default=dict, server_default="{}")


class Participant(Base):
    """Someone who consented. Nothing is stored about anyone who did not."""

    __tablename__ = "study_participants"
    __table_args__ = (UniqueConstraint("identity", "study_id"), UniqueConstraint("study_id", "pseudonym"))

    id: Mapped[int] = mapped_column(primary_key=True)
    study_id: Mapped[int] = mapped_column(ForeignKey("studies.id", ondelete="CASCADE"))
    external_id: Mapped[str]  # As given, for payment.
    identity: Mapped[str]  # Case-folded, since a phone's keyboard adds capitals.
    platform_study: Mapped[str]
    platform_session: Mapped[str]
    pseudonym: Mapped[str]
    consented_at: Mapped[datetime]
    lease_until: Mapped[datetime]  # After this, others may take the steps not yet answered.
    finished_at: Mapped[datetime | None]
    withdrawn_at: Mapped[datetime | None]
    excluded: Mapped[bool] = mapped_column(default=False)
    browser: Mapped[str | None]  # A digest of the secret of the browser that consented.
    asked_to_withdraw_at: Mapped[datetime | None]  # From another browser, so the researcher must confirm it.


class Step(Base):
    """One question put to one person. For an item it is a lease until answered, and a judgment after."""

    __tablename__ = "study_steps"
    __table_args__ = (
        UniqueConstraint("participant_id", "position"),
        UniqueConstraint("item_id", "participant_id"),
    )

    token: Mapped[str] = mapped_column(primary_key=True)  # Random: all that the browser knows it by.
    participant_id: Mapped[int] = mapped_column(ForeignKey("study_participants.id", ondelete="CASCADE"))
    position: Mapped[int]
    kind: Mapped[str]  # "practice", "item" or "check"
    item_id: Mapped[int | None] = mapped_column(ForeignKey("study_items.id", ondelete="CASCADE"))
    # A practice round's place in the study's list, or the number of the item whose examples a check shows.
    material: Mapped[int | None]
    source_left: Mapped[bool]  # In practice and checks, the source's side is the right answer.
    shown_at: Mapped[datetime | None]
    answered_at: Mapped[datetime | None]  # Of the first answer; changing it keeps its place in line.
    revision: Mapped[int] = mapped_column(default=0)  # How many answers were accepted. The last one stands.
    choice: Mapped[
        str | None
    ]  # "source", "target" or a rating. In preference, source is the item's own method.
    confidence: Mapped[int | None]
    seconds: Mapped[float | None]
    browser: Mapped[str | None]  # That gave the answer. No other may change it.
