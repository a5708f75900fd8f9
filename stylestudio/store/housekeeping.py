"""Renaming and deleting corpora and runs. What a study uses stays as it is."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from stylestudio.core.errors import UserError
from stylestudio.store.corpora import unused_name
from stylestudio.store.database import Database
from stylestudio.store.ids import retire_ids
from stylestudio.store.study_tables import Study, StudyItem
from stylestudio.store.tables import (
    Identification,
    Output,
    PairFailure,
    PairScore,
    Run,
    StoredCorpus,
    StoredPost,
)

_RESERVED = (
    "real",
    "Source",
    "Target",
)  # For real posts in studies, and for identification's reference rows.


def rename_corpus(db: Database, corpus_id: int, name: str, *, numbered: bool = False) -> None:
    """With `numbered`, a name that is taken gets a number."""
    with db.write() as session:
        taken = list(session.scalars(select(StoredCorpus.name).where(StoredCorpus.id != corpus_id)))
        _corpus(session, corpus_id).name = _checked(unused_name(name, taken) if numbered else name, taken)


def rename_run(db: Database, corpus_id: int, run_id: int, name: str) -> None:
    with db.write() as session:
        run = _run(session, corpus_id, run_id)
        label = run.label
        taken = session.scalars(select(Run.label).filter_by(corpus_id=corpus_id).where(Run.id != run.id))
        run.label = _checked(name, [*taken, *_RESERVED])
        session.execute(
            update(Identification).filter_by(corpus_id=corpus_id, label=label).values(label=run.label)
        )


def delete_run(db: Database, corpus_id: int, run_id: int) -> None:
    with db.write() as session:
        run = _run(session, corpus_id, run_id)
        session.execute(delete(Identification).filter_by(corpus_id=corpus_id, label=run.label))
        _delete_runs(session, [run_id])


def delete_corpus(db: Database, corpus_id: int) -> None:
    with db.write() as session:
        corpus = _corpus(session, corpus_id)
        if study := session.scalar(select(Study.name).filter_by(corpus_id=corpus_id)):
            raise UserError(f"The study {study} uses this corpus, so it is kept.")
        _delete_runs(session, list(session.scalars(select(Run.id).filter_by(corpus_id=corpus_id))))
        for table in (Identification, StoredPost):
            session.execute(delete(table).filter_by(corpus_id=corpus_id))
        retire_ids(session, StoredCorpus.__tablename__)
        session.delete(corpus)


def _corpus(session: Session, corpus_id: int) -> StoredCorpus:
    if corpus := session.get(StoredCorpus, corpus_id):
        return corpus
    raise UserError("That corpus is no longer in the store. Reload the page.")


def _run(session: Session, corpus_id: int, run_id: int) -> Run:
    if not (run := session.scalar(select(Run).filter_by(id=run_id, corpus_id=corpus_id))):
        raise UserError("That run is no longer in the store. Reload the page.")
    if study := session.scalar(select(Study.name).join(StudyItem).where(StudyItem.run_id == run.id).limit(1)):
        raise UserError(f"The study {study} uses {run.label}, so it stays as it is.")
    return run


def _delete_runs(session: Session, ids: list[int]) -> None:
    retire_ids(session, Run.__tablename__)
    for table in (Output, PairFailure, PairScore):
        session.execute(delete(table).where(table.run_id.in_(ids)))
    session.execute(delete(Run).where(Run.id.in_(ids)))


def _checked(name: str, taken: list[str]) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= 100 or not name.isprintable():
        raise UserError("Give a name of up to 100 characters.")
    if name in taken:
        raise UserError(f"The name {name} is taken. Choose another.")
    return name
