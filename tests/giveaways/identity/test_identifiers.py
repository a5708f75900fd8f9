import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stylestudio import anonymize
from stylestudio.giveaways.identity import names
from stylestudio.giveaways.identity.finding import find_identifiers
from stylestudio.giveaways.identity.identifiers import Identifier, mask, own_term, still_shown

model = pytest.mark.model


def hidden(text):
    return mask(text, [each for each in find_identifiers(text) if each.kind != "date"])


@model
@pytest.mark.parametrize(
    ("kind", "forms"),
    [
        (
            "PHONE",
            "+44 (0)161 496 0000; (415) 555-0101 ext. 7; 415–555–0102x31; 040/55501234; 02.55.50.12.34",
        ),
        ("EMAIL", "liam.o’shea@example.org; renée+a@example.co.uk; jo (at) example (dot) com"),
        ("LINK", "https://example.org/x?y=1; jowrites.blog; example.de/faq"),
        ("HANDLE", "@jo.example; @jo@social.example; u/other-one"),
        ("NUMBER", "198.51.100.7; 000-98-7654; 5555 5555 5555 4444; GB82 WEST 1234 5698 7654 32; EMP-204518"),
        ("ADDRESS", "7 Quarry Lane; Flat 12, 90 Mill Road, Leeds LS1 4AP; Lindenstraße 14; 4 rue de la Paix"),
    ],
)
def test_each_form_is_masked_whole(kind, forms):
    for form in forms.split("; "):
        assert hidden(f"Try {form} after six.") == f"Try [{kind} 1] after six."


@model
@pytest.mark.parametrize(
    "text",
    [
        "On 2024-03-14 and 14.03.2024",
        "From 1999-2004",
        "$1,250,000 or 3.1415926 or 12%",
        "See report.docx and run.sh, or drive 5 miles down the road.",
    ],
)
def test_ordinary_figures_and_files_stay(text):
    assert hidden(text) == text


@model
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("then i rang tomasz nowak again.", "then i rang [PERSON 1] again."),
        ("ASK HELEN OKAFOR ABOUT IT.", "ASK [PERSON 1] ABOUT IT."),
        (
            "Maria Lopez met Bill Oakes. LOPEZ paid the bill, and Maria's car left. Bill stayed.",
            "[PERSON 1] met [PERSON 2]. [PERSON 1] paid the bill, and [PERSON 1]'s car left. [PERSON 2] stayed.",
        ),
        (
            "Helen Okafor saved helen_okafor.xlsx and `HelenOkafor`.\n\n| Okafor, Helen | H. Okafor |",
            "[PERSON 1] saved [PERSON 1].xlsx and `[PERSON 1]`.\n\n| [PERSON 1] | [PERSON 1] |",
        ),
        (
            "MEMORANDUM\n\nMs. Dana Whitlock knew. Call Whitlock today.\n\nRegards,\nD. Whitlock",
            "MEMORANDUM\n\nMs. [PERSON 1] knew. Call [PERSON 1] today.\n\nRegards,\n[PERSON 1]",
        ),
        ("Seen by:\n1. Okafor, Helen\n\nBest,\nGert", "Seen by:\n1. [PERSON 1]\n\nBest,\n[PERSON 2]"),
        ("Ann Reed and Tom Reed came. Reed spoke.", "[PERSON 1] and [PERSON 2] came. [PERSON 3] spoke."),
        (
            "Anke von der Linde wrote. Then von der Linde rang, and Ms von der Linde took the van.",
            "[PERSON 1] wrote. Then [PERSON 1] rang, and Ms [PERSON 1] took the van.",
        ),
        (
            "Luis de la Cruz met Jan van Dam. Later de la Cruz told van Dam.",
            "[PERSON 1] met [PERSON 2]. Later [PERSON 1] told [PERSON 2].",
        ),
        (
            unicodedata.normalize("NFD", "We saw Renée Bjørnstad-Gómez and Nguyễn Văn Đức.") + " Renée left.",
            "We saw [PERSON 1] and [PERSON 2]. [PERSON 1] left.",
        ),
        (
            "Guy Halliday left on Monday. Thank you. Goodbye.",
            "[PERSON 1] left on Monday. Thank you. Goodbye.",
        ),
        ("So said Dana Whitlock² twice.", "So said [PERSON 1]² twice."),
        ("Hi May,\n\nIt is done. Cheers, Rose", "Hi [PERSON 1],\n\nIt is done. Cheers, [PERSON 2]"),
        ("It is done.\n\nKind regards,\nWill", "It is done.\n\nKind regards,\n[PERSON 1]"),
    ],
)
def test_a_person_has_one_placeholder_in_every_form(text, expected):
    assert hidden(text) == expected


@model
@pytest.mark.parametrize(
    "text",
    [
        "He was right mardy about it, and I asked hubby.",
        "Summat's wrong. Nowt was done.",
        "Thier van was late. Recieved it today, and the manger agred.",
        "I went to HR, and the CEO told QA to check the PPE.",
        "Dear Team,\n\nIt is done. Thanks, Everyone\n\nRegards,\nA Concerned Employee",
    ],
)
def test_dialect_slips_and_roles_are_no_names(text):
    assert hidden(text) == text


@model
def test_a_drug_or_a_ward_with_its_number_is_no_address():
    found = find_identifiers("She was moved to Oramorph 10. It happened on Ward 7.")
    assert "address" not in [each.kind for each in found]


@model
def test_dates_are_masked_only_by_name_and_what_is_left_is_listed():
    text = "It broke on 3 June 2021."
    kept = anonymize(text, strength=0, mask="all")
    assert (kept.output, [each.kind for each in kept.left]) == (text, ["date"])
    assert anonymize(text, strength=0, mask="date").output == "It broke on [DATE 1]."


@model
def test_without_the_taggers_spacy_stands_in_and_says_so(monkeypatch):
    monkeypatch.setattr(names, "meter_model", lambda _: "./absent")
    monkeypatch.setattr(names, "load_taggers", names.load_taggers.__wrapped__)
    result = anonymize("Then Maria Lopez left.", strength=0, mask="all")
    assert result.output == "Then [PERSON 1] left." and "spaCy stands in" in result.notices[-1]


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.text("abA1 '’-\n", min_size=1, max_size=6), max_size=4), st.text("abA1 '’-\n.", max_size=40)
)
def test_nothing_that_is_masked_is_still_shown(terms, text):
    found = [
        Identifier(f"[NAME {number}]", "name", (term,)) for number, term in enumerate(terms) if term.strip()
    ]
    assert not any(still_shown(part, found) for part in mask(text, found).split("[NAME ")[:1])


def test_the_user_s_own_term_is_masked_in_any_case_and_spacing():
    assert (
        mask("The night\nshift_ works nightly", [own_term("Night  shift", [])])
        == "The [NAME 1]_ works nightly"
    )
