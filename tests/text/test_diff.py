import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stylestudio.text.diff import aligned_pieces


@pytest.mark.parametrize(
    ("before", "after", "changes"),
    [
        ("I went to the shop today.", "i went to the shop today!", [("I", "i"), (".", "!")]),
        ("It was very good indeed", "It was really great indeed", [("very good", "really great")]),
        ("one two", "one\n\ntwo", [(" ", "\n\n")]),
        ("I don't know", "I do not know", [("don't", "do not")]),
        ("Same.", "Same.", []),
    ],
)
def test_only_what_changed_is_marked(before, after, changes):
    assert [(old, new) for old, new in aligned_pieces(before, after) if old != new] == changes


@settings(derandomize=True, deadline=None)
@given(st.text("ab .'\n\u00a0é"), st.text("ab .'\n\u00a0é"))
def test_each_side_joins_back_into_its_text(before, after):
    pieces = aligned_pieces(before, after)
    assert ("".join(old for old, _ in pieces), "".join(new for _, new in pieces)) == (before, after)
