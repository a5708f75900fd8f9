"""Studies of meaning, fluency and preference."""

import csv
import json

import pytest

from stylestudio import UserError
from stylestudio.cli import main
from stylestudio.store.attacks import open_attack, replace_row
from stylestudio.store.publishing import attacks_in_studies, runs_in_studies
from stylestudio.study.analysis.export import export_files
from stylestudio.study.analysis.records import load_records
from stylestudio.study.analysis.results import compute_results
from stylestudio.study.analysis.tables import plan_tables
from stylestudio.study.assignment.participation import Answer
from stylestudio.study.design.kinds import KINDS
from stylestudio.study.design.settings import DEFAULT_CONSENT, Settings
from stylestudio.study.studies import plan_of, settings_of, study_named
from tests.study.helpers import Person, make_study

METHODS = ("reversed", "shouting")


def fill(db, study, decide):
    """`decide` sees only the texts on the screen."""
    for number in range(plan_of(study).annotators):
        person = Person(db, study, f"p{number}").do("consent")
        while (screen := person.screen)["screen"] == "question":
            assert "shouting" not in json.dumps(screen)
            cards = {title: texts[0] for title, texts in screen["cards"]}
            person.do("answer", Answer(screen["token"], screen["revision"], decide(cards)))
    return compute_results(load_records(db, study.code))


def test_ratings_give_each_method_s_mean_and_each_meter_s_correlation(db, tmp_path, capsys):
    study = make_study(db, kind="meaning", methods=METHODS, items=12)
    results = fill(db, study, lambda cards: "5" if cards["The rewrite"].isupper() else "2")
    assert results.completion.judgments == 36
    assert {name: each.value for name, each in results.rated.methods.items()} == {
        "reversed": 2,
        "shouting": 5,
    }
    assert results.rated.among_annotators["ordinal_alpha"].value == pytest.approx(1)
    assert results.rated.meters["word similarity"].value > 0.8
    files = export_files(db, study.code)
    assert "Mean rating of meaning by scripts" in files["report.md"] and "encoder" not in files["report.md"]
    assert {row["mean"] for row in csv.DictReader(files["items.csv"].splitlines())} == {"2.0", "5.0"}
    (tmp_path / "judgments.csv").write_text(files["judgments.csv"])
    assert main(["agreement", str(tmp_path / "judgments.csv"), "--ordinal", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["weighted_kappa"]["value"] == pytest.approx(1)


def test_a_preference_is_counted_for_the_method_whichever_side_it_was_on(db):
    study = make_study(db, kind="preference", methods=(*METHODS, "copy-tgt"), items=12)
    results = fill(db, study, lambda cards: "A" if cards["Rewrite A"].isupper() else "B")
    scores = results.rated.methods
    assert max(scores, key=lambda name: scores[name].value) == "shouting" and results.rated.evened
    rows = list(csv.DictReader(export_files(db, study.code)["judgments.csv"].splitlines()))
    met = [row for row in rows if "shouting" in (row["method"], row["other_method"])]
    assert {row["preferred"] for row in met} == {"shouting"}
    assert {row["source_side"] for row in met} == {"left", "right"}
    assert len(runs_in_studies(db)) == 3


def test_anonymized_sentences_are_judged_too_and_fluency_hides_the_original(db):
    attack = open_attack(db, "news", {})
    for label, rewrite in {"original": str, "loud": str.upper}.items():
        rows = [
            {"author": "ann", "original": f"Line {n}.", "output": rewrite(f"Line {n}.")} for n in range(8)
        ]
        quality = {"bleu": [1] * 8, "perplexity": [10 + 90 * (label == "loud")] * 8}
        replace_row(db, attack, label, {"quality": quality}, rows)
    command = "study create f news --anonymized --kind fluency --method all --method real --items 8"
    command += " --practice 0 --checks 0"
    assert main(command.split()) == 0
    rated = fill(
        db, study_named(db, "f"), lambda cards: "1" if cards.pop("The text").isupper() or cards else "4"
    ).rated
    assert {name: each.value for name, each in rated.methods.items()} == {"loud": 1, "real": 4}
    assert rated.meters["perplexity"].value == pytest.approx(-1)
    assert attacks_in_studies(db) == {attack}


@pytest.mark.parametrize("kind", list(KINDS))
def test_an_edited_consent_text_describes_the_study_s_own_task(db, kind):
    study = make_study(db, kind=kind, methods=METHODS, consent=f"{DEFAULT_CONSENT} Approval 17.")
    shown = Person(db, study, "ann").do("look").screen["consent"]
    assert [name for name in KINDS if KINDS[name].task in shown] == [kind]
    assert shown.endswith("Approval 17.") and shown == study.settings["consent"]
    assert Settings(kind=kind, methods=METHODS, consent="Our own words.").consent == "Our own words."


def test_a_preference_item_s_original_is_next_to_its_rewrites(db):
    screen = Person(db, make_study(db, kind="preference", methods=METHODS), "ann").do("consent").screen
    assert [title for title, _ in screen["cards"]] == [
        "The author to sound like",
        "The original",
        "Rewrite A",
        "Rewrite B",
    ]


def test_the_cost_has_a_currency(db):
    for currency, shown in (({}, "USD"), ({"currency": "gbp"}, "GBP")):
        study = make_study(db, shown, **currency)
        plan = dict(plan_tables(plan_of(study), settings_of(study))[0].cells)
        assert plan["Cost"].startswith(f"{study.plan['cost']:.2f} {shown}, ")
        assert plan["Reward per annotator"].endswith(f" {shown}, at 12 {shown} an hour")


@pytest.mark.parametrize(("kind", "wrong"), [("meaning", "A"), ("preference", "3"), ("attribution", "1")])
def test_another_kind_s_answer_is_refused(db, kind, wrong):
    person = Person(db, make_study(db, kind=kind, methods=METHODS), "ann").do("consent")
    with pytest.raises(UserError, match="Choose"):
        person.do("answer", Answer(person.screen["token"], 0, wrong))


@pytest.mark.parametrize("kind", ["attribution", "meaning", "preference"])
def test_the_plan_detects_half_the_difference_with_four_times_the_items_and_takes_as_long_as_consent_says(
    db, kind
):
    small, large = (make_study(db, str(items), kind=kind, methods=METHODS, items=items) for items in (20, 80))
    assert plan_of(large).detectable == pytest.approx(plan_of(small).detectable / 2)
    plan = dict(plan_tables(plan_of(large), settings_of(large))[0].cells)
    assert "Smallest difference that it can detect" in plan
    assert plan["Time per annotator"].startswith(
        f"{Person(db, large, 'ann').do('look').screen['minutes']} min"
    )


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"kind": "meaning"}, "not real posts"),
        ({"kind": "preference", "methods": ("one",)}, "two methods"),
        ({"attack": 1}, "no target author"),
        ({"currency": "£"}, "three letters"),
    ],
)
def test_a_design_that_cannot_be_asked_says_why(settings, cause):
    with pytest.raises(UserError, match=cause):
        Settings(**settings)
