import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stylestudio.giveaways.identity.addresses import Addresses
from stylestudio.giveaways.identity.contacts import contact_spans
from stylestudio.giveaways.identity.letters import Letters
from stylestudio.text.spans import Span


def found(line):
    """The best reading of each stretch, without dates."""
    kept = []
    for span in (*contact_spans(line), *Addresses(line, [])):
        if not any(span.overlaps(each.start, each.end) for each in kept):
            kept.append(span)
    return [(span.kind, span.of(line)) for span in kept if span.kind != "date"]


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("number", "The lorry {YD68 XKP} left."),
        ("number", "It had the tag {7ABC123} on it."),
        ("number", "A Fiat, {AB-123-CD}, was there."),
        ("number", "The registration was {P428 KLM} and it was red."),
        ("number", "Her licence plate is {ABC 1234}."),
        ("number", "My NMC number is {12A3456B}."),
        ("number", "It was {99Z8765A} on the form."),
        ("number", "The PIN is {4471}."),
        ("number", "See {1:19-cr-00456-JMF} for that."),
        ("number", "The tribunal has it as {2401234/2023}."),
        ("number", "Case no. {23/0456} is closed."),
        ("number", "The crime reference is {CR/4471/24}."),
        ("number", "My NHS number is {943 476 5919}."),
        ("number", "The sort code is {20-45-77}."),
        ("number", "Employee {48213} complained."),
        ("address", "It lies at {-33.86785, 151.20732} by the dock."),
        ("address", "GPS {5.603, -0.187} is the yard."),
        ("address", "It is {51°30′26″N 0°7′39″W} exactly."),
        ("address", "Go to {40.71° N, 74.01° W} now."),
        ("address", "The gate is {SE 2987 3345}."),
        ("number", "It gave {12345678Z} as hers."),
        ("phone", "I asked about {07700 900123} twice."),
        ("phone", "It is {1.800.555.0142} now."),
        ("phone", "I am on {x2271} most days."),
        ("phone", "Try {extn: 204} first."),
        ("phone", "Ring {612 345 678} tonight."),
        ("phone", "Try {020 7946 0018} days or nights."),
        ("phone", "It is {oh seven seven double oh, nine one two three}."),
        ("email", "I am {t_okafor9 at example.org} there."),
        ("email", "Write to {nora at example.org}."),
        ("email", "It is {priyar at hotmail} now."),
        ("email", "Use {jo dot reed at example dot co dot uk} now."),
        ("email", "Use {jo at example [dot] org} now."),
        ("email", unicodedata.normalize("NFD", "Use {zoë.núñez@example.org} now.")),
    ],
)
def test_an_identifier_is_found_whole(kind, line):
    inside = line[line.index("{") + 1 : line.index("}")]
    assert found(line.replace("{", "").replace("}", "")) == [(kind, inside)]


@pytest.mark.parametrize(
    "line",
    [
        "They lost 4 500 000 last year, then 12 345 678, then 1.250.000.",
        "It cost € 1234567 or 7654321 euros, or USD25000.",
        "The number of claims was 1 204 311.",
        "We gave the patient 500 mg, then 1000-1500 mg, then 250 500 750 mg.",
        "Give 1200000 IU or 500MG/5ML, and B12 5MG daily.",
        "The account was 1250 short, and we charged the customer 1500.",
        "Clause 4.2.1.3, sections 12.10.3 and 14.11.2, and 7.1.2.4 forbid it.",
        "We run 10.0.19045.3803, version 120.0.6099.109 and build 20240311.",
        "In 2019-20, 2021/22 and 1998 - 2004, under policy 2019 and FY2023-24.",
        "On 20240314, 14 03 2024, 14-MAR-2024 and 2024-03-14T10:30:00Z.",
        "Shifts run 0800-1630 or 09.00-17.30, for 1500-2000 a month.",
        "The readings were 12.5 13.1 14.8 and 12 15 18 22, with p 0.0312, 0.0450.",
        "ISO 9001, ISO27001, EN60601-1 and CVE-2021-44228 apply.",
        "It is 1920 x1080, magnified x400, with an extension 30 days long.",
        "We pay a flat 10% via 3 routes, and unit 12 failed.",
        "I called about 4 500 000 in losses, since we sold 1234567 widgets.",
        "Give IV 500 MG, and charge the customer 1250 for a record 1375 claims.",
        "Directive 2016/679 allows 1/100000.",
        "In that case 120 people left, and the claim is 4500.",
    ],
)
def test_a_figure_is_no_identifier(line):
    assert found(line) == []


def test_a_clause_is_no_date_and_a_site_is_no_mailbox():
    assert list(contact_spans("See clause 4.13.22 first.")) == []
    assert found("The form at example.org is down.") == [("link", "example.org")]


@settings(derandomize=True, deadline=None)
@given(
    st.integers(1, 10**11), st.sampled_from(["", " ", ".", ",", "\u202f"]), st.sampled_from(["mg", "euros"])
)
def test_no_amount_is_an_identifier(amount, separator, unit):
    assert found(f"It came to {f'{amount:,}'.replace(',', separator)} {unit} in all.") == []


@settings(derandomize=True, deadline=None)
@given(st.text("aéÑễ 1\n"))
def test_letters_lead_back_to_the_decomposed_text(text):
    letters = Letters(decomposed := unicodedata.normalize("NFD", text))
    pieces = [letters.in_original(Span(at, at + 1, "")).of(decomposed) for at in range(len(text))]
    assert letters.text == text and pieces == [unicodedata.normalize("NFD", each) for each in text]
