"""`pytest -s` prints the coverage and test sizes that the docs quote."""

import math

import numpy as np
import pytest
from scipy import stats

from stylestudio.stats.crossed import crossed_difference, crossed_mean

TRIALS = 1000


def grid(authors, per_source):
    return [(f"s{i}", f"t{(i + step) % authors}") for i in range(authors) for step in range(per_source)]


GRIDS = {
    "15 by 15": grid(15, 15),
    "3 targets a source": grid(15, 3),
    "1 target a source": grid(15, 1),
    "4 by 4": grid(4, 4),
    "12 without roles": [(f"a{i}", f"a{j}") for i in range(12) for j in range(12) if i != j],
}


def draws(pairs, seed, author_spread=1.0):
    """Values with mean 0: an effect for each of the two authors, and noise."""
    random = np.random.default_rng(seed)
    people, codes = np.unique(pairs, return_inverse=True)
    effects = random.normal(0, author_spread, (TRIALS, people.size))
    return effects[:, codes.reshape(-1, 2)].sum(axis=2) + random.normal(size=(TRIALS, len(pairs)))


def coverage(samples, pairs, truth=0.0):
    return np.mean([e.low <= truth <= e.high for e in (crossed_mean(values, pairs) for values in samples)])


@pytest.mark.parametrize("name", GRIDS)
def test_intervals_cover_and_the_test_keeps_its_size(name):
    pairs = GRIDS[name]
    covered = coverage(draws(pairs, 0), pairs)
    both = draws(pairs, 1)
    first, second = both + draws(pairs, 2, 0.5), both + draws(pairs, 3, 0.5)
    size = np.mean(
        [crossed_difference(a, b, pairs).p_value < 0.05 for a, b in zip(first, second, strict=True)]
    )
    naive = np.mean(stats.ttest_1samp(draws(pairs, 0), 0, axis=1).pvalue >= 0.05)
    print(f"\n{name}: coverage {covered:.3f}, size {size:.3f}, coverage ignoring authors {naive:.3f}")
    assert 0.93 <= covered <= 0.985
    assert size <= 0.07


@pytest.mark.parametrize("name", GRIDS)
def test_coverage_when_half_the_scores_are_zero(name):
    covered = coverage(np.maximum(draws(GRIDS[name], 4), 0), GRIDS[name], math.sqrt(3 / (2 * math.pi)))
    print(f"\n{name}: coverage with a floor at zero {covered:.3f}")
    assert covered >= 0.87  # Skew costs any t interval some coverage, as the docs say.


def test_pairing_finds_a_difference_that_author_effects_would_hide():
    pairs = GRIDS["15 by 15"]
    first, second = draws(pairs, 5)[0] + 0.5, draws(pairs, 5)[0] + draws(pairs, 6, 0)[0]
    assert crossed_mean(first, pairs).low < crossed_mean(second, pairs).high
    assert crossed_difference(first, second, pairs).p_value < 0.001


def test_pairs_that_share_nobody_give_the_ordinary_t_test():
    pairs = GRIDS["1 target a source"]
    values = draws(pairs, 7)[0]
    estimate, expected = crossed_mean(values, pairs), stats.ttest_1samp(values, 0)
    assert (estimate.low, estimate.high) == pytest.approx(expected.confidence_interval())
    assert estimate.p_value == pytest.approx(expected.pvalue)


def test_undefined_values_are_left_out_and_counted():
    pairs = grid(5, 1)
    estimate, without = crossed_mean([math.nan, 1, 2, 3, 6], pairs), crossed_mean([1, 2, 3, 6], pairs[1:])
    assert (estimate.mean, estimate.pairs, estimate.undefined) == (3, 4, 1)
    assert estimate.low == pytest.approx(without.low)


def test_too_few_authors_give_a_mean_but_no_interval():
    estimate = crossed_mean(range(9), [("s", f"t{i}") for i in range(9)])
    assert estimate.mean == 4 and not estimate.has_interval and math.isnan(estimate.p_value)
    assert math.isnan(crossed_mean([], []).mean)


def test_equal_methods_do_not_differ():
    estimate = crossed_difference(range(16), range(16), grid(4, 4))
    assert (estimate.low, estimate.high, estimate.p_value) == (0, 0, 1)
