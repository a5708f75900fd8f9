"""The three answers, and likelihood ratios in words."""

from collections.abc import Sequence
from math import log10
from statistics import fmean
from typing import Literal, NamedTuple

Answer = Literal["this person", "none of these", "cannot tell"]

FALSE_ALARM = 0.1
WEAK_RATIO = 2  # Nearer to 1, a ratio says nothing.
MOST_RATIO = 1000  # The calibration rests on about a hundred writers, which cannot vouch for more.

_LEAST_RATIO = 15
_LEAST_RATIO_CANDIDATES = 20  # With more, a stranger has more chances, so a name needs more in proportion.
_LEAST_LEAD = 3
_LEAST_STYLE_RATIO = 2
_LEAST_LONE_RATIO = 10  # Also by style alone, since no other candidate shows what the topic explains.
_LEAST_ACCURACY, _LEAST_TRIALS = 0.9, 15
_STRENGTHS = ((MOST_RATIO, "strong"), (100, "moderately strong"), (10, "moderate"), (WEAK_RATIO, "weak"))


class Verdict(NamedTuple):
    answer: Answer
    reason: str = ""  # Where the likelihood ratio alone does not explain the answer.


def ratio_of(score: float) -> float:
    """A score is the common logarithm of a likelihood ratio."""
    return 10.0 ** max(min(score, log10(MOST_RATIO)), -log10(MOST_RATIO))


def decide(
    scores: Sequence[float], style_scores: Sequence[float], false_alarm: float = FALSE_ALARM
) -> Verdict:
    """The scores are in the order of the ranking."""
    ratios = [ratio_of(score) for score in scores]
    # The mean is the ratio for "one of these" against "a stranger". Where that is true, a calibrated ratio is
    # under x at most a share x of the time.
    if ratios[0] < 1 and fmean(ratios) < false_alarm:
        return Verdict("none of these")
    is_lone = len(ratios) == 1
    needed = _LEAST_LONE_RATIO if is_lone else _LEAST_RATIO * max(len(ratios) / _LEAST_RATIO_CANDIDATES, 1)
    if ratios[0] < needed:
        return Verdict(
            "cannot tell",
            f"The evidence is too weak to name anyone, which takes a likelihood ratio of {needed:.0f}, "
            "and too weak to point to someone else.",
        )
    if not is_lone and ratios[0] < _LEAST_LEAD * ratios[1]:
        return Verdict("cannot tell", "Two candidates fit about equally well.")
    if ratio_of(style_scores[0]) < _LEAST_STYLE_RATIO:
        return Verdict(
            "cannot tell", "The likeness is in the vocabulary and not the style, so it may be the topic."
        )
    if is_lone and ratio_of(style_scores[0]) < _LEAST_LONE_RATIO:
        return Verdict(
            "cannot tell",
            "With one candidate, the likeness may be the topic or the kind of text, so a name takes a ratio of "
            f"{_LEAST_LONE_RATIO} by style alone too. Add other people who write such texts.",
        )
    return Verdict("this person")


def decide_closed(
    scores: Sequence[float], _style_scores: Sequence[float], accuracy: float, trials: int
) -> Verdict:
    """Where the writer is known to be a candidate, only the ranking has to be trusted."""
    given = "Given that a candidate wrote the text,"
    if ratio_of(scores[0] - scores[1]) >= _LEAST_RATIO:
        return Verdict("this person", f"{given} no other comes near.")
    if accuracy >= _LEAST_ACCURACY and trials >= _LEAST_TRIALS:
        return Verdict(
            "this person",
            f"{given} the ranking decides, and on their own texts it was right {accuracy:.0%} of the time.",
        )
    return Verdict(
        "cannot tell", "The lead is small, and the ranking has not proved reliable on these candidates."
    )


def strength(ratio: float) -> str:
    for least, word in _STRENGTHS:
        if max(ratio, 1 / ratio) >= least:
            return f"{word} evidence {'for' if ratio > 1 else 'against'}"
    return "no evidence either way"


def in_figures(ratio: float) -> str:
    return _times(ratio) if ratio >= 1 else f"1/{_times(1 / ratio)}"


def in_words(ratio: float, person: str) -> str:
    if 1 / WEAK_RATIO < ratio < WEAK_RATIO:
        return f"A match like this is about as likely whether {person} or someone else wrote the text."
    times = max(ratio, 1 / ratio)
    likelier, other = (person, "someone else") if ratio > 1 else ("someone else", person)
    return (
        f"A match like this is {'at least' if times >= MOST_RATIO else 'about'} {_times(times)} times as likely "
        f"if {likelier} wrote the text as if {other} did. That is {strength(ratio)} "
        f"{person} as the writer."
    )


def _times(ratio: float) -> str:
    return f"{float(f'{ratio:.2g}'):,g}"
