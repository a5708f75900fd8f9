"""A study's statistics. All are computed on source or target, never on left or right."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import ceil
from statistics import median

from stylestudio.stats.agreement import Coefficient, agreement, agreement_between
from stylestudio.stats.proportions import Difference, Figure, clustered_difference, mcnemar, share
from stylestudio.store.base import now
from stylestudio.store.study_tables import Participant, StudyItem
from stylestudio.study.analysis.conclusion import conclusion
from stylestudio.study.analysis.rated import RatedResults, rated_results
from stylestudio.study.analysis.records import COUNTED, Judgment, Records, clusters
from stylestudio.study.assignment.platforms import failures_to_reject
from stylestudio.study.design.kinds import ATTRIBUTION, KINDS
from stylestudio.study.design.settings import REAL

_ROLES = ("source", "target")


@dataclass(frozen=True)
class Rates:
    """How often each judge made a given choice. The encoder's rate is on the items that have a judgment."""

    by_judgment: Figure
    by_majority: Figure
    encoder: Figure
    ties: int


@dataclass(frozen=True)
class GroupResults:
    accuracy: Rates
    judgments_minus_encoder: Difference
    majority_minus_encoder: Difference
    among_annotators: dict[str, Coefficient]
    annotator_with_encoder: dict[str, Coefficient]
    majority_with_encoder: dict[str, Coefficient]


@dataclass(frozen=True)
class AnnotatorResults:
    annotator: str
    status: str
    excluded: bool
    judgments: int
    counted: int
    median_seconds: float | None
    checks_passed: int
    checks_failed: int
    may_reject: bool
    agreement_with_others: float | None
    chose_left: float | None
    asked_to_withdraw: bool


@dataclass(frozen=True)
class Completion:
    judgments: int
    needed: int
    complete_items: int
    items: int
    leased: int
    more_annotators: int  # At least this many newcomers are needed, if those at work finish.


@dataclass(frozen=True)
class Results:
    study: str
    scripted: bool
    encoder: str | None
    completion: Completion
    groups: dict[str, GroupResults]  # "real posts" and "rewrites", which are never pooled.
    chose_target: dict[str, Rates]  # By method.
    annotators: list[AnnotatorResults]
    rated: RatedResults | None = None  # In place of the groups, for the other kinds of study.
    conclusion: list[str] = field(default_factory=list)  # Of those kinds, in sentences.


def compute_results(records: Records) -> Results:
    groups, methods = defaultdict(list), defaultdict(list)
    attributing = records.settings.kind == ATTRIBUTION
    for item in records.items if attributing else ():
        groups["rewrites" if item.method else "real posts"].append(item)
        methods[item.method or REAL].append(item)
    by_person = defaultdict(list)
    for judgment in records.judgments:
        by_person[judgment.person.id].append(judgment)
    done, rated = completion(records), None if attributing else rated_results(records)
    judges = "scripts" if records.settings.scripted else "people"
    return Results(
        study=records.study.name,
        scripted=records.settings.scripted,
        encoder=records.study.encoder,
        completion=done,
        groups={name: _group(records, items) for name, items in sorted(groups.items())},
        chose_target={
            name: _rates(records, items, lambda _: "target") for name, items in sorted(methods.items())
        },
        annotators=[_annotator(records, person, by_person[person.id]) for person in records.people],
        rated=rated,
        conclusion=conclusion(rated, judges, finished=done.judgments == done.needed) if rated else [],
    )


def completion(records: Records) -> Completion:
    quota = records.settings.quota
    leased = sum(records.unanswered[person.id] for person in records.people if status_of(person) == "working")
    needed = quota * len(records.items)
    more = ceil(max(needed - len(records.counted) - leased, 0) / records.study.plan["most_items"])
    if not leased:
        demand: Counter[str] = Counter()
        for item in records.items:
            for key in {item.probe_key, item.text_key}:
                demand[key] += quota - records.votes[item.id].total()
        more = max(more, *demand.values())
    complete = sum(votes.total() == quota for votes in records.votes.values())
    return Completion(len(records.counted), needed, complete, len(records.items), leased, more)


def status_of(person: Participant) -> str:
    if person.withdrawn_at:
        return "withdrawn"
    if person.finished_at:
        return "finished"
    if person.excluded:
        return "stopped"
    return "working" if person.lease_until > now() else "away"


def _judgments_of(records: Records, items: Sequence[StudyItem]) -> list[Judgment]:
    wanted = {item.id for item in items}
    return [judgment for judgment in records.counted if judgment.item.id in wanted]


def _rates(records: Records, items: Sequence[StudyItem], hit: Callable[[StudyItem], str]) -> Rates:
    judgments = _judgments_of(records, items)
    judged = [item for item in items if records.votes[item.id]]
    decided = [item for item in judged if records.majority(item)]
    return Rates(
        by_judgment=share(
            [judgment.choice == hit(judgment.item) for judgment in judgments], *clusters(judgments)
        ),
        by_majority=share([records.majority(item) == hit(item) for item in decided]),
        encoder=share([item.encoder_choice == hit(item) for item in judged if item.encoder_choice]),
        ties=len(judged) - len(decided),
    )


def _group(records: Records, items: Sequence[StudyItem]) -> GroupResults:
    shared = [judgment for judgment in _judgments_of(records, items) if judgment.item.encoder_choice]
    decided = [item for item in items if records.majority(item) and item.encoder_choice]
    votes = [[records.votes[item.id][role] for role in _ROLES] for item in items]
    majority = [[records.majority(item) == role for role in _ROLES] for item in items]
    encoder = [[item.encoder_choice == role for role in _ROLES] for item in items]
    return GroupResults(
        accuracy=_rates(records, items, lambda item: item.answer),
        judgments_minus_encoder=clustered_difference(
            [judgment.choice == judgment.item.answer for judgment in shared],
            [judgment.item.encoder_choice == judgment.item.answer for judgment in shared],
            *clusters(shared),
        ),
        majority_minus_encoder=mcnemar(
            [records.majority(item) == item.answer for item in decided],
            [item.encoder_choice == item.answer for item in decided],
        ),
        among_annotators=agreement(votes),
        annotator_with_encoder=agreement_between(votes, encoder),
        majority_with_encoder=agreement_between(majority, encoder),
    )


def _annotator(records: Records, person: Participant, own: Sequence[Judgment]) -> AnnotatorResults:
    agreeing = others = 0
    for judgment in own:
        votes, itself = records.votes[judgment.item.id], judgment.standing == COUNTED
        agreeing += votes[judgment.choice] - itself
        others += votes.total() - itself
    return AnnotatorResults(
        annotator=person.pseudonym,
        status=status_of(person),
        excluded=person.excluded,
        judgments=len(own),
        counted=sum(judgment.standing == COUNTED for judgment in own),
        median_seconds=median(judgment.seconds for judgment in own) if own else None,
        checks_passed=records.checks_passed[person.id],
        checks_failed=records.checks_failed[person.id],
        may_reject=records.checks_failed[person.id] >= failures_to_reject(records.study.plan["minutes"]),
        agreement_with_others=agreeing / others if others else None,
        chose_left=sum(judgment.chose_left for judgment in own) / len(own)
        if own and not KINDS[records.settings.kind].is_scale
        else None,
        asked_to_withdraw=person.asked_to_withdraw_at is not None,
    )
