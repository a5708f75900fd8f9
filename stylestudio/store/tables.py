"""Tables for saved rewrites, corpora, runs, scores and the cache."""

from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, ForeignKey, false
from sqlalchemy.orm import Mapped, mapped_column

from stylestudio.store.base import Base, now


class SavedRewrite(Base):
    """One rewrite that a user chose to keep."""

    __tablename__ = "saved_rewrites"

    id: Mapped[int] = mapped_column(primary_key=True)
    batch: Mapped[str] = mapped_column(index=True)
    input: Mapped[str]
    output: Mapped[str]
    flags: Mapped[list[Any]]
    method: Mapped[str]
    models: Mapped[dict[str, Any]]
    settings: Mapped[dict[str, Any]]
    seed: Mapped[int] = mapped_column(BigInteger)
    created_at: Mapped[datetime] = mapped_column(default=now)


class StoredCorpus(Base):
    __tablename__ = "corpora"

    id: Mapped[int] = mapped_column(primary_key=True)
    fingerprint: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)


class StoredPost(Base):
    __tablename__ = "posts"

    corpus_id: Mapped[int] = mapped_column(ForeignKey("corpora.id"), primary_key=True)
    author: Mapped[str] = mapped_column(primary_key=True)
    index: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]
    role: Mapped[str | None]


class Run(Base):
    """One method's outputs on one corpus, made here or imported."""

    __tablename__ = "runs"

    id: Mapped[int] = mapped_column(primary_key=True)
    corpus_id: Mapped[int] = mapped_column(ForeignKey("corpora.id"), index=True)
    # Of everything that decides the outputs, so that the same request resumes the same run.
    fingerprint: Mapped[str] = mapped_column(unique=True)
    method: Mapped[str]
    label: Mapped[str]  # The name in tables and outputs files; unique within the corpus.
    imported: Mapped[bool]
    models: Mapped[dict[str, Any]]  # By role.
    stand_ins: Mapped[list[Any]] = mapped_column(default=list, server_default="[]")  # Their roles.
    settings: Mapped[dict[str, Any]]
    seed: Mapped[int | None] = mapped_column(BigInteger)
    # For its manifest: "versions" of packages, and "named_models" by role.
    made_with: Mapped[dict[str, Any]] = mapped_column(default=dict, server_default="{}")
    published: Mapped[bool] = mapped_column(default=False, server_default=false())
    created_at: Mapped[datetime] = mapped_column(default=now)


class Output(Base):
    """The rewrite of a source's post for a target. A pair's outputs are stored together or not at all."""

    __tablename__ = "outputs"

    run_id: Mapped[int] = mapped_column(ForeignKey("runs.id"), primary_key=True)
    source: Mapped[str] = mapped_column(primary_key=True)
    target: Mapped[str] = mapped_column(primary_key=True)
    index: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]
    flags: Mapped[list[Any]]  # {"kind", "message"} objects


class PairFailure(Base):
    """Why a pair has no outputs. Running again retries it."""

    __tablename__ = "pair_failures"

    run_id: Mapped[int] = mapped_column(ForeignKey("runs.id"), primary_key=True)
    source: Mapped[str] = mapped_column(primary_key=True)
    target: Mapped[str] = mapped_column(primary_key=True)
    message: Mapped[str]


class PairScore(Base):
    """A pair's scores under one signature. A score that is undefined for the pair is null."""

    __tablename__ = "pair_scores"

    run_id: Mapped[int] = mapped_column(ForeignKey("runs.id"), primary_key=True)
    signature: Mapped[str] = mapped_column(primary_key=True)
    source: Mapped[str] = mapped_column(primary_key=True)
    target: Mapped[str] = mapped_column(primary_key=True)
    away: Mapped[float | None]
    towards: Mapped[float | None]
    sim: Mapped[float | None]
    joint: Mapped[float | None]
    post_meanings: Mapped[list[Any]]  # Each output against its input, by index.
    flag_kinds: Mapped[list[Any]]  # Copied from the outputs, so that filtering need not read them.
    audit: Mapped[dict[str, Any] | None]  # Faithful Joint and the like, with their own signature.
    post_audits: Mapped[list[Any] | None]


class Identification(Base):
    """Where one pair's rewrites rank its source and its target among a pool of authors (1 is first)."""

    __tablename__ = "identifications"

    corpus_id: Mapped[int] = mapped_column(ForeignKey("corpora.id"), primary_key=True)
    signature: Mapped[str] = mapped_column(primary_key=True)  # The encoder and the pool.
    label: Mapped[str] = mapped_column(primary_key=True)  # A method, or the reference rows Source and Target.
    source: Mapped[str] = mapped_column(primary_key=True)
    target: Mapped[str] = mapped_column(primary_key=True)
    source_rank: Mapped[int]
    target_rank: Mapped[int]
    pool_size: Mapped[int]
    saw_indexed_posts: Mapped[bool]  # True of imported outputs, whose makers saw every post.


class RetiredId(Base):
    """The highest id that a table had when rows were last deleted from it."""

    __tablename__ = "retired_ids"

    table_name: Mapped[str] = mapped_column(primary_key=True)
    highest: Mapped[int]


class CacheEntry(Base):
    """A model's result for a corpus text, so that it is never computed twice."""

    __tablename__ = "cache"

    key: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[bytes]
