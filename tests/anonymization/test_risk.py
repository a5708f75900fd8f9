import pytest

from stylestudio.anonymization.risk import NOT_RECOGNISED, check_risk
from stylestudio.io.demo import demo_corpus
from stylestudio.web.tabs.anonymize import panels
from tests.anonymization.memo import memo

DEMO = demo_corpus().texts
OWN = DEMO["Professor Semicolon"]
DOCUMENT, DISGUISE = " ".join(OWN[:10]), " ".join(DEMO["Auntie Ellipsis"][:10])


def test_risk_needs_no_colleagues():
    own = DEMO["Baron von Aside"]
    risk = check_risk(" ".join(own[:10]), DISGUISE, own[10:], {})
    assert risk.before.points_to_author and risk.after.likelihood_ratio < 1 / 2 and not risk.after.named
    assert (risk.ranks, risk.warnings) == ((), ())
    page = panels.risk(risk, DISGUISE)
    assert "evidence for you" in page and "evidence against you" in page and "Your rank" not in page


def test_an_original_that_is_not_recognised_gives_no_comfort():
    assert check_risk(DISGUISE, DISGUISE, OWN, {}).warnings == (NOT_RECOGNISED,)


def test_what_the_samples_share_with_the_document_is_no_evidence():
    assert check_risk(DOCUMENT, DISGUISE, OWN, {}) == check_risk(DOCUMENT, DISGUISE, OWN[10:], {})


@pytest.mark.model
def test_risk_ranks_the_author_before_and_after_and_shows_her_habits():
    risk = check_risk(DOCUMENT, DISGUISE, OWN[10:], DEMO)
    assert [(rank.before, rank.after > 1) for rank in risk.ranks] == [(1, True)] * 4
    assert risk.crowd == 8 and "that is your own writing" in risk.warnings[0]
    found = check_risk(DOCUMENT, DOCUMENT, OWN[10:], {"aunt": DEMO["Auntie Ellipsis"], "brief": ["Hi."]})
    assert found.crowd == 2 and "brief was left out" in found.warnings[0]
    assert "likeliest of 2 people" in panels.risk(found, DOCUMENT)
    semicolons = next(each for each in found.giveaways if each.habit == "semicolons")
    assert {DOCUMENT[start:end] for start, end in semicolons.spans} == {";"}


@pytest.mark.parametrize(
    ("document", "samples", "cause"),
    [
        ("Too short to judge.", DEMO["Professor Semicolon"], "has 4 words"),
        ("Wir haben den Bericht geschickt. " * 40, DEMO["Professor Semicolon"], "not look like English"),
        (memo(6), [memo(6)], "apart from this document"),
    ],
    ids=["short", "German", "the document as its own sample"],
)
def test_risk_gives_a_warning_and_no_score(document, samples, cause):
    risk = check_risk(document, document, samples, {})
    assert risk.after is None and risk.ranks == () and cause in risk.warnings[0]
