"""What an annotator can do. Each action returns the next screen, after its changes are committed.

All state is in the store and every action can be repeated, so a refresh, a second tab, a retry or a restart
of the server carries on in place.
"""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from stylestudio.core.errors import UserError
from stylestudio.store.backups.hosts import require_lasting_store
from stylestudio.store.base import now
from stylestudio.store.database import Database
from stylestudio.store.study_tables import Participant, Step, Study
from stylestudio.study.assignment import leases, screens
from stylestudio.study.assignment.platforms import Visitor
from stylestudio.study.assignment.screens import Screen
from stylestudio.study.studies import changing, study_at

_GONE = "While you were away, that text went to someone else, so your answer to it was not needed."
_ANSWERED = "You had already answered that one, perhaps in another tab. Your earlier answer stands."
_SEEN_ALL = "You have seen this study's texts in another of our studies, so it has none left for you."
_SEEN_SOME = (
    "You had fewer questions, because you have seen this study's other texts in another of our studies."
)
_STOPPED = "There are no more questions for you, and your answers are saved."


@dataclass(frozen=True)
class Answer:
    token: str
    revision: int  # As on the screen that was answered. A repeat of an accepted answer is out of date.
    side: str
    confidence: int | None = None
    seconds: float | None = None

    def __post_init__(self) -> None:
        if self.side not in ("A", "B", *"12345"):
            raise UserError("Choose Author A or Author B, or another of the answers on offer.")
        if self.confidence is not None and (
            type(self.confidence) is not int or not 1 <= self.confidence <= 3
        ):
            raise UserError("Confidence is 1, 2, 3 or nothing.")
        timed = self.seconds is None or (type(self.seconds) in (int, float) and abs(self.seconds) < 1e9)
        if not isinstance(self.token, str) or type(self.revision) is not int or not timed:
            raise UserError("That answer was not understood. Reload the page and try again.")


def look(db: Database, code: str, visitor: Visitor | None) -> Screen:
    require_lasting_store(db)
    with db.read() as session:
        study = study_at(session, code)
        if visitor is None:
            return screens.screen(study, "identify")
        if _find(session, study, visitor) is None:
            return _doorstep(session, study, visitor)
    return _resume(db, code, visitor)


def consent(db: Database, code: str, visitor: Visitor) -> Screen:
    require_lasting_store(db)
    with changing(db, code) as (session, study):
        if not (_find(session, study, visitor) or leases.admit(session, study, visitor)):
            return _nothing_left(session, study, visitor)
    return _resume(db, code, visitor)


def decline(db: Database, code: str, visitor: Visitor) -> Screen:
    """Stores nothing. From an old tab of someone who has since consented, it just shows where they are."""
    with db.read() as session:
        study = study_at(session, code)
        if _find(session, study, visitor) is None:
            return screens.exit_screen(study, "declined", visitor)
    return _resume(db, code, visitor)


def answer(db: Database, code: str, visitor: Visitor, given: Answer) -> Screen:
    """`saved` in the result says whether the store now holds this answer."""

    def record(session: Session, study: Study, _: Participant, steps: list[Step]) -> Screen:
        step = next((step for step in steps if step.token == given.token), None)
        if step is None:
            return {**_current(session, study, visitor, steps), "notice": _GONE}
        if given.side not in (answers := screens.kind_of(study).answers):
            raise UserError(f"Choose {' or '.join(answers.values())}.")
        choice = screens.role_of(step, given.side)
        answerable = _unanswered(steps), screens.previous_step(steps, visitor)
        if step in answerable and step.revision == given.revision:
            elapsed = (now() - (step.shown_at or now())).total_seconds()
            # The browser knows how long the item was in view, but it cannot be longer than it has been out.
            spent = elapsed if given.seconds is None else max(given.seconds, 0)
            step.seconds = round(min((step.seconds or 0) + spent, elapsed), 3)
            step.answered_at = step.answered_at or now()
            step.choice, step.confidence, step.revision = choice, given.confidence, step.revision + 1
            step.browser = visitor.browser
        result = {**_current(session, study, visitor, steps), "saved": step.choice == choice}
        if step.kind == "practice" and step.choice:
            feedback = study.practice[step.material or 0].get("feedback")
            result |= {"feedback": feedback} if feedback else {"solution": screens.side_of(step, "source")}
        elif step.choice and not result["saved"]:
            result["notice"] = _ANSWERED
        return result

    return {"saved": False, **_act(db, code, visitor, record)}


def go_back(db: Database, code: str, visitor: Visitor) -> Screen:
    def show(session: Session, study: Study, _: Participant, steps: list[Step]) -> Screen:
        if step := screens.previous_step(steps, visitor):
            return screens.step_screen(session, study, visitor, steps, step)
        return _current(session, study, visitor, steps)

    return _act(db, code, visitor, show)


def finish(db: Database, code: str, visitor: Visitor) -> Screen:
    def close(session: Session, study: Study, person: Participant, steps: list[Step]) -> Screen:
        if _unanswered(steps):
            return _current(session, study, visitor, steps)
        person.finished_at = now()
        return screens.exit_screen(study, "complete", visitor)

    return _act(db, code, visitor, close)


def withdraw(db: Database, code: str, visitor: Visitor) -> Screen:
    """An ID is no proof of who is asking, so another browser's request waits for the researcher."""
    with changing(db, code) as (session, study):
        if (person := _find(session, study, visitor)) and not person.withdrawn_at:
            if not _did_it_all(session, person, visitor):
                person.asked_to_withdraw_at = person.asked_to_withdraw_at or now()
                return screens.screen(study, "requested")
            erase_judgments(session, person)
        return screens.exit_screen(study, "withdrawn", visitor)


def _did_it_all(session: Session, person: Participant, visitor: Visitor) -> bool:
    """Whether this browser gave the consent and every answer."""
    answered_in = session.scalars(
        select(Step.browser).where(Step.participant_id == person.id, Step.choice.is_not(None))
    )
    return visitor.browser is not None and {person.browser, *answered_in} == {visitor.browser}


def erase_judgments(session: Session, person: Participant) -> None:
    """The ID stays, so that they can be paid and cannot come back to judge the same probes again."""
    session.execute(delete(Step).filter_by(participant_id=person.id))
    person.withdrawn_at, person.asked_to_withdraw_at = person.withdrawn_at or now(), None


def _resume(db: Database, code: str, visitor: Visitor) -> Screen:
    return _act(db, code, visitor, lambda session, study, _, steps: _current(session, study, visitor, steps))


def _act(
    db: Database,
    code: str,
    visitor: Visitor,
    action: Callable[[Session, Study, Participant, list[Step]], Screen],
) -> Screen:
    """Runs the action for someone who is under way. Anyone else gets the screen that fits them."""
    with changing(db, code) as (session, study):
        person = _find(session, study, visitor)
        if person is None:
            return _doorstep(session, study, visitor)
        if person.withdrawn_at:
            return screens.exit_screen(study, "withdrawn", visitor)
        if person.finished_at:
            return screens.exit_screen(study, "complete", visitor)
        if person.excluded:
            # Whether to pay them is the researcher's decision, so they are not left without a code.
            return {**screens.exit_screen(study, "complete", visitor), "message": _STOPPED}
        # Prolific issues a new session to someone who returned the study and took it up again.
        person.platform_session = visitor.platform_session or person.platform_session
        leases.renew(session, study, person)
        steps = list(
            session.scalars(select(Step).filter_by(participant_id=person.id).order_by(Step.position))
        )
        if not any(step.kind == "item" for step in steps):
            # They left before judging anything. The next visit looks for items again.
            person.lease_until = now()
            return _nothing_left(session, study, visitor)
        return action(session, study, person, steps)


def _find(session: Session, study: Study, visitor: Visitor) -> Participant | None:
    return session.scalar(select(Participant).filter_by(study_id=study.id, identity=visitor.identity))


def _doorstep(session: Session, study: Study, visitor: Visitor) -> Screen:
    if leases.has_room(session, study, visitor):
        return screens.consent_screen(study)
    return _nothing_left(session, study, visitor)


def _nothing_left(session: Session, study: Study, visitor: Visitor) -> Screen:
    full = screens.exit_screen(study, "full", visitor)
    if leases.held_back_by_other_studies(session, study, visitor.identity):
        return {**full, "title": "You have seen these texts", "message": _SEEN_ALL}
    return full


def _unanswered(steps: list[Step]) -> Step | None:
    return next((step for step in steps if step.choice is None), None)


def _current(session: Session, study: Study, visitor: Visitor, steps: list[Step]) -> Screen:
    if step := _unanswered(steps):
        return screens.step_screen(session, study, visitor, steps, step)
    review = screens.screen(study, "review", can_go_back=screens.previous_step(steps, visitor) is not None)
    is_short = sum(step.kind == "item" for step in steps) < study.plan["most_items"]
    if is_short and leases.held_back_by_other_studies(session, study, visitor.identity):
        review["message"] = _SEEN_SOME
    return review
