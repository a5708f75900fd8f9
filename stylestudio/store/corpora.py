"""Storing corpora and reading them back."""

import hashlib
import json
from collections.abc import Iterable
from typing import Protocol

from sqlalchemy import insert, select

from stylestudio.store.database import Database
from stylestudio.store.ids import new_id
from stylestudio.store.tables import StoredCorpus, StoredPost


class PostLike(Protocol):
    @property
    def author(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def role(self) -> str | None: ...


def fingerprint(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _by_author(posts: Iterable[PostLike]) -> dict[str, list[tuple[str, str | None]]]:
    by_author: dict[str, list[tuple[str, str | None]]] = {}
    for post in posts:
        by_author.setdefault(post.author, []).append((post.text, post.role))
    return by_author


def corpus_holding(db: Database, posts: Iterable[PostLike]) -> int | None:
    with db.read() as session:
        return session.scalar(select(StoredCorpus.id).filter_by(fingerprint=fingerprint(_by_author(posts))))


def save_corpus(db: Database, name: str, posts: Iterable[PostLike]) -> int:
    """The id of the corpus with exactly these posts, stored now if it is new."""
    digest = fingerprint(by_author := _by_author(posts))
    with db.write() as session:
        if known := session.scalar(select(StoredCorpus.id).filter_by(fingerprint=digest)):
            return known
        corpus = StoredCorpus(
            id=new_id(session, StoredCorpus.__tablename__),
            fingerprint=digest,
            name=unused_name(name, session.scalars(select(StoredCorpus.name))),
        )
        session.add(corpus)
        session.flush()
        session.execute(
            insert(StoredPost),
            [
                {"corpus_id": corpus.id, "author": author, "index": index, "text": text, "role": role}
                for author, own in by_author.items()
                for index, (text, role) in enumerate(own)
            ],
        )
        return corpus.id


def unused_name(name: str, taken: Iterable[str]) -> str:
    names = set(taken)
    candidates = [name, *(f"{name} ({number})" for number in range(2, len(names) + 2))]
    return next(candidate for candidate in candidates if candidate not in names)


def list_corpora(db: Database) -> list[StoredCorpus]:
    with db.read() as session:
        return list(session.scalars(select(StoredCorpus).order_by(StoredCorpus.id)))


def load_posts(db: Database, corpus_id: int) -> list[StoredPost]:
    """Ordered by author, then by index."""
    query = select(StoredPost).filter_by(corpus_id=corpus_id).order_by(StoredPost.author, StoredPost.index)
    with db.read() as session:
        return list(session.scalars(query))
