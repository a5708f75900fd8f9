import pytest

from stylestudio import anonymize
from stylestudio.anonymization.draft import Draft
from stylestudio.giveaways.habits.finding import Habits

pytestmark = pytest.mark.model


def without_habits(text, *samples, kept=()):
    return Habits([text], samples, [kept]).removed(0, text)[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We definately recieved alot of seperate bills.", "We definitely received a lot of separate bills."),
        (
            "Untill it occured, the goverment didnt beleive us.",
            "Until it occurred, the government didn't believe us.",
        ),
        ("It truely fuelled the maintanence row.", "It truly fueled the maintenance row."),
        ("They should of paid more then that.", "They should have paid more than that."),
        ("Whilst the colour was organised, we learnt it.", "While the color was organized, we learned it."),
        ("To be honest, it leaks, mind you.", "It leaks."),
        ("It came on the 14th of March at 3.30pm.", "It came on March 14 at 3:30 p.m."),
        ("It cost 400$ or 12 per cent on 25/12/2020.", "It cost $400 or 12% on December 25, 2020."),
        ("Why ? It leaks,and  nobody cares!!", "Why? It leaks, and nobody cares."),
        ("Cheers,", "Sincerely,"),
    ],
)
def test_sure_fixes(text, expected):
    assert without_habits(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The upsell dashboard and the kubectl logs were off, as Dr. Colour said.",
        "It could of course be less serious, and their work is done.",
        "See `teh  colour` at https://example.org/colour for 1,250.75 or 3.125 tons.",
        "Then priya raman left.",
        "Only if it were true would the WHO act.",
    ],
)
def test_what_is_no_habit_stays(text):
    assert without_habits(text) == text


@pytest.mark.parametrize(
    "word",
    [
        *("facto", "repo", "kung", "bourses", "interiority", "scammer's"),
        *("counterparty", "workforces", "retuning", "speeded", "clawback", "archrival", "recycler"),
        *("muons", "pyrolysis", "bandana", "signifiers"),
        *("futher", "progess", "acess"),
    ],
)
def test_a_rare_word_or_a_slip_with_two_readings_does_not_become_another_word(word):
    assert without_habits(f"We spoke of {word} today.") == f"We spoke of {word} today."


def test_a_quotation_keeps_its_slips():
    assert (
        without_habits('He wrote "its a mess" alot.', kept=['"its a mess"']) == 'He wrote "its a mess" a lot.'
    )


def test_samples_show_a_pet_phrase_and_a_hedge_is_kept():
    text, samples = (
        "Between ourselves, the tank leaks, I believe.",
        ["Between ourselves, it rained, I believe."],
    )
    assert without_habits(text) == text
    assert without_habits(text, *samples) == "The tank leaks, I believe."


def test_guided_removes_habits_and_another_method_lists_them_with_a_fix():
    text = "The tank definately leaks."
    cleaned = anonymize(text, quick=True)
    assert "definately" not in cleaned.output and cleaned.habits == ()
    draft = Draft(anonymize(text, strength=0))
    (habit,) = draft.habits
    draft.fix(habit)
    assert (habit.text, draft.text, draft.habits) == ("definately", "The tank definitely leaks.", [])
