import pytest

from stylestudio.anonymization.methods.restoring import restore
from stylestudio.anonymization.preparation import analyse, split_document
from stylestudio.anonymization.review import facts_changed, review
from stylestudio.core.rewrites import Rewrite

pytestmark = pytest.mark.model


def kinds(original, rewrite):
    return [flag.kind for flag in facts_changed(analyse([original])[0], rewrite)]


@pytest.mark.parametrize(
    ("original", "rewrite", "kind"),
    [
        ("It cost $4,200.", "It cost $4,000.", "number"),
        ("It cost $4 million.", "It cost $4 billion.", "number"),
        ("It cost $40.", "It cost €40.", "number"),
        ("We had thirty trucks.", "We had forty trucks.", "number"),
        ("It rose 5% and then 5% again.", "It rose 5% again.", "number"),
        ("We met on Tuesday.", "We met on Thursday.", "date"),
        ("We met on 3 May.", "We met on 3 June.", "date"),
        ("We met last week.", "We met last month.", "date"),
        ("We met at 9 am.", "We met at 9 pm.", "number"),
        ("I told Dana Whitlock.", "I told Dana Whitman.", "name"),
        ("The manager signed it.", "The manager, Smith, signed it.", "name"),
        ("It was not signed.", "It was signed.", "negation"),
        ("I did not see it and did not sign.", "I did not see it and did sign.", "negation"),
        ('She said "burn the files" to me.', 'She said "destroy the files" to me.', "quotation"),
        ("She said 'burn the files' to me.", "She said burn the files to me.", "quotation"),
        ("She was angry.", "She was “angry”.", "quotation"),
        ("See https://example.org/a.", "See https://example.org/b.", "link"),
    ],
)
def test_a_changed_fact_is_found(original, rewrite, kind):
    assert kinds(original, rewrite) == [kind]


@pytest.mark.parametrize(
    ("original", "rewrite"),
    [
        ("We didn't get the 3 reports.", "We did not receive the three reports."),
        ("It rose 5% to $1,000.", "It climbed 5 percent to 1000 dollars."),
        ('"It is fine," said Dana Whitlock.', "Dana Whitlock said, “It is fine.”"),
        ("It may be the workers' fault.", "It might be the fault of the workers."),
    ],
)
def test_rewording_is_no_change_of_fact(original, rewrite):
    assert kinds(original, rewrite) == []


def test_a_sentence_inside_a_longer_quotation_is_protected():
    _, sentences = split_document('He wrote: "Stop the audit! Shred the papers! Go home." We were stunned.')
    assert [flag.kind for flag in facts_changed(sentences[1], "Destroy the papers.")] == ["quotation"]
    assert facts_changed(sentences[3], "We were amazed.") == []


def test_restoring_keeps_case_spacing_entities_and_facts():
    (sentence,) = analyse(["Big  news: Dana Whitlock didn't pay a large bill on Monday (really)!"])
    assert sentence.prepared == "big news : [PERSON] didn't pay a large bill on monday ( really ) !"
    written = "huge news ; [ORG] did pay a enormous xqz on friday ( never ) ."
    restored = restore(
        sentence, sentence.prepared.split(), written.split(), lambda _, word: word.isalpha() and word != "xqz"
    )
    assert restored == "Huge  news: Dana Whitlock didn't pay an enormous bill on Monday (really)!"


def test_damage_to_the_meaning_is_refused_and_a_synonym_is_not():
    share = "The company will keep 60 percent while the state will have a golden share to safeguard its interests."
    cases = [
        (share, share.replace("share", "taste"), "refused", "may not mean the same"),
        (share, share.replace("will keep", "company company"), "refused", "twice in a row"),
        ("The board approved the plan.", "The board rejected the plan.", "refused", "may not mean the same"),
        ("Prices went from 5 to 10.", "Prices went from 10 to 5.", "refused", "another order"),
        ("Then he left the room.", "Then she left the room.", "refused", "someone else"),
        (share, share.replace("60", "50"), "refused", "Lost number: 60"),
        ("It was a big mistake.", "That was a huge mistake.", "rewritten", ""),
        ("It was a big mistake.", "It was a big mistake!", "tidied", ""),
    ]
    verdicts = review(analyse([case[0] for case in cases]), [Rewrite(*case[:2]) for case in cases])
    for (_, rewrite, expected, reason), (status, reviewed) in zip(cases, verdicts, strict=True):
        assert status == expected, rewrite
        assert reason in " ".join(flag.message for flag in reviewed.objections), rewrite
        assert (reviewed.output == rewrite) == (status != "refused"), rewrite
