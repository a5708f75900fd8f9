"""Whether a text can be traced to its author by her other writing, before and after a rewrite."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from stylestudio.attribution.giveaways import Giveaway
from stylestudio.attribution.verification.verdicts import WEAK_RATIO, in_words, ratio_of
from stylestudio.text.english.function_words import looks_english

if TYPE_CHECKING:
    from stylestudio.attribution.verification.verifier import Verifier, Weighing

MIN_DOCUMENT_WORDS = 100
MIN_SAMPLE_WORDS = 300
MIN_CANDIDATE_WORDS = 150

LIMITS = (
    "A good result shows only that these simple attackers were fooled. A real one has more of your writing and better "
    "models, and sees what no rewrite hides: your topic, what you know, who had access, and how the text was sent."
)
NOT_RECOGNISED = (
    "The verifier finds no sign of you in the original, so this check says little about the rewrite. "
    "Add more of your writing, of the same kind as this text."
)
READS = {
    "verifier": "all that attribution reads: style and topic",
    "style alone": "punctuation and phrasing, with the topic hidden",
    "Burrows' Delta": "the commonest words, such as “the” and “of”",
    "author encoder": "typing habits, and some topic",
}

_AUTHOR = "you"  # She is the first candidate.
_ENCODED_WORDS, _MOST_ENCODED_PASSAGES = 100, 60


@dataclass(frozen=True)
class Match:
    """What the verifier makes of the claim that the author wrote a text."""

    likelihood_ratio: float
    named: bool

    @property
    def points_to_author(self) -> bool:
        return self.likelihood_ratio >= WEAK_RATIO

    @property
    def reading(self) -> str:
        words = in_words(self.likelihood_ratio, "you")
        return f"{words} It is enough to name you." if self.named else words


@dataclass(frozen=True)
class Rank:
    attacker: str
    before: int  # 1 is the likeliest author.
    after: int


@dataclass(frozen=True)
class Risk:
    """Without matches where the texts cannot support any; the warnings then say why."""

    warnings: tuple[str, ...]
    before: Match | None = None
    after: Match | None = None
    ranks: tuple[Rank, ...] = ()  # Only where there are other candidates.
    crowd: int = 0  # With the author.
    giveaways: tuple[Giveaway, ...] = ()  # In the rewritten text.

    @property
    def readings(self) -> tuple[str, ...]:
        if not self.before or not self.after:
            return ()
        return f"Before the rewrite: {self.before.reading}", f"After the rewrite: {self.after.reading}"


def check_risk(
    before: str, after: str, samples: Sequence[str], candidates: Mapping[str, Sequence[str]]
) -> Risk:
    from stylestudio.attribution.shared_passages import without_shared
    from stylestudio.attribution.verification.verifier import Verifier

    # What the document repeats would give the answer away.
    own = without_shared(samples, [before, after])
    if problems := _problems(before, after, own):
        return Risk(tuple(problems))
    others = {name: without_shared(texts, [before, after]) for name, texts in candidates.items()}
    crowd, warnings = _crowd(others, own)
    verifier = Verifier({_AUTHOR: own, **crowd})
    weighings = [verifier.weigh(text) for text in (before, after)]
    original, rewritten = map(_match, weighings)
    if not original.points_to_author:
        warnings.append(NOT_RECOGNISED)
    ranks = _ranks(verifier, weighings) if crowd else ()
    return Risk(
        tuple(warnings), original, rewritten, ranks, len(crowd) + 1, tuple(verifier.giveaways(after, 0))
    )


def _problems(before: str, after: str, own: Sequence[str]) -> list[str]:
    problems = []
    if (words := min(len(before.split()), len(after.split()))) < MIN_DOCUMENT_WORDS:
        problems.append(
            f"The text has {words} words, and the check means nothing under {MIN_DOCUMENT_WORDS}. Short is not safe."
        )
    elif not looks_english(before):
        problems.append(
            "The text does not look like English prose, which is all that these attackers can judge."
        )
    if (words := len(" ".join(own).split())) < MIN_SAMPLE_WORDS:
        problems.append(
            f"Add at least {MIN_SAMPLE_WORDS} words of your own writing, apart from this document. There are {words}."
        )
    elif not looks_english(" ".join(own)):
        problems.append(
            "Your samples do not look like English prose, which is all that these attackers can judge."
        )
    return problems


def _crowd(
    candidates: Mapping[str, Sequence[str]], samples: Sequence[str]
) -> tuple[dict[str, Sequence[str]], list[str]]:
    crowd, warnings, own = {}, [], set(samples)
    for name, texts in candidates.items():
        whole = " ".join(texts)
        if sum(text in own for text in texts) > len(texts) / 2:
            warnings.append(f"{name} was left out: that is your own writing.")
        elif len(whole.split()) < MIN_CANDIDATE_WORDS or not looks_english(whole):
            warnings.append(f"{name} was left out: a candidate needs {MIN_CANDIDATE_WORDS} words of English.")
        else:
            crowd[f"candidate {name}"] = texts
    return crowd, warnings


def _match(weighing: "Weighing") -> Match:
    is_named = weighing.verdict.answer == "this person" and weighing.first == 0
    return Match(round(ratio_of(float(weighing.scores[0])), 4), is_named)


def _ranks(verifier: "Verifier", weighings: Sequence["Weighing"]) -> tuple[Rank, ...]:
    from stylestudio.attribution.encoders.registry import load_encoder

    texts = [*(each.rest for each in weighings), *("\n".join(own.texts) for own in verifier.writing)]
    vectors = load_encoder("builtin").embed_authors([_passages(text) for text in texts])
    scores = {
        "verifier": [each.scores for each in weighings],
        "style alone": [each.style_scores for each in weighings],
        "Burrows' Delta": [-verifier.delta.distances(each.rest) for each in weighings],
        "author encoder": list(vectors[:2] @ vectors[2:].T),
    }
    return tuple(
        Rank(kind, *(1 + int((row > row[0]).sum()) for row in rows)) for kind, rows in scores.items()
    )


def _passages(text: str) -> list[str]:
    """Of like length, spread over the text."""
    from stylestudio.attribution.verification.counting import cut

    passages = cut(text, _ENCODED_WORDS)
    return passages[:: -(-len(passages) // _MOST_ENCODED_PASSAGES)]
