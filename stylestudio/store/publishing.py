"""What visitors to a public copy may browse."""

from collections.abc import Collection

from sqlalchemy import select, update

from stylestudio.store.attacks import Attack
from stylestudio.store.database import Database
from stylestudio.store.tables import Run


def publish_runs(db: Database, corpus_id: int, labels: Collection[str]) -> None:
    """Exactly these runs of the corpus. Its posts are shown with them."""
    with db.write() as session:
        session.execute(update(Run).filter_by(corpus_id=corpus_id).values(published=Run.label.in_(labels)))


def publish_attack(db: Database, attack_id: int, published: bool) -> None:
    with db.write() as session:
        session.execute(update(Attack).filter_by(id=attack_id).values(published=published))


def published_corpora(db: Database) -> set[int]:
    with db.read() as session:
        return set(session.scalars(select(Run.corpus_id).filter_by(published=True)))
