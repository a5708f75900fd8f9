"""The statistics of a study of meaning, fluency or preference, and their tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from stylestudio.io.tables import Table
from stylestudio.stats.agreement import Coefficient, agreement, ordinal_agreement
from stylestudio.stats.proportions import Figure
from stylestudio.stats.ratings import bradley_terry, clustered_mean, rank_correlation
from stylestudio.store.study_tables import StudyItem
from stylestudio.study.analysis.records import Judgment, Records, clusters
from stylestudio.study.design.kinds import KINDS
from stylestudio.study.design.settings import REAL


@dataclass(frozen=True)
class RatedResults:
    kind: str
    methods: dict[str, Figure]  # Mean ratings, or Bradley-Terry scores.
    evened: bool  # Whether those needed half a win each way.
    among_annotators: dict[str, Coefficient]
    meters: dict[str, Figure]  # Each one's rank correlation with the judgments.


def rated_results(records: Records) -> RatedResults:
    kind, counted, evened = KINDS[records.settings.kind], records.counted, False
    labels = list(kind.answers) if kind.is_scale else ["source", "target"]
    votes = [[records.votes[item.id][label] for label in labels] for item in records.items]
    if kind.is_scale:
        methods = {
            method: _mean([each for each in counted if (each.item.method or REAL) == method], len(labels))
            for method in sorted(records.settings.methods)
        }
        among = ordinal_agreement(votes, range(len(labels))) | {"percent": agreement(votes)["percent"]}
    else:
        winners, losers = (
            [preferred(each.item, each.choice, wins) for each in counted] for wins in (True, False)
        )
        methods, evened = bradley_terry(winners, losers, *clusters(counted))
        among = agreement(votes)
    judged = [
        (_readings(item), item_value(records, item)) for item in records.items if records.votes[item.id]
    ]
    meters = {
        name: rank_correlation(
            *zip(*((own[name], value) for own, value in judged if name in own), strict=True)
        )
        for name in sorted({name for own, _ in judged for name in own})
    }
    return RatedResults(records.settings.kind, methods, evened, among, meters)


def preferred(item: StudyItem, choice: str, wins: bool = True) -> str:
    """A choice of "source" is one for the item's own method."""
    return str(item.method) if (choice == "source") == wins else item.details["other_method"]


def item_value(records: Records, item: StudyItem) -> float:
    """Its mean rating, or the share who preferred its own method."""
    return fmean(
        int(choice) if choice.isdecimal() else choice == "source"
        for choice in records.votes[item.id].elements()
    )


def rated_tables(rated: RatedResults, judges: str) -> list[Table]:
    if KINDS[rated.kind].is_scale:
        caption, notes = f"Mean rating of {rated.kind} by {judges}, from 1 to 5", []
        how = "Over items, with their mean rating."
    else:
        caption = f"Bradley-Terry scores from the choices of {judges}"
        notes = ["Log-odds that sum to 0. A lead of 0.4 wins 60% of the time, and one of 1.1 wins 75%."]
        notes += [
            "Some method never won or never lost, so each pair was given half a win each way."
        ] * rated.evened
        how = "Over items, between the meter's lead for one rewrite and the share who chose it."
    columns = ["Value", "95% interval"]
    return [
        Table(caption, ["Method", *columns, "Judgments"], _rows(rated.methods), notes),
        Table(
            f"Each meter's rank correlation with {judges}",
            ["Meter", *columns, "Items"],
            _rows(rated.meters),
            [f"{how} The meters are those that had scored the outputs when the study was made."],
        ),
    ]


def _mean(judgments: Sequence[Judgment], highest: int) -> Figure:
    found = clustered_mean([int(each.choice) for each in judgments], *clusters(judgments))
    if found.low is None or found.high is None:
        return found
    return replace(found, low=max(found.low, 1.0), high=min(found.high, float(highest)))


def _readings(item: StudyItem) -> dict[str, float]:
    own, other = item.details["meters"], item.details.get("other_meters")
    return own if other is None else {name: own[name] - other[name] for name in own if name in other}


def _rows(figures: dict[str, Figure]) -> list[list[str]]:
    return [
        [
            name,
            "undefined" if each.value is None else f"{each.value:.2f}",
            "undefined" if each.low is None else f"{each.low:.2f} to {each.high:.2f}",
            f"{each.n:,}",
        ]
        for name, each in figures.items()
    ]
