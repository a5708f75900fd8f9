import numpy as np
import pytest
from scipy import stats

from stylestudio.stats.proportions import clustered_difference, mcnemar, share


@pytest.mark.parametrize("hits", [0, 7, 20])
def test_an_unclustered_share_has_wilsons_interval(hits):
    found = share([1] * hits + [0] * (20 - hits))
    assert (found.low, found.high) == pytest.approx(stats.binomtest(hits, 20).proportion_ci(method="wilson"))


def test_three_identical_judgments_of_an_item_are_worth_one():
    once = [1] * 60 + [0] * 40
    thrice = share(np.repeat(once, 3), np.repeat(range(100), 3))
    assert (thrice.low, thrice.high) == pytest.approx((share(once).low, share(once).high), abs=0.001)


def test_mcnemar_tests_the_discordant_pairs():
    found = mcnemar([1] * 12 + [0] * 3 + [1] * 25, [0] * 12 + [1] * 3 + [1] * 25)
    assert (found.value, found.p) == pytest.approx((9 / 40, stats.binomtest(3, 15).pvalue))
    assert 0 < found.low < found.value < found.high
    assert mcnemar([1, 0], [1, 0]).p == 1


def test_the_clustered_test_holds_its_level_when_items_and_raters_both_vary():
    rng = np.random.default_rng(0)
    items = np.repeat(range(300), 3)
    raters = np.concatenate([rng.choice(36, 3, replace=False) for _ in range(300)])
    clustered = plain = 0
    for _ in range(600):
        chance = 0.6 + rng.uniform(-0.2, 0.2, 300)[items] + rng.uniform(-0.2, 0.2, 36)[raters]
        people, machine = rng.random(900) < chance, (rng.random(300) < 0.6)[items]
        clustered += clustered_difference(people, machine, items, raters).p < 0.05
        plain += clustered_difference(people, machine).p < 0.05
    assert 0.02 < clustered / 600 < 0.08
    assert plain / 600 > 0.15


def test_too_little_data_is_undefined():
    assert (share([]).value, mcnemar([], []).p) == (None, None)
    assert clustered_difference([1, 0], [0, 0], [1, 2], [7, 7]).p is None
