"""What each rule offers, and the broken English that it must not."""

from functools import partial

import pytest

from stylestudio.guided.proposers.rules import flourishes, letter_case, marks, structure
from stylestudio.guided.proposers.rules.markers import Markers
from stylestudio.guided.proposers.rules.relinking import relinkings
from stylestudio.guided.proposers.rules.variants import Variants
from stylestudio.text.editing import apply

TIDY = partial(marks.swaps, listed=marks.TIDY)
LOOSE_CASE = partial(letter_case.loose_case, shouts=False)
LAUGHS = Markers(["that was odd lol"])


def offered(propose, text):
    return {apply(text, edit.changes) for edit in propose(text)}


@pytest.mark.parametrize(
    ("propose", "text", "expected"),
    [
        (Variants(), "Everyone has to leave early.", "Everyone needs to leave early."),
        (Variants(), "We made a huge mistake.", "We made an enormous mistake."),
        (Variants("thanks, u rock"), "I told you twice.", "I told u twice."),
        (
            structure.restructurings,
            "We stayed at home because the road was shut.",
            "Because the road was shut, we stayed at home.",
        ),
        (
            structure.restructurings,
            "The plan was good, but the money ran out.",
            "The plan was good. However, the money ran out.",
        ),
        (structure.joins, "The shop was shut. We went home.", "The shop was shut; we went home."),
        (relinkings, "I think that the plan is good.", "I think the plan is good."),
        (flourishes.fragments, "I missed the bus, so we took a taxi.", "Missed bus. We took taxi."),
        (flourishes.fragments, "I rang twice but nobody came.", "Rang twice. But nobody came."),
        (marks.contractions, "We do not agree.", "We don't agree."),
        (marks.end_marks, "That is all.", "That is all"),
        (TIDY, "We took the bus (which was late).", "We took the bus, which was late."),
        (LOOSE_CASE, "> I Said So\n\nNo, I disagree.", "> I Said So\n\nno, i disagree."),
        (LAUGHS, "The cat fell off the sofa.", "The cat fell off the sofa lol"),
    ],
)
def test_a_rule_offers(propose, text, expected):
    assert expected in offered(propose, text)


@pytest.mark.parametrize(
    ("propose", "text", "broken"),
    [
        (Variants(), "I told you twice.", " u "),
        (Variants(), "Yet, with more time the plan would work.", ",,"),
        (Variants(), "We value the insights that others have to offer.", "need to"),
        (Variants(), "If, however, the readers are attentive, they will see it.", "event that,"),
        (Variants(), "The western half of the island was ceded.", "half the"),
        (Variants(), "They like music and, more specifically, jazz.", "more in particular"),
        (relinkings, "I had it for a building before, a manufacturing facility I think?", "that I think"),
        (Variants(), "Depends if you are using a jig or not.", "event that"),
        (relinkings, "Some teething problems I see.", "that I see"),
        (structure.restructurings, "It is not easy, but then the number of schools is small.", "though then"),
        (partial(marks.swaps, listed=marks.LOOSE), "He pretty much runs the place.", "*"),
        (TIDY, "Try cheap, high-end (and more expensive), or vintage.", "high-end, and"),
        (Variants("we had beans"), "I planted some beans.", "certain"),
        (marks.layouts, "It rained. We left.", "\n"),
        (Markers(["dinner was great 🍝💕"]), "The printer is loud.", "🍝"),
        (LAUGHS, "My grandmother died last night.", "lol"),
    ],
)
def test_a_rule_does_not_offer(propose, text, broken):
    assert [each for each in offered(propose, text) if broken in each] == []
