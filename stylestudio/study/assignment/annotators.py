"""The researcher's decisions about annotators."""

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from stylestudio.core.errors import UserError
from stylestudio.store.base import now
from stylestudio.store.database import Database
from stylestudio.store.study_tables import Participant, Study
from stylestudio.study.assignment import leases
from stylestudio.study.assignment.participation import erase_judgments
from stylestudio.study.studies import changing


def set_excluded(db: Database, code: str, who: str, excluded: bool) -> str:
    """Their judgments are kept but do not count, which reopens their items. Returns the pseudonym.

    Someone reinstated goes on where they were, and a request to withdraw that was made in their name is dropped.
    """
    with changing(db, code) as (session, study):
        person = _named(session, study, who)
        if person.withdrawn_at:
            raise UserError(f"{person.pseudonym} has withdrawn, and has no judgments.")
        if not excluded:
            _reinstate(session, study, person)
        elif not person.excluded:
            person.excluded, person.lease_until = True, now()
        return person.pseudonym


def _reinstate(session: Session, study: Study, person: Participant) -> None:
    if person.excluded:
        leases.give_up_taken(session, study, person)
    # Finishing renews the lease. Older stores also mark as finished whoever came back while excluded.
    if person.finished_at and person.finished_at > person.lease_until:
        person.finished_at = None
    person.excluded, person.asked_to_withdraw_at = False, None


def withdraw_annotator(db: Database, code: str, who: str) -> str:
    """For someone who asks the researcher. It cannot be undone. Returns the pseudonym."""
    with changing(db, code) as (session, study):
        person = _named(session, study, who)
        erase_judgments(session, person)
        return person.pseudonym


def _named(session: Session, study: Study, who: str) -> Participant:
    who = who.replace("\0", "").strip()
    by_pseudonym = Participant.pseudonym == who.upper()
    person = session.scalar(
        select(Participant)
        .where(Participant.study_id == study.id, or_(by_pseudonym, Participant.identity == who.casefold()))
        .order_by(by_pseudonym.desc())
    )
    if person is None:
        raise UserError(f"Nobody in this study has the pseudonym or the ID '{who}'.")
    return person
