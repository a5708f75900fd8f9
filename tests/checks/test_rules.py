"""The part of the check that needs no model."""

import pytest

from stylestudio import UserError, check
from stylestudio.checks.alignment import matching_passages


def flags(original, rewrite):
    return check([original], [rewrite], quick=True)[0]


@pytest.mark.parametrize(
    ("original", "rewrite", "kind"),
    [
        ("three people", "nine people", "number-lost"),
        ("Twenty-one of us came.", "Twenty-two of us came.", "number-lost"),
        ("two hundred and five sheep", "two hundred sheep", "number-lost"),
        ("2 million", "2 billion", "number-lost"),
        ("It cost $3m.", "It cost $3k.", "number-lost"),
        ("Hundreds marched.", "Thousands marched.", "number-lost"),
        ("She came first.", "She came second.", "number-lost"),
        ("one person", "two persons", "number-invented"),
        ("We ate half.", "We ate a quarter.", "number-lost"),
        ("Dial 0207 946.", "Dial 207 946.", "number-lost"),
        ("Call 202-555-0143.", "Call 202-555--0143.", "number-lost"),
        ("Call 202-555-0143.", "Call 555-202-0143.", "number-lost"),
        ("rose 5%", "rose $5", "number-unit"),
        ("It cost £40.", "It cost 40 euros.", "number-unit"),
        ("We ran 5 km.", "We ran 5 miles.", "number-unit"),
        ("Wait three days.", "Wait three weeks.", "number-unit"),
        ("Take 5 mg for 3 days.", "Take 3 mg for 5 days.", "number-unit"),
        ("Come at 9am.", "Come at 9 p.m.", "number-unit"),
        ("see you tmrw", "See you today.", "date-lost"),
        ("It is due in March.", "It is due in April.", "date-lost"),
        ("We met last week.", "We met next week.", "date-lost"),
        ("Priya signed it.", "Dana signed it.", "name-lost"),
        ("We flew to Austria.", "We flew to Australia.", "name-lost"),
        ("She joined the FBI.", "She joined the federal police.", "name-lost"),
        ("I told Mark.", "I told Bill.", "name-lost"),
        ("I did not see it and I did not sign it.", "I did not see it and I did sign it.", "negation-lost"),
        ("It works.", "It never works.", "negation-invented"),
        ("Ann paid Bob.", "Bob paid Ann.", "reordered"),
        ("The dog chased the cat.", "The cat chased the dog.", "reordered"),
        ("I owe you.", "You owe me.", "reordered"),
        ("can u send me the file thx", "Would you have the file sent to you? Thank you.", "person"),
        (
            "can u send me the file thx",
            "I would be pleased to send the file to you; please confirm.",
            "person",
        ),
        ("Then he left.", "Then she left.", "person"),
        ("Run `rm -r a`.", "Run `rm -r b`.", "link-lost"),
        ("I should prefer tea.", "I ought to prefer tea.", "meaning"),
        ("We should of left.", "We ought to of left.", "grammar"),
        ("It not only fosters trust.", "It not just fosters trust.", "grammar"),
        ("It is what it is.", "It's what it is.", "grammar"),
        ("I know where he is.", "I know where he's.", "grammar"),
        ("We will keep it.", "We we keep it.", "repeated"),
        ("The birds ate most of them.", "The birds ate all of them.", "number-extent"),
        ("I made soup as we had nothing.", "I made soup as we had nothing, so I made soup.", "repeated"),
        ("We sold 4 vans and bought 9 cars.", "We sold 9 vans and bought 4 cars.", "number-moved"),
        ("We sold 4 vans and bought 9 cars.", "We bought 4 cars, having sold 9 vans.", "number-moved"),
        ("Ann got 4 and then Bob got 9.", "Ann got 9 and then Bob got 4.", "number-moved"),
        ("At least 20 staff left.", "At most 20 staff left.", "number-bound"),
        ("Hold it > 7 psi.", "Hold it < 7 psi.", "number-bound"),
        ("It took about 3 hours.", "It took 3 hours.", "number-bound"),
        ("Pay by 05/06/2023.", "Pay by 06/05/2023.", "number-lost"),
        ("Pay by 2023-05-06.", "Pay by June 5, 2023.", "date-lost"),
        ("We met at 16:45.", "We met at 4:45 a.m.", "number-unit"),
        ("U.N. staff left.", "You.N. staff left.", "name-lost"),
        ("Something.", " ", "empty"),
    ],
)
def test_damage_is_flagged(original, rewrite, kind):
    assert kind in [flag.kind for flag in flags(original, rewrite)]


@pytest.mark.parametrize(
    ("original", "rewrite"),
    [
        ("It cost $1,200 at 9:30.", "1200 dollars, at 9:30"),
        ("I have 3 cats", "I HAVE THREE CATS"),
        ("It cost $2.5m.", "It cost 2,500,000 dollars."),
        ("We sold twenty-five thousand.", "We sold 25k."),
        ("Bring a dozen eggs.", "Bring 12 eggs."),
        ("It is one of the best.", "It is among the best."),
        ("It rose 5 to 10%.", "It rose 5% to 10 per cent."),
        ("won 21-17", "won 21 to 17"),
        ("see https://a.org/x?id=7.", "[see](https://a.org/x?id=7)"),
        ("it&#39;s fine", "it is fine"),
        ("I don't know", "idk"),
        ("can u send me the file", "I would be grateful if you would send me the file."),
        ("hey can u send me the file by tmrw thx", "Could you send me the file by tomorrow? Thank you."),
        ("We were not able to come.", "We were unable to come."),
        ("It is not only cheap but also good.", "It is both cheap and good."),
        ("Ann paid Bob.", "Bob was paid by Ann."),
        ("It suits OO languages.", "It suits object-oriented languages."),
        ("We met Ann and Bob.", "We met Bob and Ann."),
        ("We saw the coast of Canada.", "We saw the Canadian coast."),
        ("The bus is late AGAIN.", "Once more the bus is late."),
        ("Call 202-555-0143.", "Ring (202) 555-0143."),
        ("We met at 16:45.", "We met at 4:45 p.m."),
        ("We met at 09:00.", "We met at 9 a.m."),
        ("Pay by 2023-05-06.", "Pay by 6 May 2023."),
        ("Pay by 25/12/2023.", "Pay by December 25th, 2023."),
        ("No fewer than 20 staff left.", "20 staff or more left."),
        ("Keep it < 7 psi.", "Keep it below 7 psi."),
        ("U.N. staff left.", "Staff of the United Nations left."),
        ("He is not just a friend.", "He is not merely a friend."),
    ],
)
def test_honest_rewording_passes(original, rewrite):
    assert flags(original, rewrite) == []


@pytest.mark.parametrize(
    ("original", "rewrite", "messages"),
    [
        ("It cost 40", "It cost 45", ["Lost number: 40", "Invented number: 45"]),
        ("It is -5 out", "It is 5 out", ["Lost number: -5", "Invented number: 5"]),
        ("up .5 today", "up 5 today", ["Lost number: 0.5", "Invented number: 5"]),
        ("mail me@a.org", "mail me", ["Lost link: me@a.org"]),
        ("That isn’t true", "That is true", ["A negation was lost: check the meaning"]),
    ],
)
def test_a_flag_says_what_changed(original, rewrite, messages):
    assert [flag.message for flag in flags(original, rewrite)] == messages


def test_bad_input_is_named():
    with pytest.raises(UserError, match="2 texts and 1 outputs"):
        check(["a", "b"], ["a"])
    with pytest.raises(UserError, match=r"Pair 1 .* the limit is 200,000"):
        check(["a " * 100_001], ["a"])


def test_a_long_text_is_cut_where_its_rewrite_matches():
    fruits = ["apples", "pears", "plums", "limes", "dates", "figs", "melons", "grapes"]
    original = " ".join(
        f"We bought {each} at the market, and the {each} were all ripe and sweet." for each in fruits
    )
    rewrite = " ".join(f"We got {each}. Those {each} were ripe." for each in fruits)
    passages = matching_passages(original, rewrite)
    assert len(passages) > 2 and [" ".join(side) for side in zip(*passages, strict=True)] == [
        original,
        rewrite,
    ]
    assert all((each in old) == (each in new) for old, new in passages for each in fruits)
