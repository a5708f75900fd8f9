import numpy as np
import pytest
from scipy import stats

from stylestudio.stats.comparisons import holm, rating_difference, win_rate


def test_independent_wins_get_the_binomial_score_test():
    wins = [1] * 1200 + [0] * 1100
    found = win_rate(wins, range(2300), [0] * 2300)
    interval = stats.binomtest(1200, 2300).proportion_ci(method="wilson")
    assert (found.low, found.high) == pytest.approx((interval.low, interval.high), abs=1e-4)
    assert found.p == pytest.approx(stats.chisquare([1200, 1100]).pvalue, abs=1e-3)


def test_with_one_rating_an_item_the_difference_is_student_s():
    first, second = [5, 4, 4, 3, 5, 4], [2, 3, 4, 3, 2, 1]
    found = rating_difference(first + second, [True] * 6 + [False] * 6, range(12), [0] * 12)
    expected = stats.ttest_ind(first, second)
    assert (found.value, found.p) == pytest.approx((10 / 6, expected.pvalue))
    assert (found.low, found.high) == pytest.approx(tuple(expected.confidence_interval()))


def test_repeating_each_judgment_adds_no_evidence():
    wins = [1, 1, 1, 1, 1, 1, 0, 0]
    once = win_rate(wins, range(8), [0] * 8)
    assert win_rate(np.repeat(wins, 3), np.repeat(range(8), 3), [0, 1, 2] * 8).p == pytest.approx(once.p)


def test_judgments_that_never_vary_are_still_tested():
    assert win_rate([1] * 12, range(12), [0] * 12).low > 0.5
    assert win_rate([1] * 6, [0, 0, 0, 1, 1, 1], [0, 1, 2] * 2).p > 0.05
    assert rating_difference([5, 5, 5, 2, 2, 2], [1, 1, 1, 0, 0, 0], range(6), [0] * 6).p == 2 / 20
    assert rating_difference([3] * 6, [1, 1, 1, 0, 0, 0], range(6), [0] * 6).p == 1


def test_equal_systems_are_rarely_told_apart_though_raters_differ_in_taste():
    rng, wrong = np.random.default_rng(0), np.zeros(2)
    items = np.repeat(np.arange(100), 3)
    raters = np.arange(300) % 12
    for _ in range(400):
        taste, quality = 0.7 * rng.normal(size=12)[raters], rng.normal(size=100)[items] + rng.normal(size=300)
        first = (rng.permutation(100) < 50)[items]
        ratings = quality + taste * first + rng.normal(size=12)[raters]
        wrong += [
            win_rate(quality + taste > 0, items, raters).p < 0.05,
            rating_difference(ratings, first, items, raters).p < 0.05,
        ]
    assert (wrong / 400 < 0.08).all()


def test_holm_s_adjustment():
    assert holm([0.04, 0.01, 0.03, 0.005]) == pytest.approx([0.06, 0.03, 0.06, 0.02])
    assert holm([0.02, None]) == [0.04, None]
