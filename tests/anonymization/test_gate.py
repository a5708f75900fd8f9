"""Whatever the method, what is exported has the facts that were written, and none of the masked names."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.kept_facts import changed
from stylestudio import UserError, anonymize, imitate
from stylestudio.anonymization.api import Request, anonymize_with
from stylestudio.anonymization.draft import Draft
from stylestudio.anonymization.masking import Masks
from stylestudio.cli import main
from stylestudio.giveaways.identity.identifiers import Identifier
from stylestudio.guided.method import GuidedOptions
from stylestudio.io.demo import demo_corpus
from stylestudio.text.editing import Change

pytestmark = pytest.mark.model

LETTER = "Dana Whitlock signed it in Leeds. Call me on 07700 900 461 or at jo@example.org.\n\nThanks, Priya"
GERMAN = "Ich war gestern im Lager, und der Chef hat nichts gesagt. Meine Adresse ist jo@example.org."
FACTS = (
    *("U.K.", "the E.U.-based firm", "Tho Pham", "Dr. Colour", "the WHO", "clause 7.1.22", "my 403b"),
    *("2.500 mg", "900 hrs", "week 3 250 mg", "12 pc", "$4,200", "14:30", "03/04/2021"),
    *('"we dont know, whilst u do"', "“it isn’t  so”"),
)
FRAMES = (
    "However, everyone said that it was about {} and we did not agree.",
    "i dont think {} should matter , because it is very old!!",
    "We asked about {} for a long time, but they didn't know alot about it.",
)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.lists(st.builds(str.format, st.sampled_from(FRAMES), st.sampled_from(FACTS)), min_size=3, max_size=8),
    st.integers(0, 99),
    st.sampled_from(["lowercase moth", "Professor Semicolon", "Auntie Ellipsis"]),
)
def test_no_figure_initialism_name_or_quotation_changes(sentences, seed, author):
    document = " ".join(sentences)
    output = anonymize(document, quick=True, strength=1, seed=seed, mask=[]).output
    assert output != document and changed(document, output) == []
    for post in imitate(sentences, demo_corpus().texts[author], quick=True, strength=1, seed=seed):
        assert changed(post.input, post.output) == []


def test_the_comparison_can_fail():
    assert changed('The U.S. paid Ann 1.5 mg for "it".', 'The You.S. paid Anne 1,5 mg for "this".') == [
        *(
            "figure 1.5",
            "figure 1,5",
            "initialism U.S.",
            'quotation "it"',
            'quotation "this"',
            "name Ann",
            "name You",
        ),
        "name Anne",
    ]


@pytest.mark.parametrize(
    "document",
    [
        "The deal closed in May of that year. The club lost its only bus. Have you seen the loose wire?",
        "The farm has a barn, well, and pond. The cart was moving forward. She was ill, seriously, in June.",
        "The lessee never paid the obligor. It is de jure. We met the transferee.",
        "He sent this:\n\n> i dont recieve the colour ones whilst away, because u said so\n\nUse the --quiet flag.",
        "Dear Board,\n\nI ask you to:\n\n- audit the stores,\n- ground the vans,\n- and shield the drivers.",
    ],
)
def test_what_only_looks_like_a_habit_stays(document):
    assert anonymize(document, quick=True, strength=1, seed=1, mask=[]).output == document


def test_only_prose_is_given_to_a_method():
    given = []

    def listening(sentences, samples):
        given.extend(sentences)
        return sentences

    document = (
        "# Late pay\n\nDear Sir,\n\nWe were paid late.\n\n| Tom Baker | Approved the invoices in time. |\n\n"
    )
    anonymize(
        f"{document}- fix the pump,\n- The vans must stop.\n\n> It is all fine here.\n\nYours,\nA driver",
        listening,
    )
    assert given == ["We were paid late.", "The vans must stop."]


def test_any_method_s_rewrite_is_refused_if_it_touches_what_is_protected():
    rewrites = {
        "Call me on 07700 900 461 now.": "Call me on 07700 900,461 now.",
        "The night shift was very quiet.": "The late shift was very quiet.",
        "We began the job.": "We started the job.",
    }
    result = anonymize(
        " ".join(rewrites), lambda sentences, samples: [*map(rewrites.get, sentences)], keep=["night shift"]
    )
    assert result.output == "Call me on [PHONE 1] now. The night shift was very quiet. We started the job."
    assert [(each.status, each.flags) for each in result.sentences] == [
        ("refused", ()),
        ("refused", ()),
        ("rewritten", ()),
    ]
    assert "night shift" in result.sentences[1].objections[0].message


def test_a_rewrite_in_doubt_is_only_offered():
    original, doubtful = "The board approved the plan.", "The board rejected the plan."

    def contrary(sentences, samples):
        return [doubtful]

    draft = Draft(anonymize(original, contrary))
    draft.accept(0)
    assert (draft.text, draft.result.sentences[0].refused) == (original, doubtful)
    draft.use_refused(0)
    assert (draft.text, draft.choices[0].flags[0].kind) == (doubtful, "meaning")
    (asked_for,) = anonymize(original, contrary, strict=False).sentences
    assert (asked_for.output, asked_for.status, asked_for.flags[0].kind) == (doubtful, "flagged", "meaning")


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({}, ["Leeds"]),
        ({"mask": ["place"]}, []),
        ({"mask": []}, ["Whitlock", "Leeds", "461", "jo@", "Priya"]),
        ({"mask": ["none", "email"]}, ["Whitlock", "Leeds", "461", "Priya"]),
        ({"show": ["whitlock", "[EMAIL 1]"]}, ["Whitlock", "Leeds", "jo@"]),
        ({"keep": ["Dana Whitlock"]}, ["Whitlock", "Leeds"]),
    ],
)
def test_people_and_contacts_are_masked_unless_the_user_says_otherwise(options, shown):
    output = anonymize(LETTER, quick=True, **options).output
    assert [each for each in ("Whitlock", "Leeds", "461", "jo@", "Priya") if each in output] == shown


def test_a_signature_does_not_mask_the_verb_that_is_spelt_like_it():
    assert anonymize("Will you look into it?\n\nThanks, Will", strength=0).output == (
        "Will you look into it?\n\nThanks, [PERSON 1]"
    )


def test_each_line_of_an_address_is_masked_on_its_own_card():
    document = "12 Larch Road\nLeeds LS1 4AB"
    masks = Masks(document, [Identifier("[ADDRESS 1]", "address", ("12 Larch Road Leeds LS1 4AB",))])
    assert masks.on([Change(14, len(document), "So Leeds LS1 4AB")]) == "So [ADDRESS 1]"
    assert masks.on([Change(0, len(document), document)]) == "[ADDRESS 1]"


def test_a_sentence_counts_as_rewritten_only_if_its_words_changed(tmp_path, capsys):
    (tmp_path / "memo.txt").write_text("It leaks , and badly!! We lost alot.")
    assert main(["anonymize", str(tmp_path / "memo.txt"), "--quick"]) == 0
    printed = capsys.readouterr()
    assert printed.out.startswith("It leaks, and badly! We lost a lot.")
    assert "Sentences rewritten: 1 of 2." in printed.err
    assert "Sentence 1 is still in your words: It leaks, and badly!" in printed.err


def test_another_language_is_not_rewritten_or_called_clean(tmp_path, capsys):
    (tmp_path / "brief.txt").write_text(GERMAN)
    assert main(["anonymize", str(tmp_path / "brief.txt"), "--quick", "--mask", "all"]) == 0
    printed = capsys.readouterr()
    assert printed.out.strip() == GERMAN.replace("jo@example.org", "[EMAIL 1]")
    assert printed.err.startswith("This text is not English") and "may identify you" not in printed.err
    (tmp_path / "brief.txt").write_text(f"{LETTER.replace('signed it', 'didnt sign it')}\n\n{GERMAN[:57]}")
    assert main(["anonymize", str(tmp_path / "brief.txt"), "--quick", "--json"]) == 0
    output = json.loads(capsys.readouterr().out)["output"]
    assert output.startswith("[PERSON 1] didn't sign") and output.endswith(GERMAN[:57])


@pytest.mark.parametrize("method", ["guided", "capi"])
def test_imitation_leaves_another_language_and_the_user_s_terms(method):
    shouting = ["WE WON THE CUP", "WHAT A DAY IT WAS"]
    german, kept = imitate(
        [GERMAN, "the night shift is late"], shouting, method, quick=True, keep=["night shift"]
    )
    assert (german.output, german.flags[0].kind) == (GERMAN, "not-english")
    assert kept.output == ("THE night shift IS LATE" if method == "guided" else kept.input)


def test_showing_or_keeping_unmasks_only_the_person_meant():
    document = "Bill Harris signed the bill. Maria Lopez and Juan Lopez saw him do it."
    assert "Harris" not in anonymize(document, strength=0, keep=["bill"]).output
    with pytest.raises(UserError, match="exactly one"):
        anonymize(document, strength=0, show=["Lopez"])


def test_what_was_hidden_in_a_review_stays_hidden_in_the_next():
    document = "The head of payroll saw it in Leeds."
    draft = Draft(anonymize(document, strength=0))
    draft.hide("head of payroll")
    draft.hide("Leeds")
    again = anonymize_with(Request(options=GuidedOptions(quick=True)), document, hidden=draft.hidden)
    assert again.output == draft.text == "The [NAME 1] saw it in [PLACE 1]."


@pytest.mark.parametrize(
    "document",
    [
        'She wrote: “He told me "we do not care" and he didnt stop.”',
        "He said ‘the workers’ pay isnt safe’ to us.",
        "The report says:\n\n    We dont know the colour of it.",
        "Then profit = revenue - costs.",
        "> He left.  She stayed.",
    ],
)
def test_a_nested_or_indented_quotation_and_a_formula_are_copied(document):
    assert anonymize(document, quick=True, strength=1, seed=1, mask=[]).output == document


def test_a_changed_sentence_keeps_its_line_breaks():
    document = "Why the safety checks at the depot have all failed\nI dont know."
    assert anonymize(document, quick=True, strength=0.01).output == document.replace("dont", "don't")


def test_a_slip_that_opens_a_sentence_is_listed():
    (habit,) = anonymize("Untill then we wait for the pump.", quick=True, mask=[]).habits
    assert habit.fixed == "Until then we wait for the pump."
