"""Leasing items to people. Everything here runs inside `changing`, which makes it atomic.

A person leases all their items when they consent, and each request renews the lease. An expired lease is not
cancelled: its items can be taken, one by one, by whoever needs them. What nobody took is there on return.
"""

import random
import secrets
from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.orm import Session

from stylestudio.store.base import now
from stylestudio.store.study_tables import Participant, Step, Study, StudyItem
from stylestudio.study.assignment.allocation import Opening, allocate, arrival_rng
from stylestudio.study.assignment.platforms import Visitor
from stylestudio.study.design.kinds import ATTRIBUTION
from stylestudio.study.studies import random_code, settings_of


@dataclass(frozen=True)
class Seat:
    item_id: int
    source_left: bool
    replaces: str | None  # The expired step that it is taken from.


@dataclass(frozen=True)
class _Seating:
    """Which items need people. The three mappings are by item."""

    openings: list[Opening]
    first_side: dict[int, bool]
    sides: dict[int, list[bool]]  # Of the steps that are answered or leased.
    expired: dict[int, list[str]]


def _read_seating(session: Session, study: Study) -> _Seating:
    quota, moment = settings_of(study).quota, now()
    sides: dict[int, list[bool]] = defaultdict(list)
    expired: dict[int, list[str]] = defaultdict(list)
    for token, item_id, source_left, choice, lease_until in session.execute(
        select(Step.token, Step.item_id, Step.source_left, Step.choice, Participant.lease_until)
        .join(Participant)
        .where(Participant.study_id == study.id, ~Participant.excluded, Step.kind == "item")
        .order_by(Participant.lease_until)
    ).all():
        assert item_id is not None
        if choice is None and lease_until < moment:
            expired[item_id].append(token)
        else:
            sides[item_id].append(source_left)
    items = session.execute(
        select(StudyItem.id, StudyItem.source_left, StudyItem.method, StudyItem.probe_key, StudyItem.text_key)
        .filter_by(study_id=study.id)
        .order_by(StudyItem.number)
    ).all()
    first_side = {item: source_left for item, source_left, *_ in items}
    openings = [
        Opening(item, quota - len(sides[item]), method, probe_key, text_key)
        for item, _, method, probe_key, text_key in items
        if len(sides[item]) < quota
    ]
    return _Seating(openings, first_side, sides, expired)


def find_seats(session: Session, study: Study, identity: str, count: int, rng: random.Random) -> list[Seat]:
    seating = _read_seating(session, study)
    seats: list[Seat] = []
    for opening in allocate(seating.openings, _probes_met(session, study, identity), count, rng):
        sides, expired = seating.sides[opening.item], seating.expired[opening.item]
        left, right = sides.count(True), sides.count(False)
        replaces = expired[0] if len(expired) >= opening.seats else None
        seats.append(
            Seat(opening.item, seating.first_side[opening.item] if left == right else left < right, replaces)
        )
    return seats


def _probes_met(session: Session, study: Study, identity: str) -> set[str]:
    """Someone who has seen a post can tell whose rewrite it is, so for attribution every study counts."""
    if settings_of(study).kind == ATTRIBUTION:
        return _keys_given(session, identity)
    return _keys_given(session, identity, Participant.study_id == study.id)


def _keys_given(session: Session, identity: str, *conditions: ColumnElement[bool]) -> set[str]:
    query = select(StudyItem.probe_key, StudyItem.text_key).join(Step).join(Participant)
    return {
        key
        for keys in session.execute(query.where(Participant.identity == identity, *conditions))
        for key in keys
    }


def held_back_by_other_studies(session: Session, study: Study, identity: str) -> bool:
    """Whether the study has open items that they cannot be given, as they have seen the posts elsewhere."""
    if settings_of(study).kind != ATTRIBUTION or not study.admitting:
        return False
    seen = _keys_given(session, identity, Participant.study_id != study.id)
    if not seen:
        return False
    openings = _read_seating(session, study).openings
    return any(opening.probe_key in seen or opening.text_key in seen for opening in openings)


def has_room(session: Session, study: Study, visitor: Visitor) -> bool:
    return study.admitting and bool(find_seats(session, study, visitor.identity, 1, random.Random(0)))


def admit(session: Session, study: Study, visitor: Visitor) -> Participant | None:
    """None if the study has nothing for them."""
    settings = settings_of(study)
    pseudonyms = session.scalars(select(Participant.pseudonym).filter_by(study_id=study.id)).all()
    rng = arrival_rng(settings.seed, len(pseudonyms))
    seats = (
        find_seats(session, study, visitor.identity, settings.per_annotator, rng) if study.admitting else []
    )
    if not seats:
        return None
    while (pseudonym := f"P-{random_code(6)}") in pseudonyms:
        continue
    person = Participant(
        study_id=study.id,
        external_id=visitor.id,
        identity=visitor.identity,
        platform_study=visitor.platform_study,
        platform_session=visitor.platform_session,
        pseudonym=pseudonym,
        browser=visitor.browser,
        consented_at=now(),
        lease_until=now() + timedelta(minutes=settings.lease_minutes),
    )
    session.add(person)
    session.flush()
    steps = _take(session, seats)
    # One check falls in each stretch of the items.
    for check in reversed(range(settings.checks)):
        place = rng.randint(
            len(seats) * check // settings.checks, len(seats) * (check + 1) // settings.checks
        )
        material = rng.randint(1, settings.items)
        steps.insert(place, Step(kind="check", material=material, source_left=secrets.randbits(1) == 1))
    practice = [
        Step(kind="practice", material=place, source_left=practice["own_left"])
        for place, practice in enumerate(study.practice)
    ]
    _append(session, person, [*practice, *steps])
    return person


def renew(session: Session, study: Study, person: Participant) -> None:
    """Someone back from an expired lease gets open items in place of those that were taken."""
    settings = settings_of(study)
    was_expired = person.lease_until < now()
    person.lease_until = now() + timedelta(minutes=settings.lease_minutes)
    if was_expired and study.admitting:
        kept = session.scalars(select(Step.choice).filter_by(participant_id=person.id, kind="item")).all()
        rng = arrival_rng(settings.seed, person.id)
        seats = find_seats(session, study, person.identity, settings.per_annotator - len(kept), rng)
        _append(session, person, _take(session, seats))


def give_up_taken(session: Session, study: Study, person: Participant) -> None:
    """For someone excluded: drops the unanswered items that have been filled without them."""
    seating, quota = _read_seating(session, study), settings_of(study).quota
    filled = [
        item for item in seating.first_side if len(seating.sides[item] + seating.expired[item]) >= quota
    ]
    session.execute(
        delete(Step).filter_by(participant_id=person.id, choice=None).where(Step.item_id.in_(filled))
    )


def _take(session: Session, seats: list[Seat]) -> list[Step]:
    if taken := [seat.replaces for seat in seats if seat.replaces]:
        session.execute(delete(Step).where(Step.token.in_(taken)))
    return [Step(kind="item", item_id=seat.item_id, source_left=seat.source_left) for seat in seats]


def _append(session: Session, person: Participant, steps: list[Step]) -> None:
    last = session.scalar(select(func.max(Step.position)).filter_by(participant_id=person.id)) or 0
    for position, step in enumerate(steps, last + 1):
        step.token, step.participant_id, step.position = secrets.token_hex(12), person.id, position
    session.add_all(steps)
    session.flush()
