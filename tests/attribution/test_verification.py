"""The verifier's parts, mostly by seeded properties."""

import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stylestudio.attribution.shared_passages import PassageIndex, blanked, without, without_repeats
from stylestudio.attribution.verification.calibration import load_curves
from stylestudio.attribution.verification.counting import VIEW_COLUMNS, count_features, cut
from stylestudio.attribution.verification.population import load_population
from stylestudio.attribution.verification.verdicts import decide, decide_closed, in_figures, in_words
from stylestudio.attribution.verification.verifier import Verifier
from stylestudio.io.demo import demo_corpus

DEMO = demo_corpus().texts

seeded = settings(derandomize=True, deadline=None, max_examples=50)
scores = st.lists(st.floats(-6, 6), min_size=1, max_size=30).map(lambda own: sorted(own, reverse=True))


def numbered(start, stop):
    return " ".join(f"w{number}" for number in range(start, stop))


@pytest.mark.parametrize(
    ("ratios", "style", "answer", "reason"),
    [
        ([16, 1], 3, "this person", ""),
        ([14, 1], 3, "cannot tell", "too weak"),
        ([16, *[0.1] * 39], 3, "cannot tell", "ratio of 30"),
        ([100, 50], 3, "cannot tell", "equally well"),
        ([100, 1], 1, "cannot tell", "topic"),
        ([11], 11, "this person", ""),
        ([9], 11, "cannot tell", "ratio of 10"),
        ([100], 9, "cannot tell", "one candidate"),
        ([0.15, 0.01], 1, "none of these", ""),
        ([0.5], 1, "cannot tell", "too weak"),
    ],
)
def test_the_three_answers(ratios, style, answer, reason):
    verdict = decide(np.log10(ratios), np.log10([style]))
    assert verdict.answer == answer and reason in verdict.reason


@pytest.mark.parametrize(
    ("lead", "accuracy", "trials", "answer"),
    [
        (2, 0.5, 5, "this person"),
        (0.2, 0.95, 40, "this person"),
        (0.2, 0.8, 40, "cannot tell"),
        (0.2, 1, 5, "cannot tell"),
    ],
)
def test_a_closed_set_needs_a_clear_lead_or_a_proven_ranking(lead, accuracy, trials, answer):
    assert decide_closed([lead, 0], [], accuracy, trials).answer == answer


@seeded
@given(scores, st.floats(0, 0.5))
def test_the_false_alarm_rate_never_decides_who_is_named(own, rate):
    strict, usual = decide(own, own, 0).answer, decide(own, own, rate).answer
    assert strict != "none of these" and (strict == "this person") == (usual == "this person")


@pytest.mark.parametrize(
    ("ratio", "figures", "words"),
    [
        (1000, "1,000", "at least 1,000 times as likely if Ann wrote"),
        (123, "120", "moderately strong evidence for Ann"),
        (1.5, "1.5", "about as likely"),
        (0.04, "1/25", "25 times as likely if someone else wrote the text as if Ann did"),
    ],
)
def test_a_ratio_in_words(ratio, figures, words):
    assert in_figures(ratio) == figures and words in in_words(ratio, "Ann")


@seeded
@given(st.floats(-5, 5), st.floats(0.01, 5), st.lists(st.floats(-50, 50), min_size=9, max_size=9))
def test_a_closer_match_is_stronger_evidence_under_any_conditions(score, gain, conditions):
    for curve in load_curves().values():
        lower, higher = curve.log_ratios(
            np.array([[score] * 2, [score + gain] * 2]), np.array(conditions[: len(curve.low)])
        )
        assert lower < higher


def test_the_order_of_the_candidates_makes_no_difference():
    known, text = {name: own[8:] for name, own in DEMO.items()}, " ".join(DEMO["Markdown Badger"][:8])
    forwards, backwards = (Verifier(own).weigh(text).scores for own in (known, dict(reversed(known.items()))))
    assert forwards == pytest.approx(backwards[::-1], abs=1e-3)


def test_the_shipped_counts_were_made_by_this_counting():
    population = load_population()
    assert set(population.genres) == set(population.habits) == {"essays", "chat", "speeches"}
    assert (population.counts.sum(axis=0)[count_features(["of the"]).indices] >= 50).all()


def test_how_a_text_was_saved_makes_no_difference():
    typed = "A café & a bar, see http://a.example/one today.\nIt is open."
    saved = unicodedata.normalize(
        "NFD", "A café &amp; a bar, see https://b.example today.\r\n\r\nIt is open.\n"
    )
    assert (count_features([typed]) != count_features([saved])).nnz == 0


def test_style_sees_no_content_word():
    _, changed = (
        count_features(["The dog was barking."]) != count_features(["The fox was running."])
    ).nonzero()
    assert changed.min() >= 2 * VIEW_COLUMNS


@seeded
@given(st.text(), st.integers(1, 9))
def test_cutting_keeps_every_word(text, size):
    assert "".join(cut(text, size)) == text.lstrip()


@seeded
@given(st.integers(0, 30), st.integers(0, 30))
def test_a_shared_run_is_left_out_from_eight_words_on(start, length):
    text = numbered(0, 60)
    found = PassageIndex({"ann": [f"before {numbered(start, start + length)} after"], "bob": ["?"]}).find(
        text
    )
    kept = text if length < 8 else f"{numbered(0, start)} {numbered(start + length, 60)}"
    assert without(text, found).split() == blanked(text, found).split() == kept.split()
    assert len(blanked(text, found)) == len(text)


def test_a_signature_counts_once():
    signature = numbered(0, 9)
    kept = without_repeats([f"Yes. {signature}.", f"No! {signature}.", signature])
    assert [text.strip() for text in kept] == [f"Yes. {signature}.", "No!"]
