import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stylestudio.text.verbatim import protect


def fixed(text, **given):
    return [span.of(text) for span in protect(text, **given).fixed]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("U.K. banks sold it to an E.U.-based firm.", ["U.K.", "E.U.-based"]),
        ("Take 2.500 mg, as clause 7.1.22 has it.", ["2.500 mg", "7.1.22"]),
        ("My 403b ran for 900 hrs at <5 bar.", ["403b", "900 hrs", "<5 bar"]),
        ("Run it with --dry-run on my_file.txt or `a b`.", ["--dry-run", "my_file.txt", "`a b`"]),
        ("Tho Pham met Dr. Ito last Friday.", ["Tho Pham", "Dr. Ito", "Friday"]),
        ("I liked The Lord of the Rings and *dune*.", ["The Lord of the Rings", "*dune*"]),
        ('He wrote "its a mess" to NASA.', ['"its a mess"', "NASA"]),
        ("Dont go. Lol, we have three vans.", ["three vans"]),
    ],
)
def test_what_is_protected(text, expected):
    assert fixed(text) == expected


def test_the_user_s_term_is_found_in_any_case_and_as_whole_words():
    assert fixed("the night\nShift, not the night shifts", keep=["night shift"]) == ["night\nShift"]


@pytest.mark.parametrize(
    ("rewrite", "lost"),
    [
        ("For 3 days, 5 mg went to Dana.", []),
        ("We gave Dana 15 mg for 3 days.", ["5 mg"]),
        ("We gave Dana 3 mg for 5 days.", ["5 mg", "3 days"]),
        ("We gave dana 5 mg for 3 days.", ["Dana"]),
        ("We gave Dana, yes Dana, 5 mg for 3 days.", ["Dana"]),
        ("WE GAVE DANA 5 mg FOR 3 DAYS.", []),
        ("WE GAVE DANA 5 MG FOR 3 DAYS.", ["5 mg"]),
    ],
)
def test_a_protected_part_may_move_but_not_change(rewrite, lost):
    original = protect("We gave Dana 5 mg for 3 days.")
    assert [span.of(original.text) for span in original.lost_in(rewrite)] == lost


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.sampled_from(["Dana", "the", "5", "mg", "U.S.", '"', ".", "\n", "--x", "é", "*a*"])).map(
        " ".join
    )
)
def test_parts_are_apart_and_are_found_again_in_a_longer_text(text):
    original = protect(text)
    places = [place for start, end, _ in original.fixed for place in (start, end)]
    assert places == sorted(places) and len(original.visible) == len(text)
    moved = original.carried_to(f"so {text}")
    assert [(start - 3, end - 3) for start, end, _ in moved.fixed] == [span[:2] for span in original.fixed]
