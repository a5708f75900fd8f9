"""What one visitor has chosen, and the part of the store that they may see."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import urlencode

import numpy as np

from stylestudio.core.errors import UserError
from stylestudio.evaluation.reports.rankings import Ranking, rankings
from stylestudio.evaluation.reports.results import METRICS, Results, ScoredPair, load_results
from stylestudio.stats.crossed import Pair
from stylestudio.store.corpora import list_corpora
from stylestudio.store.database import Database
from stylestudio.store.publishing import corpora_in_studies, published_corpora, runs_in_studies
from stylestudio.store.results import count_signatures, list_runs, scored_corpora
from stylestudio.store.tables import Run

T = TypeVar("T")

ANY_FLAG = "any flag"
ORDERS = ("Worst first", "Best first", "By name")


@dataclass(frozen=True)
class Choices:
    """The value of each control. Methods go by their labels."""

    corpus: int | None = None
    signature: str | None = None
    methods: Sequence[str] = ()  # None chosen means all.
    shared: bool = True
    first: str | None = None
    second: str | None = None
    method: str | None = None
    metric: str = "joint"
    order: str = ORDERS[0]
    flag: str = ""
    source: str | None = None
    target: str | None = None
    beside: Sequence[str] = ()
    diff: bool = True
    weakest_first: bool = False

    def afresh(self) -> "Choices":
        """Without the methods and the pair, which belong to one set of results."""
        unset: dict[str, Any] = dict.fromkeys(("first", "second", "method", "source", "target"))
        return replace(self, methods=(), beside=(), **unset)

    def link(self) -> str:
        """The query of an address that opens this pair."""
        names = ("corpus", "signature", "method", "source", "target", "beside")
        return "?" + urlencode(
            {"tab": "evaluate"} | {name: getattr(self, name) for name in names}, doseq=True
        )

    @classmethod
    def from_link(cls, query: Mapping[str, Sequence[str]]) -> "Choices":
        given = {name: values[0] for name, values in query.items()}
        corpus = given.get("corpus", "")
        return cls(
            corpus=int(corpus) if corpus.isdecimal() and len(corpus) < 10 else None,
            signature=given.get("signature"),
            method=given.get("method"),
            source=given.get("source"),
            target=given.get("target"),
            beside=query.get("beside", ()),
        )


class View:
    """Every handler reads the store through this, so that a study's answers stay behind the key.

    `choices` are the wanted ones, with a default in place of whatever is missing or out of bounds.
    """

    def __init__(self, db: Database, wanted: Choices, *, researcher: bool, visitor: bool = False) -> None:
        """A `visitor` to a public copy sees only what was published."""
        self.db = db
        self.researcher, self.visitor = researcher, visitor
        shown = published_corpora(db) if visitor else None
        self.corpora = {each.id: each.name for each in list_corpora(db) if shown is None or each.id in shown}
        scored = scored_corpora(db)
        self.anything_scored = bool(scored)
        corpus = _or_first(wanted.corpus, sorted(self.corpora, key=lambda each: (each not in scored, -each)))
        stored = list_runs(db, corpus) if corpus else []
        unpublished = {run.id for run in stored if visitor and not run.published}
        runs = {run.id for run in stored} - unpublished
        self.withheld_runs = set() if researcher else runs & runs_in_studies(db)
        # Any run's outputs give the posts away, copy-src's word for word.
        self.may_read_texts = researcher or corpus not in corpora_in_studies(db)
        signature = _or_first(wanted.signature, count_signatures(db, runs - self.withheld_runs))
        self.results: Results = load_results(
            db, corpus or 0, signature, without=self.withheld_runs | unpublished
        )
        self.choices = self._settle(replace(wanted, corpus=corpus, signature=signature))

    @cached_property
    def ranked(self) -> list[str]:
        """The scored methods, highest Joint first."""
        scores = self.results.scores

        def mean_joint(label: str) -> float:
            joints = np.ma.masked_invalid([scored.joint for scored in scores[label].values()])
            return float(joints.mean()) if joints.count() else -1.0

        return sorted(scores, key=lambda label: (-mean_joint(label), label))

    @cached_property
    def rankings(self) -> list[Ranking]:
        labels = self.choices.methods or self.results.runs
        return rankings(self.db, self.results.corpus_id, labels, shared=self.choices.shared)

    @cached_property
    def flags(self) -> list[str]:
        scores = self.results.scores.values()
        return sorted({flag for own in scores for scored in own.values() for flag in scored.flags})

    def authors(self, role: int) -> list[str]:
        """The sources (0) or the targets (1) of the scored pairs."""
        return sorted({pair[role] for own in self.results.scores.values() for pair in own})

    def listed_pairs(self, choices: Choices) -> dict[Pair, ScoredPair]:
        """The chosen method's pairs that pass the flag filter, in the chosen order; undefined ones last."""
        pairs = [
            (pair, scored)
            for pair, scored in self.results.scores.get(choices.method or "", {}).items()
            if not choices.flag or choices.flag in scored.flags or (choices.flag == ANY_FLAG and scored.flags)
        ]
        if choices.order == "By name":
            return dict(pairs)
        values = np.array([getattr(scored, choices.metric) for _, scored in pairs])
        order = np.argsort(-values if choices.order == "Best first" else values, kind="stable")
        return dict(pairs[position] for position in order)

    def _settle(self, wanted: Choices) -> Choices:
        first = _or_first(wanted.first, self.ranked)
        choices = replace(
            wanted,
            methods=[label for label in wanted.methods or () if label in self.ranked],
            first=first,
            second=_or_first(wanted.second, sorted(self.ranked, key=lambda label: label == first)),
            method=_or_first(wanted.method, self.ranked),
            metric=wanted.metric if wanted.metric in METRICS else "joint",
            flag=wanted.flag if wanted.flag in (ANY_FLAG, *self.flags) else "",
            beside=[label for label in wanted.beside or () if label in self.ranked],
        )
        if wanted.source in self.authors(0) and wanted.target in self.authors(1):
            return choices
        source, target = next(
            iter(self.listed_pairs(choices) or self.listed_pairs(replace(choices, flag=""))), (None, None)
        )
        scores = self.results.scores
        runners_up = [
            label for label in self.ranked if label != choices.method and (source, target) in scores[label]
        ]
        return replace(choices, source=source, target=target, beside=choices.beside or runners_up[:1])


def run_choice(run: Run) -> str:
    """What a control that changes a run sends. A label alone may have passed to another run since it was drawn."""
    return f"{run.id}:{run.label}"


def run_id_of(choice: str) -> int:
    number, colon, _ = str(choice).partition(":")
    if not (colon and number.isdecimal() and len(number) < 10):
        raise UserError("This page is out of date. Reload it.")
    return int(number)


def _or_first(wanted: T | None, options: Iterable[T]) -> T | None:
    offered = list(options)
    return wanted if wanted in offered else next(iter(offered), None)
