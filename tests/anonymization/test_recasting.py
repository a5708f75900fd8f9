import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stylestudio.anonymization.methods.gan.recasting import recast
from stylestudio.anonymization.preparation import Sentence
from stylestudio.text.spans import Span

SENTENCE = Sentence("The firm paid Ana Ruiz $1,200 for a report, I hear.", (Span(14, 22, "PERSON"),))


def read(sentence):
    return ["[NUM]" if word.text[0].isdigit() else word.text for word in sentence.words]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (
            "i hear the firm paid [PERSON] $ [NUM] for a essay .",
            "I hear the firm paid Ana Ruiz $1,200 for an essay.",
        ),
        (
            "[PERSON] got $ [NUM] from the firm . i've heard so .",
            "Ana Ruiz got $1,200 from the firm. I've heard so.",
        ),
        ("the firm paid [PERSON] and [PERSON] .", None),
        ("the firm paid [ORG] $ [NUM] .", None),
    ],
)
def test_names_and_numbers_go_wherever_their_placeholders_went(written, expected):
    assert recast(SENTENCE, read(SENTENCE), written.split(), lambda word: word[0].isalpha()) == expected


@settings(derandomize=True, deadline=None)
@given(st.from_regex(r"[A-Za-z0-9,.()$'-]{1,6}( [A-Za-z0-9,.()$'-]{1,6}){0,8}", fullmatch=True))
def test_a_copy_comes_back_as_it_was(text):
    sentence = Sentence(text)
    assert recast(sentence, read(sentence), read(sentence), lambda _: False) == text
