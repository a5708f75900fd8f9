import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stylestudio.text.sentences import split_sentences, split_to_fit

texts = st.lists(
    st.sampled_from(["Hi", "a", " ", "\n", "\n\n", ".", "!", ",", "`", "http://a.b/c", "。", "😀"])
).map("".join)


@pytest.mark.parametrize(
    "pieces",
    [
        ["One. ", "Two!  ", "three?"],
        ["Dr. Lee met J. Smith in the U.S. today. ", "It cost 3.5. ", "Fine."],
        [
            "Ito et al. [2019] agree, as Fig. 2 shows on pp. 4-6. ",
            "We sent ink, tape, etc. to the dept. on Feb. 9.",
        ],
        ["it broke. ", "get a new one!! ", "what do u think?"],
        ["no full stop\n\n", "another line"],
        ['He said "go." ', "We went."],
        ["1. First thing\n", "2. Second thing"],
        ["Run `a. b` now. ", "See https://example.org/a.b. ", "Done"],
    ],
)
def test_sentences(pieces):
    assert split_sentences("".join(pieces)) == pieces


def test_a_long_text_breaks_at_paragraphs_before_sentences_and_words():
    text = "We ran. He hid.\n\nShe sat. It fell. I j k l m n o"
    assert split_to_fit(text, lambda piece: len(piece.split()) <= 5) == [
        "We ran. He hid.\n\n",
        "She sat. It fell. ",
        "I j k l m ",
        "n o",
    ]


@settings(derandomize=True, deadline=None)
@given(texts | st.text(), st.integers(1, 20))
def test_pieces_rejoin_to_the_input(text, limit):
    assert "".join(split_sentences(text)) == text
    assert "".join(split_to_fit(text, lambda piece: len(piece) <= limit)) == text
