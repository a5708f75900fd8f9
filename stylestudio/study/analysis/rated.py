"""The statistics of a study of meaning, fluency or preference."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean

from stylestudio.stats.agreement import Coefficient, agreement, ordinal_agreement
from stylestudio.stats.comparisons import holm, rating_difference, win_rate
from stylestudio.stats.proportions import Difference, Figure
from stylestudio.stats.ratings import bradley_terry, clustered_mean, rank_correlation
from stylestudio.store.study_tables import StudyItem
from stylestudio.study.analysis.records import Judgment, Records, clusters
from stylestudio.study.design.kinds import KINDS
from stylestudio.study.design.settings import REAL

SIGNIFICANT = 0.05

_BY_PAIR = Coefficient(note="undefined: chance differs from pair to pair, so see each pair")


@dataclass(frozen=True)
class Comparison:
    """`first` did at least as well as `second`. The lead is its win rate, or the difference in mean rating."""

    first: str
    second: str
    lead: Difference
    adjusted_p: float | None = None  # By Holm's method, over all the pairs.
    among_annotators: dict[str, Coefficient] | None = None  # For preference: on which of the two was chosen.

    @property
    def is_decided(self) -> bool:
        return self.adjusted_p is not None and self.adjusted_p < SIGNIFICANT


@dataclass(frozen=True)
class RatedResults:
    kind: str
    methods: dict[str, Figure]  # Mean ratings, or Bradley-Terry scores.
    evened: bool  # Whether those needed half a win each way.
    among_annotators: dict[str, Coefficient]
    meters: dict[str, Figure]  # Each one's rank correlation with the judgments, by its signature.
    comparisons: list[Comparison]
    annotators: int  # Whose judgments count.


def rated_results(records: Records) -> RatedResults:
    kind, counted, evened = KINDS[records.settings.kind], records.counted, False
    by_methods: dict[frozenset[str], list[Judgment]] = defaultdict(list)
    for judgment in counted:
        by_methods[_methods_of(judgment.item)].append(judgment)
    names = sorted(records.settings.methods)
    if kind.is_scale:
        of_method = {name: by_methods[frozenset([name])] for name in names}
        methods = {name: _mean(judgments, len(kind.answers)) for name, judgments in of_method.items()}
        ranked = sorted(names, key=lambda name: -(methods[name].value or 0))
        comparisons = [_by_ratings(first, second, of_method) for first, second in combinations(ranked, 2)]
        votes = [[records.votes[item.id][label] for label in kind.answers] for item in records.items]
        among = ordinal_agreement(votes, range(len(kind.answers))) | {"percent": agreement(votes)["percent"]}
    else:
        winners = [preferred(each.item, each.choice) for each in counted]
        losers = [preferred(each.item, each.choice, wins=False) for each in counted]
        methods, evened = bradley_terry(winners, losers, *clusters(counted))
        comparisons = [_by_choices(pair, by_methods[frozenset(pair)]) for pair in combinations(names, 2)]
        among = _agreement_on_choices(records, comparisons)
    adjusted = holm([each.lead.p for each in comparisons])
    return RatedResults(
        kind=records.settings.kind,
        methods=methods,
        evened=evened,
        among_annotators=among,
        meters=_meter_correlations(records),
        comparisons=[replace(each, adjusted_p=p) for each, p in zip(comparisons, adjusted, strict=True)],
        annotators=len({judgment.person.id for judgment in counted}),
    )


def preferred(item: StudyItem, choice: str, wins: bool = True) -> str:
    """A choice of "source" is one for the item's own method."""
    return str(item.method) if (choice == "source") == wins else item.details["other_method"]


def item_value(records: Records, item: StudyItem) -> float:
    """Its mean rating, or the share who preferred its own method."""
    return fmean(
        int(choice) if choice.isdecimal() else choice == "source"
        for choice in records.votes[item.id].elements()
    )


def _methods_of(item: StudyItem) -> frozenset[str]:
    own = item.method or REAL
    return frozenset([own, item.details.get("other_method", own)])


def _mean(judgments: Sequence[Judgment], highest: int) -> Figure:
    found = clustered_mean([int(each.choice) for each in judgments], *clusters(judgments))
    if found.low is None or found.high is None:
        return found
    return replace(found, low=max(found.low, 1.0), high=min(found.high, float(highest)))


def _by_ratings(first: str, second: str, of_method: dict[str, list[Judgment]]) -> Comparison:
    both = of_method[first] + of_method[second]
    is_first = [(each.item.method or REAL) == first for each in both]
    return Comparison(
        first, second, rating_difference([int(each.choice) for each in both], is_first, *clusters(both))
    )


def _by_choices(pair: tuple[str, str], judgments: Sequence[Judgment]) -> Comparison:
    chosen = [preferred(each.item, each.choice) for each in judgments]
    first, second = sorted(pair, key=lambda method: -chosen.count(method))
    votes: dict[int, Counter[str]] = defaultdict(Counter)
    for judgment, method in zip(judgments, chosen, strict=True):
        votes[judgment.item.number][method] += 1
    return Comparison(
        first,
        second,
        win_rate([method == first for method in chosen], *clusters(judgments)),
        among_annotators=agreement(
            [[votes[number][first], votes[number][second]] for number in sorted(votes)]
        ),
    )


def _agreement_on_choices(records: Records, comparisons: Sequence[Comparison]) -> dict[str, Coefficient]:
    """An item offers only two of the methods, so pooling the pairs would understate agreement by chance."""
    if len(comparisons) == 1:
        return comparisons[0].among_annotators or {}
    pooled = agreement([[own["source"], own["target"]] for own in records.votes.values()])
    return {name: found if name == "percent" else _BY_PAIR for name, found in pooled.items()}


def _meter_correlations(records: Records) -> dict[str, Figure]:
    judged = [
        (_readings(item), item_value(records, item)) for item in records.items if records.votes[item.id]
    ]
    return {
        name: rank_correlation(
            *zip(*((own[name], value) for own, value in judged if name in own), strict=True)
        )
        for name in sorted({name for own, _ in judged for name in own})
    }


def _readings(item: StudyItem) -> dict[str, float]:
    own, other = item.details["meters"], item.details.get("other_meters")
    return own if other is None else {name: own[name] - other[name] for name in own if name in other}
