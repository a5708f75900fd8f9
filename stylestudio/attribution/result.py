"""The answer to "who wrote this?"."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from stylestudio.attribution.verification.verdicts import Answer, in_figures, in_words, strength

if TYPE_CHECKING:
    from stylestudio.attribution.shared_passages import SharedPassage

NOT_PROOF = (
    "This is not proof. A shared topic, a change of topic or genre, an editor or a disguise can mislead it, and a "
    "likelihood ratio is not the chance that someone wrote the text."
)
COLUMNS = ("Candidate", "Likelihood ratio", "In words", "By style alone", "Burrows' Delta")


@dataclass(frozen=True)
class Candidate:
    author: str
    score: float  # The common logarithm of the likelihood ratio, before that is capped.
    style_score: float  # The same, with every content word hidden.
    delta: float  # Burrows'. Lower is nearer.
    likelihood_ratio: float
    style_ratio: float

    @property
    def cells(self) -> list[str]:
        """Under `COLUMNS`."""
        ratio = self.likelihood_ratio
        return [
            self.author,
            in_figures(ratio),
            strength(ratio),
            in_figures(self.style_ratio),
            f"{self.delta:.2f}",
        ]


@dataclass(frozen=True)
class Evidence:
    kind: str  # "style" or "topic"
    what: str
    spans: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Attribution:
    text: str
    author: str | None  # None unless the answer is "this person".
    ranking: tuple[Candidate, ...]
    evidence: tuple[Evidence, ...]  # Empty unless someone is named.
    accuracy: float  # Of the ranking, cross-validated on the candidates' own texts at about this length.
    style_accuracy: float
    trials: int
    false_alarm: float  # How often, at most, a candidate's own text should get "none of these".
    warnings: tuple[str, ...]
    answer: Answer
    reason: str  # Why it cannot tell, or why the first of a closed set is named.
    shared: tuple["SharedPassage", ...]  # Left out of the text.

    @property
    def reading(self) -> str:
        first = self.ranking[0]
        if self.answer == "cannot tell":
            return f"Cannot tell. {self.reason}"
        words = in_words(first.likelihood_ratio, first.author)
        if self.answer == "this person":
            return f"The evidence points to {first.author}. {self.reason or words}"
        if len(self.ranking) == 1:
            return f"The evidence points to someone other than {first.author}. {words}"
        return "None of these. The evidence points to someone who is not among the candidates."

    @property
    def ranking_note(self) -> str:
        if not self.trials:
            return ""
        return (
            f"Someone always comes first, even if the writer is not here. On {self.trials} held-out texts by these "
            f"candidates, the first was right {self.accuracy:.0%} of the time, and {self.style_accuracy:.0%} by "
            f"style alone. Chance is {1 / len(self.ranking):.0%}."
        )

    def record(self) -> dict[str, Any]:
        return asdict(self) | {"reading": self.reading}
