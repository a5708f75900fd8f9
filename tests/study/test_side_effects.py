"""What one study does to another, and to published results."""

import pytest

from stylestudio.cli import main
from stylestudio.store.attacks import open_attack, replace_row
from stylestudio.store.publishing import attacks_in_studies, publish_attack, publish_runs
from stylestudio.store.tables import Run
from stylestudio.study.design.settings import Settings
from stylestudio.study.studies import create_study, draft_study, set_admitting
from stylestudio.web.tabs.evaluate import overview
from stylestudio.web.tabs.evaluate.view import Choices, View
from tests.study.helpers import Person, make_study, rows, store_corpus

METHODS = ("reversed", "shouting")


def test_the_same_people_finish_one_rated_study_after_another(store):
    for kind in ("meaning", "fluency", "preference"):
        study = make_study(store, kind, kind=kind, methods=METHODS, items=12, per_annotator=12, quota=1)
        assert not any("Recruit different people" in note for note in study.plan["notes"])
        answer = "source" if kind == "preference" else "3"
        ann = Person(store, study, "ann").complete(lambda _, own=answer: own)
        assert (ann.screens[0]["total"], ann.screen["screen"]) == (12, "complete")


def test_in_attribution_the_plan_warns_of_shared_posts_and_annotators_are_told_why(db):
    design = {"methods": ("reversed",), "per_annotator": 20}
    Person(db, make_study(db, "first", items=5, **design), "ann").complete()
    second = make_study(db, "second", items=20, **design)
    assert any(
        note.startswith("The study 'first' shows the posts of 5 of these 20 items")
        for note in second.plan["notes"]
    )
    ann = Person(db, second, "ann").complete()
    assert ann.screens[0]["total"] == 15 and "in another of our studies" in ann.screens[-2]["message"]
    assert "message" not in Person(db, second, "bob").complete().screens[-2]
    turned_away = Person(db, make_study(db, "third", items=20, **design), "ann").do("look").screen
    assert turned_away["screen"] == "full" and "in another of our studies" in turned_away["message"]


def test_a_rated_study_warns_that_it_uses_up_an_open_attribution_study_s_posts(db):
    make_study(db, "who", methods=("reversed",), items=20)
    notes = make_study(db, "rated", kind="meaning", methods=METHODS, items=20).plan["notes"]
    assert any("people who take this study first may get fewer items in that one" in note for note in notes)


def test_a_published_run_is_hidden_with_notice_and_comes_back_when_the_study_is_over(store):
    def seen():
        view = View(store, Choices(corpus_id), researcher=False, visitor=True)
        return set(view.results.runs), view.may_read_texts

    def told():
        return "is hiding from visitors" in overview.runs(View(store, Choices(corpus_id), researcher=True))

    corpus_id = store_corpus(store)
    publish_runs(store, corpus_id, [run.id for run in rows(store, Run) if run.label in METHODS])
    study = make_study(store, methods=("shouting",))
    [note] = [note for note in study.plan["notes"] if "hides from visitors" in note]
    assert "results of shouting" in note and "rewrites of reversed" in note
    assert (seen(), told()) == (({"reversed"}, False), True)
    ann = Person(store, study, "ann").do("consent")
    set_admitting(store, study.code, False)
    assert (seen(), told()) == (({"reversed"}, False), True)
    ann.complete()
    assert (seen(), told()) == ((set(METHODS), True), False)
    set_admitting(store, study.code, True)
    assert seen() == ({"reversed"}, False)


@pytest.mark.parametrize("as_json", [[], ["--json"]])
def test_the_command_that_creates_a_study_says_what_it_hides(db, capsys, as_json):
    publish_runs(db, store_corpus(db), [rows(db, Run, label="shouting")[0].id])
    assert main(["study", "create", "s", "made up", "--kind", "meaning", "--items", "8", *as_json]) == 0
    assert "hides from visitors the published results of shouting" in capsys.readouterr().err


def test_so_does_a_published_evaluation_of_anonymization(db):
    attack = open_attack(db, "news", {})
    sentences = [{"author": "ann", "original": f"Line {n}.", "output": f"LINE {n}."} for n in range(4)]
    replace_row(db, attack, "loud", {"quality": {"bleu": [1] * 4}}, sentences)
    publish_attack(db, attack, True)
    draft = draft_study(db, None, Settings(kind="meaning", attack=attack, methods=("loud",), items=4))
    assert any("the published evaluation" in note for note in draft.plan.notes)
    study = create_study(db, "s", draft)
    assert attacks_in_studies(db) == {attack}
    set_admitting(db, study.code, False)
    assert attacks_in_studies(db) == set()
