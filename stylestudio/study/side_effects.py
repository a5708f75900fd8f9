"""What a study does beyond itself: it hides published results, and it uses up posts that other studies need."""

from collections.abc import Collection, Sequence

from sqlalchemy import select

from stylestudio.store.attacks import Attack
from stylestudio.store.database import Database
from stylestudio.store.publishing import studies_in_progress
from stylestudio.store.study_tables import Study, StudyItem
from stylestudio.store.tables import Run
from stylestudio.study.design.items import Item
from stylestudio.study.design.kinds import ATTRIBUTION

_RETURNING = "They come back when it is closed and nobody is still at work."


def hiding_warning(
    db: Database, corpus_id: int | None, run_ids: Collection[int | None], attack_id: int | None
) -> str | None:
    """For a study that is planned."""
    if hidden := _published_and_hidden(db, corpus_id, run_ids, attack_id):
        return f"So as not to give its answers away, this study hides from visitors {hidden}. {_RETURNING}"
    return None


def held_back_notice(db: Database, study: Study) -> str | None:
    """What it hides at this moment."""
    if study.id not in [each.id for each in studies_in_progress(db)]:
        return None
    with db.read() as session:
        run_ids = set(session.scalars(select(StudyItem.run_id).filter_by(study_id=study.id).distinct()))
    if hidden := _published_and_hidden(db, study.corpus_id, run_ids, study.settings.get("attack")):
        return f"The study '{study.name}' is hiding from visitors {hidden}. {_RETURNING}"
    return None


def held_back_notices(
    db: Database, *, corpus_id: int | None = None, attack_id: int | None = None
) -> list[str]:
    """Of every study on that corpus, or on that evaluation of anonymization."""
    notices = [
        held_back_notice(db, study)
        for study in studies_in_progress(db)
        if (study.corpus_id, study.settings.get("attack")) == (corpus_id, attack_id)
    ]
    return [notice for notice in notices if notice]


def shared_post_warnings(
    db: Database, kind: str, items: Sequence[Item | StudyItem], own_id: int | None = None
) -> list[str]:
    """One for each other study that shows the same posts, where either of the two asks who wrote them."""
    warnings = []
    with db.read() as session:
        for other in session.scalars(select(Study).order_by(Study.id)).all():
            other_kind = other.settings.get("kind", ATTRIBUTION)
            if other.id == own_id or not (
                kind == ATTRIBUTION or (other_kind == ATTRIBUTION and other.admitting)
            ):
                continue
            rows = session.execute(
                select(StudyItem.probe_key, StudyItem.text_key).filter_by(study_id=other.id)
            )
            shown = {key for keys in rows for key in keys}
            if shared := sum(item.probe_key in shown or item.text_key in shown for item in items):
                first, second = (
                    ("that study", "this one") if kind == ATTRIBUTION else ("this study", "that one")
                )
                warnings.append(
                    f"The study '{other.name}' shows the posts of {shared:,} of these {len(items):,} items. Nobody "
                    f"is asked who wrote a text that they have seen, so people who take {first} first may get fewer "
                    f"items in {second}, or none. Recruit different people for the two."
                )
    return warnings


def _published_and_hidden(
    db: Database, corpus_id: int | None, run_ids: Collection[int | None], attack_id: int | None
) -> str:
    with db.read() as session:
        if attack_id:
            published = session.scalar(select(Attack.published).filter_by(id=attack_id))
            return (
                "the tables and sentences of the published evaluation that it draws on" if published else ""
            )
        runs = session.scalars(
            select(Run).filter_by(corpus_id=corpus_id, published=True).order_by(Run.label)
        ).all()
    hidden = []
    if used := [run.label for run in runs if run.id in run_ids]:
        hidden.append(f"the published results of {', '.join(used)}, and the links to them")
    if others := [run.label for run in runs if run.id not in run_ids]:
        hidden.append(f"the published posts and rewrites of {', '.join(others)}")
    return ", as well as ".join(hidden)
