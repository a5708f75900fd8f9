"""What studies draw on. Whoever can read these outputs and posts can look up a study's answers."""

from sqlalchemy import select

from stylestudio.store.database import Database
from stylestudio.store.study_tables import Study, StudyItem


def runs_in_studies(db: Database) -> set[int]:
    with db.read() as session:
        return {run for run in session.scalars(select(StudyItem.run_id).distinct()) if run is not None}


def corpora_in_studies(db: Database) -> set[int]:
    with db.read() as session:
        return {corpus for corpus in session.scalars(select(Study.corpus_id)) if corpus is not None}
