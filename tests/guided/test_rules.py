"""What each rule offers, and the broken English that it must not."""

from functools import partial

import pytest

from stylestudio.guided.proposers.rules import letter_case, marks, structure
from stylestudio.guided.proposers.rules.variants import Variants
from stylestudio.text.editing import apply
from stylestudio.text.verbatim import protect

CASES = partial(letter_case.cases, shouts=True)


def offered(propose, text):
    original = protect(text)
    return {apply(text, edit.changes) for edit in propose(original) if edit.spares(original)}


@pytest.mark.parametrize(
    ("propose", "text", "expected"),
    [
        (Variants(), "Everyone should leave early.", "Everybody should leave early."),
        (Variants(), "We left the park although it was dry.", "We left the park though it was dry."),
        (Variants("thanks, u rock"), "I told you already.", "I told u already."),
        (
            structure.splits,
            "The plan for the hall was good, but we ran out of money.",
            "The plan for the hall was good. However, we ran out of money.",
        ),
        (structure.joins, "The shop was shut. We went home.", "The shop was shut; we went home."),
        (structure.optional_thats, "I think that it is a good plan.", "I think it is a good plan."),
        (structure.optional_thats, "She said the plan was good.", "She said that the plan was good."),
        (structure.commas, "We rang the bell and they let us in.", "We rang the bell, and they let us in."),
        (structure.contractions, "We do not agree.", "We don't agree."),
        (marks.end_marks, "That is all.", "That is all"),
        (marks.apostrophes, "I don't know.", "I dont know."),
        (CASES, "No, I met Will in the US.", "no, i met Will in the US."),
        (CASES, "Give Dana 5 mg for 40 minutes.", "GIVE DANA 5 mg FOR 40 MINUTES."),
        (CASES, "THE US IS FAR FROM HERE", "The US is far from here"),
        (
            CASES,
            "BYU MUST GO 80 YARDS IN THREE MINUTES TONIGHT",
            "BYU must go 80 yards in three minutes tonight",
        ),
        (CASES, "TAKE 5 ML OF IT WITH WATER", "Take 5 ML of it with water"),
        (structure.contractions, "We have been there.", "We've been there."),
    ],
)
def test_a_rule_offers(propose, text, expected):
    assert expected in offered(propose, text)


@pytest.mark.parametrize(
    ("propose", "text", "broken"),
    [
        (Variants(), "I told you twice.", " u "),
        (Variants(), "U.S. carriers and u both know.", "you"),
        (Variants(), "Yet, with more time the plan would work.", ",,"),
        (Variants(), "We value the insights that others have to offer.", "need to"),
        (Variants(), 'She wrote "everyone knew" on it.', "verybody"),
        (Variants(), "We saw Everyone Says Hello at the cinema.", "verybody"),
        (structure.optional_thats, "That said it still works as an editor.", "said that"),
        (structure.optional_thats, "Whatever one may think the aim is, it fails.", "think that"),
        (structure.contractions, "It had time to show it's usefulness.", "it is"),
        (structure.contractions, "The mind's a priori parts stay.", "mind is"),
        (structure.contractions, "We have favored status there.", "We've"),
        (Variants(), "Yet another one for the list of things to do.", "But"),
        (Variants(), "It only lasts because it makes for good copy.", "since"),
        (structure.commas, "Jody, our hearts weep for your loss.", "Jody our"),
        (structure.splits, "He said that the long road was shut, and we turned back.", ". We"),
        (marks.end_marks, "My dad died.", "!"),
        (marks.end_marks, "can anyone help me", "."),
        (marks.end_marks, "We moved to the U.S.", "U.S"),
    ],
)
def test_a_rule_does_not_offer(propose, text, broken):
    assert [each for each in offered(propose, text) if broken in each] == []
