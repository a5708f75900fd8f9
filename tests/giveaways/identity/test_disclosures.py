from types import SimpleNamespace

import pytest

from stylestudio import anonymize
from stylestudio.backends.generation.language import load_language_model
from stylestudio.backends.generation.prompts import Completion
from stylestudio.giveaways.identity import disclosures


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("As the only welder on nights, I saw it.", "role"),
        ("I was demoted in May.", "event"),
        ("Nobody but me can open that folder.", "access"),
        ("Just the three of us heard him.", "meeting"),
        ("I have worked here for eleven years.", "tenure"),
        ("My daughter works in payroll.", "family"),
        ("It began during my chemotherapy.", "health"),
        ("I think that his daughter works in payroll.", None),
        ("I have seen it happen for years, as we all have.", None),
    ],
)
def test_the_rules(sentence, kind):
    assert disclosures.kind_by_rules(sentence) == kind


def test_a_model_reads_only_what_is_about_the_writer_and_offers_only_what_is_not():
    answers = {"I drive the red van.": ["Role", "A van is used."], "My wife knows.": ["I was told."]}

    def generate(prompts, label):
        return [Completion(answers[each.text].pop(0)) for each in prompts]

    model = SimpleNamespace(parameters=0, signature="scripted", generate=generate, count_tokens=len)
    found = disclosures.find_disclosures(["The van is old.", *answers], model)
    assert [(each.sentence, each.kind, each.vaguer) for each in found] == [
        (1, "role", "A van is used."),
        (2, "family", None),
    ]


@pytest.mark.model
def test_a_real_model_answers_in_the_form_that_is_read():
    model = load_language_model("HuggingFaceTB/SmolLM2-135M-Instruct")
    (vaguer,) = disclosures.vaguer_wordings(
        ["As the only night nurse, I saw that the logs were altered."], model
    )
    assert "logs" in vaguer and "nurse" not in vaguer


@pytest.mark.model
def test_a_disclosure_is_quoted_and_never_removed_unasked():
    record = anonymize("The tank leaks. My daughter works in payroll.", quick=True).record()
    (found,) = record["disclosures"]
    assert (found["text"], found["kind"]) == ("My daughter works in payroll.", "family")
    assert found["reason"] and "daughter" in record["output"]
