from collections import Counter

import pytest

from stylestudio import anonymize, imitate
from stylestudio.io.demo import demo_corpus
from stylestudio.text.facts import numbers
from stylestudio.text.similarity import runs, words
from tests.anonymization.memo import memo
from tests.support import SHOUTING

VOICES = demo_corpus().texts
PLAIN = [
    f"The {thing} is in the kitchen."
    for thing in ["cup", "plate", "bowl", "fork", "spoon", "knife", "pan", "pot", "jar", "lid"]
]


def outputs(*arguments, **options):
    return [each.output for each in imitate(*arguments, quick=True, **options)]


def test_a_habit_is_applied_at_about_the_author_s_rate():
    examples = ["The bus was late.", "The shop was shut", "The film was long.", "The soup was cold"] * 4
    assert Counter(output.endswith(".") for output in outputs(PLAIN, examples))[True] in (4, 5, 6)


def test_a_habit_that_the_author_always_has_is_always_applied_and_explained():
    result = imitate(["The coffee is cold.", "I missed the train."], SHOUTING, quick=True)
    assert [each.output for each in result] == ["THE COFFEE IS COLD", "I MISSED THE TRAIN"]
    assert any(
        "never ends with a full stop" in each or "always ends without" in each for each in result[0].reasons
    )


def test_strength_runs_from_nothing_to_more():
    texts, examples = VOICES["Professor Semicolon"][:8], VOICES["lowercase moth"]
    edits = [
        sum(len(each.reasons) for each in imitate(texts, examples, quick=True, strength=strength))
        for strength in (0, 0.2, 1)
    ]
    assert 0 == edits[0] < edits[1] < edits[2]


@pytest.mark.parametrize("author", list(VOICES)[:4])
def test_no_fact_changes_and_no_phrase_is_lifted(author):
    texts = [
        *VOICES["Professor Semicolon"][:6],
        "I don't owe $4,200; see https://example.org/A_b or `Rm -R`.",
    ]
    theirs = {run for example in VOICES[author] for run in runs(words(example), 5)}
    rewritten = outputs(texts, VOICES[author], strength=1)
    for text, output in zip(texts, rewritten, strict=True):
        assert numbers(text) == numbers(output)
        assert not theirs & set(runs(words(output), 5)) - set(runs(words(text), 5))
    assert "`Rm -R`" in rewritten[-1]


def test_an_edit_that_would_complete_a_lifted_phrase_is_not_made():
    text, others = "I do not like the soup", ["I don't want it", "we don't care", "they don't know"]
    assert outputs([text], others) == ["I don't like the soup"]
    assert "don't like the soup" not in outputs([text], [*others, "I don't like the soup"])[0]


def test_a_quotation_keeps_its_marks():
    assert outputs(["“We are all joggers.”"], ["so it goes...", "i wonder...", "oh well..."])[0].endswith(
        "joggers.”"
    )


def test_anonymizing_repeats_with_its_seed_and_differs_with_another():
    links = ("However", "Also", "Thus")
    document = (
        memo(3)
        + "\n"
        + " ".join(f"{link}, the board should see that the vans are very old." for link in links)
    )
    first, again, *others = (
        anonymize(document, quick=True, seed=seed, mask=[]).output for seed in (0, *range(6))
    )
    assert document != first == again and set(others) - {first}
    assert numbers(first) == numbers(document) and first.count("Dana Whitlock") == 3


def test_anonymizing_moves_away_from_the_samples():
    document = "Everyone left the park in the rain. We told everyone about the tent."

    def uses(word):
        samples = [f"I thanked {word} at home. She asked {word} about the fall."] * 20
        return anonymize(document, samples=samples, quick=True).output.lower().count("everyone")

    assert uses("everyone") < uses("everybody")


def test_no_space_is_left_or_put_at_the_end_of_a_post_or_line():
    examples = ["The bus was late. ", "The shop was shut.  \n\nWe went home. "] * 4
    for output in outputs([*PLAIN, "It rained. We left. \n\nThe end.  "], examples):
        assert all(line == line.rstrip() for line in output.split("\n"))


def test_nothing_is_changed_that_gains_nothing():
    assert outputs(PLAIN, [text.replace("kitchen", "garden") for text in PLAIN], strength=1) == PLAIN


def test_a_model_that_the_method_does_not_use_is_reported():
    result = imitate(PLAIN[:1], SHOUTING, quick=True, models={"rewriter": "some/model"})
    assert any("does not use the model" in notice for notice in result.notices)
