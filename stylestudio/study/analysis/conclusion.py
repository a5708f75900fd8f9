"""Which method was judged better, in sentences that can be quoted."""

from stylestudio.evaluation.reports.tables import counted
from stylestudio.study.analysis.rated import SIGNIFICANT, Comparison, RatedResults
from stylestudio.study.design.kinds import FLUENCY, MEANING, PREFERENCE
from stylestudio.study.design.settings import REAL

_BETTER = {MEANING: "keeps more of the meaning", FLUENCY: "reads more naturally", PREFERENCE: "is better"}


def conclusion(rated: RatedResults, judges: str, *, finished: bool) -> list[str]:
    """`judges` is "people" or "scripts". Empty until there is a judgment."""
    if not rated.annotators:
        return []
    if rated.comparisons:
        sentences = [_compared(rated, each, judges) for each in leading_comparisons(rated)]
    else:
        sentences = [_alone(rated, judges)]
    basis = f"This rests on {counted(rated.annotators, 'annotator')}."
    if len(rated.comparisons) > 1:
        sentences.insert(0, _overall(rated))
        basis += (
            f" The p-values allow for the {len(rated.comparisons)} comparisons, and the intervals do not."
        )
    if not finished:
        basis += " The study is not finished, so the result may still change."
    return [*sentences, basis]


def leading_comparisons(rated: RatedResults) -> list[Comparison]:
    """The leading method against each of the others."""
    leader = _leader(rated)
    return [each for each in rated.comparisons if leader in (each.first, each.second)]


def shown_name(method: str) -> str:
    return "real writing" if method == REAL else method


def p_text(p: float) -> str:
    if p < 0.001:
        return "< 0.001"
    return (
        f"{p:.4f}" if round(p, 3) == SIGNIFICANT else f"{p:.3f}"
    )  # Or it would not show which side it is on.


def _leader(rated: RatedResults) -> str:
    """Real posts are a standard to compare with, and no contender."""
    scores = {name: each.value or 0 for name, each in rated.methods.items() if name != REAL}
    return max(scores, key=scores.__getitem__, default=REAL)


def _overall(rated: RatedResults) -> str:
    leader = _leader(rated)
    rivals = [each for each in leading_comparisons(rated) if REAL not in (each.first, each.second)]
    if all(each.is_decided and each.first == leader for each in rivals):
        return f"The best method is {leader}: it {_BETTER[rated.kind]} than every other."
    return f"No method is shown to be the best, though {leader} has the highest score."


def _compared(rated: RatedResults, comparison: Comparison, judges: str) -> str:
    first, second, lead = shown_name(comparison.first), shown_name(comparison.second), comparison.lead
    if lead.value is None:
        return f"There are too few judgments to compare {first} with {second}."
    if comparison.is_decided:
        verdict = f"The result is that {first} {_BETTER[rated.kind]} than {second}"
    else:
        verdict = f"The study does not show whether {first} or {second} {_BETTER[rated.kind]}"
    if rated.kind == PREFERENCE:
        wins = round(lead.value * lead.n)
        figures = f"{judges} chose {first} in {wins:,} of {counted(lead.n, 'judgment')}, a win rate of {lead.value:.0%}"
    else:
        high, low = (rated.methods[name].value for name in (comparison.first, comparison.second))
        figures = f"{judges} rated them {high:.2f} and {low:.2f} out of 5, a difference of {lead.value:.2f}"
    return f"{verdict}: {figures} ({_evidence(comparison, '.0%' if rated.kind == PREFERENCE else '.2f')})."


def _evidence(comparison: Comparison, form: str) -> str:
    lead, p = comparison.lead, comparison.adjusted_p
    if p is None:
        return "too few items for an interval or a test"
    test = f"{lead.test}, p {p_text(p)}" if p < 0.001 else f"{lead.test}, p = {p_text(p)}"
    if lead.low is None:
        return f"no interval, as the ratings do not vary; {test}"
    return f"95% interval {lead.low:{form}} to {lead.high:{form}}; {test}"


def _alone(rated: RatedResults, judges: str) -> str:
    [(method, mean)] = rated.methods.items()
    interval = "" if mean.low is None else f" (95% interval {mean.low:.2f} to {mean.high:.2f})"
    return (
        f"For {rated.kind}, {judges} rated {shown_name(method)} {mean.value:.2f} out of 5{interval}. "
        "The study has no other method to compare it with."
    )
