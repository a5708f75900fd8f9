"""A small run of benchmarks/study_load.py."""

import pytest
from sqlalchemy import update

from benchmarks.study_load import audit, correctness
from benchmarks.study_servers import App
from stylestudio.evaluation.runs.grid import run_method
from stylestudio.store.study_tables import Step
from stylestudio.study.studies import store_demo_corpus
from tests.study.helpers import Person, make_study


def test_no_judgment_is_lost_through_dropouts_double_submits_and_a_kill(store, tmp_path):
    with App(tmp_path, store.url) as app:
        report = correctness(store, app, items=24, people=6, per_annotator=8, seconds=180)
    assert report["problems"] == []
    assert report["killed after"] < report["judgments"] == 72


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["meaning", "fluency", "preference"])
def test_nor_in_the_other_kinds_of_study(db, tmp_path, kind):
    methods = ("copy-src", "capi")
    for method in methods:
        run_method(db, store_demo_corpus(db), method)
    with App(tmp_path, db.url) as app:
        report = correctness(
            db, app, items=24, people=6, per_annotator=8, seconds=180, kind=kind, methods=methods
        )
    assert (report["problems"], report["judgments"]) == ([], 72)


def test_the_audit_notices_a_lost_answer(db):
    study = make_study(db)
    ann = Person(db, study, "ann").do("consent")
    given = ann.prepare()
    ann.do("answer", given)
    for name in ("ann", "bob", "cat"):
        Person(db, study, name).complete()
    acknowledged = {given.token: ("ann", given.side)}
    assert audit(db, study, acknowledged) == []
    with db.write() as session:
        session.execute(update(Step).filter_by(token=given.token).values(choice=None))
    assert audit(db, study, acknowledged) == [
        "Items without exactly 3 judgments: 1.",
        "Acknowledged answers lost or changed: 1.",
    ]
