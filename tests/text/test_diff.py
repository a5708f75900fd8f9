import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stylestudio.text.diff import aligned_pieces, separate_changes
from stylestudio.text.editing import apply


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


@pytest.mark.parametrize(
    ("before", "after", "singly"),
    [
        (
            "However, we began the long job at dawn.",
            "But we began the long task at dawn.",
            ["But we began the long job at dawn.", "However, we began the long task at dawn."],
        ),
        ("The van left.", "In the end, the van left.", ["In the end, the van left."]),
        (
            "We left as the pump on the hill broke.",
            "As the pump on the hill broke, we left.",
            ["As the pump on the hill broke, we left."],
        ),
        ("i saw it", "I saw it", []),
    ],
)
def test_a_rewrite_comes_apart_into_changes_that_can_be_made_alone(before, after, singly):
    assert [apply(before, [change]) for change in separate_changes(before, after)] == singly


@settings(derandomize=True, deadline=None)
@given(*[st.lists(st.sampled_from(["the", "van", "left", "late", ",", "."]), min_size=1).map(" ".join)] * 2)
def test_all_the_changes_together_make_the_rewrite(before, after):
    assert apply(before, separate_changes(before, after)).replace(" ", "") == after.replace(" ", "")
