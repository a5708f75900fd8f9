import pytest

from stylestudio import anonymize
from stylestudio.anonymization.draft import Draft
from stylestudio.giveaways.habits.finding import Habits, sure_marks
from stylestudio.text.editing import Change, apply
from stylestudio.text.verbatim import protect

pytestmark = pytest.mark.model

KINDS = ("misspelling", "grammar", "pet phrase", "number or date format", "sign-off")


def without_habits(text):
    return apply(text, (Change(mark.start, mark.end, mark.fix) for mark in sure_marks(protect(text))))


def suggestions(text, *samples):
    found = Habits([text], samples).remaining(0, protect(text), KINDS)
    return {habit.text: habit.fixed for habit in found}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We definately recieved alot of seperate bills.", "We definitely received a lot of separate bills."),
        (
            "So untill it occured, the goverment didnt beleive us.",
            "So until it occurred, the government didn't believe us.",
        ),
        ("They should of paid, and i'm sure i know why.", "They should have paid, and I'm sure I know why."),
        ("Whilst the colour was organised, we learnt it.", "While the color was organized, we learned it."),
        ("Why ? It leaks,and  nobody cares!!", "Why? It leaks, and nobody cares!"),
    ],
)
def test_sure_fixes(text, expected):
    assert without_habits(text) == expected


@pytest.mark.parametrize(
    ("text", "suggested"),
    [
        ("It needs maintanence.", "It needs maintenance."),
        ("They paid more then that.", "They paid more than that."),
        ("To be honest, it leaks.", "It leaks."),
        ("It came on the 14th of March.", "It came on March 14."),
        ("It came at 3.30pm.", "It came at 3:30 p.m."),
        ("It cost 400$.", "It cost $400."),
        ("We make less checks now.", "We make fewer checks now."),
        ("It has leaked since years.", "It has leaked for years."),
        ("Cheers,", "Sincerely,"),
    ],
)
def test_a_guess_is_only_suggested(text, suggested):
    assert (without_habits(text), [*suggestions(text).values()]) == (text, [suggested])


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
    assert without_habits('He wrote "its a mess" alot.') == 'He wrote "its a mess" a lot.'


def test_samples_show_a_pet_phrase():
    text = "Between ourselves, the tank in the yard leaks."
    assert suggestions(text) == {}
    assert suggestions(text, "Between ourselves, it rained.") == {
        "Between ourselves": "The tank in the yard leaks."
    }


def test_guided_removes_habits_and_another_method_lists_them_with_a_fix():
    text = "The tank definately leaks."
    cleaned = anonymize(text, quick=True)
    assert "definately" not in cleaned.output and cleaned.habits == ()
    draft = Draft(anonymize(text, strength=0))
    (habit,) = draft.habits
    draft.fix(habit)
    assert (habit.text, draft.text, draft.habits) == ("definately", "The tank definitely leaks.", [])
