"""Weighing a text against each candidate. Attribution and the risk check both ask this one class."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stylestudio.attribution.attackers.delta import Delta
from stylestudio.attribution.giveaways import Giveaway, Habits, count_habits, find_giveaways
from stylestudio.attribution.shared_passages import PassageIndex, SharedPassage, without, without_repeats
from stylestudio.attribution.verification.calibration import log10_ratios
from stylestudio.attribution.verification.comparison import Comparison
from stylestudio.attribution.verification.counting import count_features, cut
from stylestudio.attribution.verification.population import Population, load_population
from stylestudio.attribution.verification.verdicts import Verdict, decide
from stylestudio.attribution.verification.writing import Writing
from stylestudio.core.progress import report
from stylestudio.text.english.function_words import looks_english

LEAST_WORDS = 40  # The calibration saw texts from this length to the next.
_PIECE_WORDS = 2000
_LEAST_KNOWN_WORDS = 200
_GIVEN = "given"  # The genre of the user's own reference.

Rule = Callable[[Sequence[float], Sequence[float]], Verdict]  # From the ranking's scores and style scores.


@dataclass(frozen=True)
class Weighing:
    scores: np.ndarray  # For each candidate, the common logarithm of the likelihood ratio.
    style_scores: np.ndarray
    verdict: Verdict
    has_ratios: bool  # Otherwise the scores only rank.
    shared: tuple[SharedPassage, ...]
    rest: str  # The text without those passages.

    @property
    def first(self) -> int:
        return int(self.scores.argmax())


class Verifier:
    def __init__(
        self, candidates: Mapping[str, Sequence[str]], reference: Sequence[Sequence[str]] = ()
    ) -> None:
        """`reference` has the texts of more people, who join the shipped population."""
        self.authors = list(candidates)
        self._passages = PassageIndex(candidates)
        self.writing: list[Writing] = []
        for done, texts in enumerate(candidates.values()):
            report("Studying the candidates", done, len(candidates))
            self.writing.append(Writing.of(without_repeats(texts)))
        self.population = load_population()
        if reference:
            report("Studying the reference")
            self.population += Population.of(_GIVEN, [without_repeats(texts) for texts in reference])
        self.comparison = Comparison(self.writing, self.population)

    def weigh(self, text: str, rule: Rule = decide) -> Weighing:
        shared = self._passages.find(text)
        rest = without(text, shared)
        pieces = cut(rest, _PIECE_WORDS)
        measures = self.comparison.measure(count_features(pieces), [len(each.split()) for each in pieces])
        scores, style_scores = log10_ratios(measures).mean(1)
        order = np.argsort(-scores, kind="stable")
        verdict = rule(scores[order].tolist(), style_scores[order].tolist())
        if obstacle := self._obstacle(rest, bool(shared), int(order[0])):
            verdict = Verdict("cannot tell", obstacle)
        return Weighing(scores, style_scores, verdict, not obstacle, tuple(shared), rest)

    def giveaways(self, text: str, candidate: int) -> list[Giveaway]:
        """Against the other candidates, or else against the genre of the population that is nearest."""
        others = [own for at, own in enumerate(self._habits) if at != candidate]
        genre = _GIVEN if _GIVEN in self.population.habits else self.comparison.nearest_genres[candidate]
        return find_giveaways(text, self._habits[candidate], others or [self.population.habits[genre]])

    @cached_property
    def delta(self) -> Delta:
        passages = [cut("\n".join(own.texts), 250) for own in self.writing]
        authors = np.repeat(np.arange(len(passages)), [len(own) for own in passages])
        return Delta([passage for own in passages for passage in own], authors)

    @cached_property
    def _habits(self) -> list[Habits]:
        return [count_habits(own.texts) for own in self.writing]

    def _obstacle(self, text: str, is_cut: bool, first: int) -> str:
        """Why no ratio can be trusted here, if that is so."""
        if (words := len(text.split())) < LEAST_WORDS:
            apart = " apart from the shared passages" if is_cut else ""
            return f"The text has {words} words{apart}, and an answer needs {LEAST_WORDS}."
        if not looks_english(text):
            return "The text does not look like English prose, which is all that the ratios are made for."
        if self.writing[first].words < _LEAST_KNOWN_WORDS:
            return f"There are under {_LEAST_KNOWN_WORDS} words by {self.authors[first]}, apart from repeats."
        return ""
