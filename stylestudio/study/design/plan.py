"""What a design will take and what it will give, worked out before anyone is paid."""

from collections import Counter
from dataclasses import dataclass
from statistics import mean

from stylestudio.core.errors import UserError
from stylestudio.stats.proportions import wilson
from stylestudio.study.assignment.allocation import Opening, allocate, arrival_rng
from stylestudio.study.assignment.platforms import failures_to_reject
from stylestudio.study.design.items import Design
from stylestudio.study.design.kinds import KINDS, PREFERENCE
from stylestudio.study.design.settings import REAL, Settings

MOST_ANNOTATORS = 2000
ASSUMED_AGREEMENT = (
    0.23  # Between the STYLL paper's annotators. The more they agree, the less a second one adds.
)

ASSUMED_SPREAD, ASSUMED_RATING_AGREEMENT = 1.1, 0.5  # Guesses, for a scale of five points.

_ERRORS_TO_DETECT = 2.8  # For a power of 80% in a two-sided test at 5%.
_WORDS_READ_A_SECOND = 4
_WORDS_PER_SECOND = 10  # Skimming: people compare the examples, and do not read them through.
_SECONDS_TO_DECIDE = 8
_SECONDS_TO_START = 90
_SECONDS_PER_PRACTICE = 40
_SECONDS_PER_CHECK = 10


@dataclass(frozen=True)
class Precision:
    """Half the width of the 95% interval at a rate of 50%, where it is widest."""

    method: str
    items: int
    by_judgment: float
    by_majority: float


@dataclass(frozen=True)
class Plan:
    judgments: int
    annotators: int
    most_items: int  # That one annotator gets.
    fewest_items: int
    seconds_per_item: float
    minutes: float  # For one annotator with the most items.
    reward: float
    cost: float
    precision: list[Precision]
    notes: list[str]
    # Between two methods, with a power of 80%: in rating points, or else as a share. None without a comparison.
    detectable: float | None = None
    currency: str = Settings.currency


def plan_study(design: Design, settings: Settings) -> Plan:
    judgments = len(design.items) * settings.quota
    loads = _rehearse(design, settings)
    seconds = settings.seconds_per_item or _seconds_per_item(design)
    overhead = (
        _SECONDS_TO_START + settings.practice * _SECONDS_PER_PRACTICE + settings.checks * _SECONDS_PER_CHECK
    )
    minutes = (overhead + max(loads) * seconds) / 60
    reward = round(settings.hourly_pay * minutes / 60, 2)
    counts = Counter(
        " against ".join(sorted(filter(None, [item.method or REAL, item.details.get("other_method")])))
        for item in design.items
    )
    is_scale = KINDS[settings.kind].is_scale
    agreement = ASSUMED_RATING_AGREEMENT if is_scale else ASSUMED_AGREEMENT
    worth = settings.quota / (1 + (settings.quota - 1) * agreement)
    error = (ASSUMED_SPREAD if is_scale else 0.5) / (min(counts.values()) * worth) ** 0.5
    # A preference is tested against an even split, and anything else against another method's figure.
    samples = 1 if settings.kind == PREFERENCE else 2
    return Plan(
        judgments=judgments,
        annotators=len(loads),
        most_items=max(loads),
        fewest_items=min(loads),
        seconds_per_item=seconds,
        minutes=minutes,
        reward=reward,
        cost=round(len(loads) * reward * (1 + settings.fee_percent / 100), 2),
        currency=settings.currency,
        precision=[
            Precision(method, items, wilson(0.5, items * worth)[1] - 0.5, wilson(0.5, items)[1] - 0.5)
            for method, items in sorted(counts.items())
            if not is_scale
        ],
        detectable=_ERRORS_TO_DETECT * error * samples**0.5 if len(settings.methods) > 1 else None,
        notes=[*design.notes, *_cautions(settings, max(loads), seconds, minutes)],
    )


def _rehearse(design: Design, settings: Settings) -> list[int]:
    """How many items each person gets when they arrive one by one and nobody drops out."""
    too_many = UserError(
        f"This design needs more than {MOST_ANNOTATORS:,} annotators. Give each one more items, or ask for "
        "fewer items or fewer annotators per item."
    )
    if len(design.items) * settings.quota > MOST_ANNOTATORS * settings.per_annotator:
        raise too_many
    openings = {
        number: Opening(number, settings.quota, item.method, item.probe_key, item.text_key)
        for number, item in enumerate(design.items)
    }
    loads: list[int] = []
    while openings:
        if len(loads) == MOST_ANNOTATORS:
            raise too_many
        rng = arrival_rng(settings.seed, len(loads))
        taken = allocate(list(openings.values()), (), settings.per_annotator, rng)
        loads.append(len(taken))
        for opening in taken:
            openings[opening.item] = opening._replace(seats=opening.seats - 1)
            if opening.seats == 1:
                del openings[opening.item]
    return loads


def _seconds_per_item(design: Design) -> float:
    words = {author: sum(len(text.split()) for text in texts) for author, texts in design.examples.items()}
    on_screen = mean(
        words.get(item.source, 0) * (not item.details) + words.get(item.target, 0) for item in design.items
    )
    texts = (
        [item.text, item.details.get("original", ""), item.details.get("other_text", "")]
        for item in design.items
    )
    to_judge = mean(len(" ".join(own).split()) for own in texts)
    on_screen += to_judge * (_WORDS_PER_SECOND / _WORDS_READ_A_SECOND if design.items[0].details else 1)
    return round(_SECONDS_TO_DECIDE + on_screen / _WORDS_PER_SECOND)


def _cautions(settings: Settings, most_items: int, seconds: float, minutes: float) -> list[str]:
    cautions = {
        f"Nobody gets more than {most_items} of the {settings.per_annotator} items allowed: there are no "
        "more without repeating a probe.": most_items < settings.per_annotator,
        "With an even number of annotators per item, some items will tie and have no majority.": (
            settings.quota % 2 == 0
        ),
        "With one annotator per item, agreement between annotators is undefined.": settings.quota == 1,
        "Prolific allows a rejection only after two failed attention checks in a study this long, and this "
        "one has fewer checks.": (
            settings.platform == "prolific" and settings.checks < failures_to_reject(minutes) == 2
        ),
        "Items are released after less time than three of them take, so slow readers may lose out.": (
            settings.lease_minutes * 60 < 3 * seconds
        ),
        "A session takes over an hour. Fewer items per annotator will keep people attentive.": minutes > 60,
        "No contact is given, so annotators cannot ask a question or report a problem.": not settings.contact,
    }
    return [caution for caution, applies in cautions.items() if applies]
