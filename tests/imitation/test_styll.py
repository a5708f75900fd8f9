"""STYLL's logic, with a scripted model in place of a real one."""

import re
import uuid
from functools import partial

import pytest
from wordfreq import top_n_list

import stylestudio
from stylestudio import UserError
from stylestudio.backends.generation import language
from stylestudio.backends.generation.prompts import Completion

imitate = partial(stylestudio.imitate, method="styll")
EXAMPLES = ["Cats Are Great", "Rain Again Today", "Lunch Was Late", "Trains Run Slowly"]


class Scripted:
    """Paraphrases by lower-casing and rewrites by upper-casing, then carries on as a base model would."""

    def __init__(self):
        self.signature = f"scripted@{uuid.uuid4().hex}"
        self.parameters = 7e9
        self.context_tokens = 2048
        self.asked = []
        self.paraphrase = str.lower
        self.describe = "Loud, brief, and odd, loud. More text"
        self.rewrite = lambda text, prompt: text.upper() + "} Here is some text: {more}"

    def count_tokens(self, text):
        return len(text.split())

    def generate(self, prompts, *, label="", finished=None):
        self.asked += [prompt.text for prompt in prompts]
        completions = [self._complete(prompt) for prompt in prompts]
        for index, completion in enumerate(completions if finished else ()):
            finished(index, completion)
        return completions

    def _complete(self, prompt):
        assert self.count_tokens(prompt.text) + prompt.max_tokens <= self.context_tokens
        if prompt.text.endswith("Rewrite:"):
            text = (
                " "
                + self.paraphrase(prompt.text.rpartition("Passage: ")[2].partition("\n")[0])
                + "\n\nPassage:"
            )
        elif prompt.text.endswith("passages:"):
            text = self.describe
        else:
            text = self.rewrite(
                prompt.text.rpartition("some text: {")[2].rpartition("} Here is a rewrite")[0], prompt
            )
        stop = re.search(prompt.stop, text)
        return Completion(text[: stop.start()] if stop else text, truncated=not stop)


@pytest.fixture
def model(monkeypatch):
    scripted = Scripted()
    monkeypatch.setattr(language, "load_language_model", lambda *_: scripted)
    return scripted


def kinds(rewrite):
    return [flag.kind for flag in rewrite.flags]


def test_the_three_prompts_are_the_papers(model):
    result = imitate("Good Morning", ["Cats Are Great"])
    assert model.asked == [
        "Passage: Cats Are Great\nList some adjectives, comma-separated, that describe the writing style of the "
        "author of these passages:",
        "Passage: Cats Are Great\n\nParaphrase the passage in a simple neutral style.\n\nRewrite:",
        "Passage: Good Morning\n\nParaphrase the passage in a simple neutral style.\n\nRewrite:",
        "Here is some text: {cats are great} Here is a rewrite of the text that is more loud, brief, odd: "
        "{Cats Are Great} Here is some text: {good morning} Here is a rewrite of the text that is more loud, "
        "brief, odd: {",
    ]
    assert (result[0].output, result[0].neutral, result.descriptors) == (
        "GOOD MORNING",
        "good morning",
        "loud, brief, odd",
    )


def test_a_small_model_gets_worked_examples(model):
    model.parameters = 3.6e8
    result = imitate("Good Morning", EXAMPLES)
    assert all(prompt.count("Rewrite:") > 6 for prompt in model.asked if prompt.endswith("Rewrite:"))
    assert result.settings["paraphrase_prompt"] == result.settings["descriptor_prompt"] == "worked"


@pytest.mark.parametrize(
    ("options", "ending"),
    [({"use_descriptors": False}, "rewrite of the text: {"), ({"descriptors": "wry"}, "that is more wry: {")],
)
def test_the_ablation_and_given_descriptors_skip_step_two(model, options, ending):
    imitate("Good Morning", EXAMPLES, **options)
    assert model.asked[-1].endswith(ending)
    assert not any("adjectives" in prompt for prompt in model.asked)


def test_steps_one_and_two_are_done_once_an_author(model):
    imitate("Good Morning", EXAMPLES)
    model.asked.clear()
    imitate("Good Night", EXAMPLES, seed=1)
    assert len(model.asked) == 2


def test_braces_and_line_breaks_survive(model):
    result = imitate(["use {a} and } then {b}", "two\n\nlines"], [*EXAMPLES, "Odd :} Face\n\nHere"])
    assert [rewrite.output for rewrite in result] == ["USE {A} AND } THEN {B}", "TWO LINES"]
    assert "{Odd :} Face\n\nHere}" in model.asked[-1]


def test_a_long_post_is_split_and_nothing_is_cut(model):
    words = [word for word in top_n_list("en", 9000) if word.isalpha() and len(word) == 7]
    text = "\n\n".join(" ".join(words[start : start + 150]) for start in range(0, 1500, 150))
    (rewrite,) = imitate(text, EXAMPLES)
    assert rewrite.output == text.upper()
    assert [flag.message for flag in rewrite.flags] == ["Long text: rewritten in 10 parts"]


def test_examples_that_overflow_are_reported_and_not_paraphrased(model):
    model.context_tokens = 512
    result = imitate("Good Morning", [f"Example Number {number} Is Here" for number in range(200)])
    assert re.fullmatch(
        r"The examples overflow the prompt: 1\d of their 200 passages were used\.", result.notices[0]
    )
    assert len(model.asked) < 20


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        ("}", "empty"),
        ("the shop " * 40, "looping"),
        ("the shop closed very early today. " * 3 + "}", "looping"),
        ("Rain Again Today}", "copied"),
        ("bananas make wonderful pancakes}", "off-topic"),
    ],
)
def test_a_faulty_answer_is_retried_and_then_reported(model, answer, kind):
    text = "The shop closed very early today"
    model.rewrite = lambda neutral, prompt: neutral.upper() + "}" if prompt.temperature else answer
    assert [(each.output, each.flags) for each in imitate(text, EXAMPLES)] == [(text.upper(), ())]
    model.rewrite = lambda *_: answer
    (rewrite,) = imitate(text, EXAMPLES)
    assert (rewrite.output, kinds(rewrite)) == (text, [kind, "unchanged"])


def test_lost_and_invented_facts_are_flagged(model):
    model.rewrite = lambda *_: "pay 50 at https://b.org}"
    (rewrite,) = imitate("Pay 40 at https://a.org", EXAMPLES)
    assert kinds(rewrite) == ["link-lost", "link-invented", "number-lost", "number-invented"]


def test_a_paraphrase_that_changes_a_fact_is_not_used(model):
    model.paraphrase = lambda text: text.lower().replace("40", "50")
    (rewrite,) = imitate("Pay 40 now", EXAMPLES)
    assert (rewrite.output, kinds(rewrite)) == ("PAY 40 NOW", ["not-paraphrased"])


def test_unusable_descriptors_are_reported(model):
    model.describe = " 1) ???\n"
    result = imitate("Good Morning", EXAMPLES)
    assert result.descriptors is None
    assert "no usable style descriptors" in result.notices[0]


def test_a_text_without_words_is_kept_and_says_why(model):
    result = imitate(["🎉🎉", "https://a.org/x", "Hi There"], EXAMPLES)
    assert [(each.output, kinds(each)) for each in result] == [
        ("🎉🎉", ["kept", "unchanged"]),
        ("https://a.org/x", ["kept", "unchanged"]),
        ("HI THERE", []),
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"texts": " "}, "no text to rewrite"),
        ({"examples": []}, "no examples"),
        ({"examples": ["🎉"]}, "no words to learn from"),
        ({"texts": ["a", None]}, r"texts\[1\] is NoneType"),
        ({"method": "styl"}, "Did you mean 'styll'"),
        ({"seed": -1}, "seed must be"),
        ({"temperature": float("nan")}, "Temperature must be"),
        ({"models": {"writer": "x"}}, "Did you mean 'rewriter'"),
    ],
)
def test_bad_input_names_its_cause(model, arguments, message):
    with pytest.raises(UserError, match=message):
        imitate(**{"texts": "Hello", "examples": EXAMPLES} | arguments)
