import pytest

from stylestudio.text.facts import check_facts


@pytest.mark.parametrize(
    ("original", "rewrite", "messages"),
    [
        ("It cost $1,200 at 9:30.", "1200 dollars, at 9:30", []),
        ("I have 3 cats", "I have three cats", []),
        ("won 21-17", "won 21 to 17", []),
        ("see https://a.org/x?id=7.", "[see](https://a.org/x?id=7)", []),
        ("it&#39;s fine", "it is fine", []),
        ("I don't know", "idk", []),
        ("It cost 40", "It cost 45", ["Lost number: 40", "Invented number: 45"]),
        ("It is -5 out", "It is 5 out", ["Lost number: -5", "Invented number: 5"]),
        ("up .5 today", "up 5 today", ["Lost number: .5", "Invented number: 5"]),
        (
            "see https://a.org/1",
            "see https://a.org/2",
            ["Lost link: https://a.org/1", "Invented link: https://a.org/2"],
        ),
        ("mail me@a.org", "mail me", ["Lost link: me@a.org"]),
        ("That isn’t true", "That is true", ["A negation was lost: check the meaning"]),
    ],
)
def test_facts(original, rewrite, messages):
    assert [flag.message for flag in check_facts(original, rewrite)] == messages
