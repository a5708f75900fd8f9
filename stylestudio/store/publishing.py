"""What visitors may browse: what was published, except what would give away the answers of a study in progress."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, or_, select, update

from stylestudio.core.errors import UserError
from stylestudio.store.attacks import Attack
from stylestudio.store.base import now
from stylestudio.store.database import Database
from stylestudio.store.study_tables import Participant, Study, StudyItem
from stylestudio.store.tables import Run, StoredCorpus


def publish_runs(db: Database, corpus_id: int, run_ids: Collection[int]) -> None:
    """Exactly these runs of the corpus. Its posts are shown with them."""
    with db.write() as session:
        stored = set(session.scalars(select(Run.id).filter_by(corpus_id=corpus_id)))
        if session.get(StoredCorpus, corpus_id) is None or not stored.issuperset(run_ids):
            raise UserError("That corpus, or one of those runs, is no longer in the store. Reload the page.")
        session.execute(update(Run).filter_by(corpus_id=corpus_id).values(published=Run.id.in_(run_ids)))


def publish_attack(db: Database, attack_id: int, published: bool) -> None:
    with db.write() as session:
        session.execute(update(Attack).filter_by(id=attack_id).values(published=published))


def published_corpora(db: Database) -> set[int]:
    with db.read() as session:
        return set(session.scalars(select(Run.corpus_id).filter_by(published=True)))


def studies_in_progress(db: Database) -> list[Study]:
    """Those that admit newcomers, and closed ones where somebody is still at work."""
    with db.read() as session:
        return list(session.scalars(select(Study).where(_in_progress()).order_by(Study.id)))


def runs_in_studies(db: Database) -> set[int]:
    with db.read() as session:
        runs = session.scalars(select(StudyItem.run_id).join(Study).where(_in_progress()).distinct())
        return {run for run in runs if run is not None}


def corpora_in_studies(db: Database) -> set[int]:
    return {study.corpus_id for study in studies_in_progress(db) if study.corpus_id is not None}


def attacks_in_studies(db: Database) -> set[int]:
    return {study.settings["attack"] for study in studies_in_progress(db) if study.settings.get("attack")}


def _in_progress() -> ColumnElement[bool]:
    at_work = select(Participant.study_id).where(
        Participant.finished_at.is_(None), Participant.withdrawn_at.is_(None), Participant.lease_until > now()
    )
    return or_(Study.admitting, Study.id.in_(at_work))
