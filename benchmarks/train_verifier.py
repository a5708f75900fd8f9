"""Rebuild models/reference from data that may train shipped weights: the population, then the calibration."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import add
from pathlib import Path

import numpy as np
from reference_data import parser_with_data, partition
from scipy.optimize import minimize
from training_data import chat
from verifier_cases import GROUP_SIZES, Case, People, draw_case

from stylestudio.attribution.giveaways import Habits
from stylestudio.attribution.shared_passages import without_repeats
from stylestudio.attribution.verification.calibration import Curve, curve_inputs, curve_name, save_curves
from stylestudio.attribution.verification.counting import cut
from stylestudio.attribution.verification.population import Population, load_population, reference_folder
from stylestudio.attribution.verification.writing import joined
from stylestudio.io import read_corpus
from stylestudio.text.corpus import Corpus

WORDS_EACH = {"essays": 5000, "chat": 2000, "speeches": 2500}
CHAT_AUTHORS = 50
OWN_SPEECHES = 25  # The first presidents. Later ones had speechwriters, so they have no true answer.
LEAST_HABIT_COUNT = 3
SHRINKING = 1e-3
# How often each group size is drawn, with the genre in the population and without it.
ROUNDS = {"essays": (12, 4), "chat": (3, 2), "speeches": (1, 2)}


def training_people(data: Path) -> dict[str, People]:
    addresses = sorted(read_corpus(data / "sotu.jsonl.gz").posts, key=lambda post: post.doc or "")
    genres: dict[str, People] = {
        "essays": partition(data, "riddell_juola", "train").texts,
        "chat": {name: joined(posts, 150) for name, posts in chat(data, CHAT_AUTHORS)},
        # Madison stays out, so that the Federalist Papers remain a fair test.
        "speeches": {
            name: [piece for text in texts for piece in cut(text, 1000)[:6]]
            for name, texts in Corpus(addresses).texts.items()
            if name != "James Madison"
        },
    }
    return {
        genre: {name: without_repeats(texts) for name, texts in people.items()}
        for genre, people in genres.items()
    }


def build_population(genres: Mapping[str, People]) -> Population:
    whole = reduce(
        add,
        (Population.of(genre, list(people.values()), WORDS_EACH[genre]) for genre, people in genres.items()),
    )
    habits = {
        genre: Habits(
            Counter({habit: n for habit, n in own.counts.items() if n >= LEAST_HABIT_COUNT}), own.words
        )
        for genre, own in whole.habits.items()
    }
    return replace(whole, habits=habits)


def training_cases(genres: Mapping[str, People], population: Population) -> Iterator[Case]:
    """Users' writing is often of a genre that the population lacks, so many cases are tried without theirs."""
    draw = random.Random(0)
    places = {name: at for at, name in enumerate(name for people in genres.values() for name in people)}
    for genre, people in genres.items():
        kept = [at for at, own in enumerate(population.genres) if own != genre]
        lacking = Population(tuple(population.genres[at] for at in kept), population.counts[kept], {})
        with_genre, without_genre = ROUNDS[genre]
        writers = dict(list(people.items())[:OWN_SPEECHES]) if genre == "speeches" else people
        for size in GROUP_SIZES:
            yield from (draw_case(writers, size, population, places, draw) for _ in range(with_genre))
            yield from (draw_case(writers, size, lacking, {}, draw) for _ in range(without_genre))


def fit_curve(cases: Sequence[Case], reading: int) -> Curve:
    """Minimises Cllr. Every case counts the same, and in it the authors' texts count as much as the strangers'."""
    rows = []
    for case in cases:
        is_stranger = np.broadcast_to(~case.is_author.any(1, keepdims=True), case.is_author.shape)
        weights = case.is_author / case.is_author.sum() + is_stranger / is_stranger.sum()
        used = weights > 0
        rows.append([part[used] for part in (*curve_inputs(case.measures, reading), case.is_author, weights)])
    scores, conditions, is_author, weights = map(np.concatenate, zip(*rows, strict=True))
    low, high = np.percentile(conditions, [0, 100], axis=0).round(4).tolist()

    def curve(values: np.ndarray) -> Curve:
        mix, slope, midpoint = values.reshape(3, -1).tolist()
        return Curve(mix, slope, midpoint, low, high)

    def cost(values: np.ndarray) -> float:
        log_ratios = curve(values).log_ratios(scores, conditions)
        losses = np.logaddexp(0, np.where(is_author, -log_ratios, log_ratios))
        return np.average(losses, weights=weights) + SHRINKING * values @ values

    return curve(minimize(cost, np.zeros(3 * conditions.shape[1]), method="L-BFGS-B").x.round(4))


def fit_curves(cases: Sequence[Case]) -> dict[str, Curve]:
    groups: dict[tuple[str, int], list[Case]] = {}
    for case in cases:
        for reading in range(2):
            groups.setdefault((curve_name(case.measures, reading), reading), []).append(case)
    return {name: fit_curve(group, reading) for (name, reading), group in groups.items()}


if __name__ == "__main__":
    training = training_people(parser_with_data(__doc__).parse_args().data)
    build_population(training).save(reference_folder())
    save_curves(fit_curves(list(training_cases(training, load_population()))))
