"""What a study of meaning, fluency or preference says about which method won."""

import json
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from stylestudio.cli import main
from stylestudio.io.tables import markdown_line
from stylestudio.study.analysis.export import export_files
from stylestudio.study.analysis.meter_words import meter_titles
from stylestudio.study.analysis.records import load_records
from stylestudio.study.analysis.results import compute_results
from stylestudio.study.design.settings import Settings
from stylestudio.study.studies import create_study, draft_study
from tests.study.helpers import REWRITERS, Person, make_study, store_corpus

METHODS = ("reversed", "shouting")
DISSENT = {"ann": {1, 3}, "bob": {2}, "cat": {3}}  # The items on which each goes against the winner.


def choose(db, study, winner, dissent=DISSENT):
    for name, against in dissent.items():
        Person(db, study, name).complete(
            lambda p, own=against: (
                "source" if (p.item.method == winner) != (p.item.number in own) else "target"
            )
        )
    return compute_results(load_records(db, study.code))


def rate(db, study, means):
    """Each method's ratings vary from item to item, around its mean."""
    for name in DISSENT:
        Person(db, study, name).complete(
            lambda p: str(means[p.item.method or "real"] + p.item.number % 3 - 1)
        )
    return compute_results(load_records(db, study.code))


def rendered(markdown):
    return BeautifulSoup(MarkdownIt().enable("table").render(markdown), "html.parser")


@pytest.mark.parametrize(("winner", "loser"), [METHODS, METHODS[::-1]])
def test_a_preference_of_23_in_27_names_the_winner_and_agrees_by_the_method_chosen(
    db, tmp_path, capsys, winner, loser
):
    study = make_study(db, kind="preference", methods=METHODS, items=9, per_annotator=9)
    results = choose(db, study, winner)
    chance = (23**2 + 4**2) / 27**2
    kappa = results.rated.among_annotators["fleiss_kappa"].value
    assert kappa == pytest.approx((7 / 9 - chance) / (1 - chance)) == pytest.approx(0.120, abs=5e-4)
    assert results.conclusion == [
        f"The result is that {winner} is better than {loser}: scripts chose {winner} in 23 of 27 judgments, a win rate "
        "of 85% (95% interval 59% to 96%; score test with clustered errors, p = 0.015).",
        "This rests on 3 annotators.",
    ]
    assert main(["study", "export", "trial", "--out", str(tmp_path)]) == 0
    report = (tmp_path / "report.md").read_text()
    assert results.conclusion[0] in report and "(plot.svg)" in report and "Log-odds" not in report
    assert {winner, f"against {loser}"} <= set(ElementTree.parse(tmp_path / "plot.svg").getroot().itertext())
    capsys.readouterr()
    assert main(["agreement", str(tmp_path / "judgments.csv"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["fleiss_kappa"]["value"] == pytest.approx(kappa)


def test_a_narrow_lead_names_no_winner(db):
    study = make_study(db, kind="preference", methods=METHODS, items=9, per_annotator=9)
    sentence, basis = choose(db, study, "shouting", {"ann": {1, 2, 3, 4}, "bob": {4, 5, 6}}).conclusion
    assert sentence.startswith("The study does not show whether shouting or reversed is better: ")
    assert "11 of 18 judgments" in sentence and "not finished" in basis


def test_among_three_methods_each_pair_has_its_own_agreement_and_the_tests_allow_for_all(db):
    study = make_study(db, kind="preference", methods=(*METHODS, "copy-tgt"), items=30, per_annotator=30)
    rank = ["shouting", "reversed", "copy-tgt"].index
    for number in range(study.plan["annotators"]):
        Person(db, study, f"p{number}").complete(
            lambda p: "source" if rank(p.item.method) < rank(p.item.details["other_method"]) else "target"
        )
    results = compute_results(load_records(db, study.code))
    assert results.conclusion[0] == "The best method is shouting: it is better than every other."
    assert min(each.adjusted_p for each in results.rated.comparisons) == pytest.approx(
        3 * results.rated.comparisons[0].lead.p
    )
    # Every choice in a pair went one way, which says nothing of agreement beyond chance.
    assert [each.among_annotators["fleiss_kappa"].value for each in results.rated.comparisons] == [None] * 3
    among = results.rated.among_annotators
    assert (among["percent"].value, among["fleiss_kappa"].value) == (1, None)


@pytest.mark.parametrize(
    ("kind", "better"), [("meaning", "keeps more of the meaning"), ("fluency", "reads more naturally")]
)
def test_ratings_name_the_better_method_with_the_difference(db, kind, better):
    study = make_study(db, kind=kind, methods=METHODS, items=12, per_annotator=12)
    results = rate(db, study, {"reversed": 2, "shouting": 4})
    means, [comparison] = results.rated.methods, results.rated.comparisons
    lead = comparison.lead
    assert lead.value == pytest.approx(means["shouting"].value - means["reversed"].value)
    assert 0 < lead.low < lead.value < lead.high
    assert results.conclusion[0].startswith(f"The result is that shouting {better} than reversed: ")
    assert (
        f"{lead.value:.2f} (95% interval {lead.low:.2f} to {lead.high:.2f}; t-test" in results.conclusion[0]
    )
    files = export_files(db, study.code)
    assert "rating points" in files["plot.svg"] and files == export_files(db, study.code)


def test_one_method_is_rated_and_not_compared_and_no_judgments_give_no_conclusion(db):
    study = make_study(db, kind="fluency", methods=("shouting",))
    assert "plot.svg" not in export_files(db, study.code)
    assert compute_results(load_records(db, study.code)).conclusion == []
    assert (
        rate(db, study, {"shouting": 4})
        .conclusion[0]
        .startswith("For fluency, scripts rated shouting 4.00 out of 5")
    )
    assert "Mean rating" in export_files(db, study.code)["plot.svg"]


def test_names_stay_text_in_the_report(db):
    name, method = "<img src=x> *a* [b](c) #", "# <script>_x_</script> | ![i](j)"
    corpus_id = store_corpus(db, rewriters={method: REWRITERS["shouting"], "reversed": REWRITERS["reversed"]})
    settings = Settings(kind="preference", methods=(method, "reversed"), items=9, practice=0, checks=0)
    study = create_study(db, name, draft_study(db, corpus_id, settings))
    sentence = choose(db, study, method).conclusion[0]
    page = rendered(export_files(db, study.code)["report.md"])
    assert [each.text for each in page("h1")] == [name]
    assert sentence in [each.text for each in page("p")]
    assert page(["script", "em", "a"]) == [] and [each["src"] for each in page("img")] == ["plot.svg"]


@pytest.mark.parametrize(
    "text", ["# a", "- a", "+ a", "12. a", "1) a", "---", "[a]: b", "> a", "a\n===", "1.5 is -1"]
)
def test_a_line_of_markdown_stays_a_paragraph(text):
    assert [(each.name, each.text) for each in rendered(markdown_line(text))()] == [
        ("p", " ".join(text.split()))
    ]


def test_meters_are_named_in_words():
    titles = {
        "meaning:fast@1+1110a243": "Meaning kept, by the fast built-in scorer",
        "the pair's Joint, encoder:luar@1|meaning:mis@2": (
            "Style and meaning together, for the author pair, by LUAR and MIS"
        ),
        "fluency:gpt2@607a30d7": "Perplexity, where lower is more fluent, by gpt2",
        "bleu": "Phrases shared with the original, by BLEU",
    }
    assert meter_titles(titles) == titles
    assert len(set(meter_titles(["meaning:mis@1", "meaning:mis@2"]).values())) == 2
