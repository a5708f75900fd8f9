"""Made-up cases with a known answer: some candidates, texts by them, and texts by as many strangers."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from stylestudio.attribution.verification.comparison import Comparison, Measures
from stylestudio.attribution.verification.counting import count_features, spaced_words
from stylestudio.attribution.verification.population import Population
from stylestudio.attribution.verification.writing import Writing

TEXT_WORDS = (40, 80, 150, 300, 500, 500, 800, 2000)
KNOWN_WORDS = (250, 800, 2000, 4000, 7000, 7000, 20_000)
GROUP_SIZES = (1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 5, 5, 10, 20)

People = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Case:
    measures: Measures
    is_author: np.ndarray  # By text and candidate.


def draw_case(
    people: People, size: int, population: Population, places: Mapping[str, int], draw: random.Random
) -> Case:
    """People who stand near each other in `people` go together. `places` finds them in the population."""
    names = list(people)
    strangers = min(max(size, 3), 8)
    window = min(size + strangers + 3, len(names))
    start = draw.randrange(len(names) - window + 1)
    chosen = draw.sample(names[start : start + window], min(size + strangers, window))
    usual = draw.choice(KNOWN_WORDS)
    known, asked = [], []
    for number, name in enumerate(chosen):
        turn = draw.randrange(len(people[name]))
        documents = [*people[name][turn:], *people[name][:turn]]
        held = max(len(documents) // 4, 1)
        if number < size:
            words = usual if draw.random() < 0.7 else draw.choice(KNOWN_WORDS)
            known.append(Writing.of(_some(documents[:-held], words, draw)))
        for _ in range(4 if number < size <= 3 else 2):
            rest = documents[-draw.randint(1, held) :]
            asked.append((number, "\n".join(_opening(rest, draw.choice(TEXT_WORDS)))))
    comparison = Comparison(known, population, [places[name] for name in chosen if name in places])
    texts = [text for _, text in asked]
    measures = comparison.measure(count_features(texts), [len(text.split()) for text in texts])
    return Case(measures, np.array([number for number, _ in asked])[:, None] == np.arange(size))


def _some(documents: Sequence[str], words: int, draw: random.Random) -> list[str]:
    """Documents drawn at random until they have about that many words, in their own order."""
    drawn = draw.sample(range(len(documents)), len(documents))
    needed = len(_opening([documents[at] for at in drawn], words))
    return _opening([documents[at] for at in sorted(drawn[:needed])], words)


def _opening(documents: Sequence[str], words: int) -> list[str]:
    kept = []
    for document in documents:
        if words <= 0:
            break
        own = spaced_words(document)[:words]
        kept.append("".join(own))
        words -= len(own)
    return kept
