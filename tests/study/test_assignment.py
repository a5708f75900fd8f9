"""Leases, quotas and submission, on both databases. Several tests name a fault that other tools have had."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from stylestudio.store.database import Database
from stylestudio.store.study_tables import Participant, Step, StudyItem
from stylestudio.study.analysis.export import payment_list
from stylestudio.study.analysis.records import load_records
from stylestudio.study.analysis.results import completion
from stylestudio.study.analysis.tables import cautions
from stylestudio.study.assignment.annotators import set_excluded, withdraw_annotator
from stylestudio.study.studies import set_admitting
from tests.study.helpers import REWRITERS, Person, judgments, make_study, rows


def per_item(db):
    return set(Counter(step.item_id for step in judgments(db)).values())


def at_once(count, work):
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(work, range(count)))


def test_the_planned_annotators_fill_every_item_and_meet_no_probe_twice(store):
    study = make_study(store, methods=("real", *REWRITERS), items=30, per_annotator=10)
    people = [Person(store, study, f"p{number}").complete() for number in range(study.plan["annotators"])]
    assert [person.screen["screen"] for person in people] == ["complete"] * 9
    assert Person(store, study, "late").do("look").screen["screen"] == "full"
    assert (len(judgments(store)), per_item(store)) == (90, {3})
    items = {item.id: item for item in rows(store, StudyItem)}
    for person in rows(store, Participant):
        own = [items[step.item_id] for step in judgments(store) if step.participant_id == person.id]
        assert len({(getattr(item, item.answer), item.post_index) for item in own}) == len(own)
        assert len({item.text.lower().rstrip("!") for item in own}) == len(own)
    for item in items:
        assert {step.source_left for step in judgments(store) if step.item_id == item} == {True, False}
    assert sum(step.source_left for step in judgments(store)) == 45


def test_nobody_meets_a_probe_again_in_a_second_study(store):
    first = make_study(store, "real", items=40, per_annotator=20)
    second = make_study(store, "rewrites", methods=("reversed",), items=20, per_annotator=20)
    Person(store, first, "ann").do("consent")
    assert 0 < Person(store, second, "ANN").do("consent").screen["total"] < 20
    probes = {item.id: item.probe_key for item in rows(store, StudyItem)}
    assert max(Counter(probes[step.item_id] for step in rows(store, Step)).values()) == 1


def test_a_dropout_does_not_keep_their_slots(store):
    study = make_study(store, quota=1)
    dropout = Person(store, study, "dropout").do("consent").choose().choose()
    assert Person(store, study, "next").do("look").screen["screen"] == "full"
    dropout.idle()
    assert completion(load_records(store, study.code)).more_annotators == 1
    assert Person(store, study, "next").complete().screens[0]["total"] == 4
    assert (len(judgments(store)), per_item(store)) == (6, {1})


def test_a_late_answer_is_kept_if_nobody_took_the_item(store):
    study = make_study(store, quota=2)
    slow = Person(store, study, "slow").do("consent").idle()
    Person(store, study, "other").complete()
    assert slow.choose().screen["saved"]
    assert Person(store, study, "third").do("consent").screen["screen"] == "full"


def test_a_late_answer_to_an_item_that_was_taken_is_not_acknowledged(store):
    study = make_study(store, quota=1)
    slow = Person(store, study, "slow").do("consent").choose()
    late = slow.prepare()
    slow.idle()
    Person(store, study, "other").complete()
    reply = slow.do("answer", late).screen
    assert (reply["saved"], reply["screen"]) == (False, "review")
    assert "someone else" in reply["notice"]
    assert slow.do("finish").screen["code"] == study.settings["completion_code"]
    assert per_item(store) == {1}


def test_someone_who_returns_gets_open_items_in_place_of_those_taken(store):
    study = make_study(store, quota=1)
    slow = Person(store, study, "slow").do("consent").idle()
    other = Person(store, study, "other").do("consent")
    assert slow.do("look").screen["screen"] == "full"
    other.choose().idle()
    assert slow.do("look").screen["total"] == 5


def test_two_people_never_get_one_slot(store):
    study = make_study(store, quota=2)
    stores = [Database(store.url), Database(store.url)]  # As two server processes would have.
    arrivals = at_once(
        12, lambda number: Person(stores[number % 2], study, f"p{number}").do("consent").screen
    )
    assert Counter(screen["screen"] for screen in arrivals) == {"question": 2, "full": 10}
    assert len(rows(store, Step)) == 12
    assert len(rows(store, Participant)) == 2
    for opened in stores:
        opened.engine.dispose()


def test_one_person_in_many_tabs_gets_one_lease(store):
    study = make_study(store)
    screens = at_once(6, lambda _: Person(store, study, "ann").do("consent").screen)
    assert len({screen["token"] for screen in screens}) == 1
    assert len(rows(store, Step)) == 6


def test_concurrent_writes_do_not_lock_the_database(store):
    study = make_study(store, items=20, quota=4, per_annotator=4)
    stores = [Database(store.url), Database(store.url)]
    people = at_once(20, lambda number: Person(stores[number % 2], study, f"p{number}").complete())
    assert {person.screen["screen"] for person in people} == {"complete"}
    assert (len(judgments(store)), per_item(store)) == (80, {4})
    for opened in stores:
        opened.engine.dispose()


def test_a_held_key_sends_no_extra_answers(store):
    ann = Person(store, make_study(store), "ann").do("consent")
    answer = ann.prepare()
    at_once(8, lambda _: ann.do("answer", answer))
    assert {(screen["saved"], screen["number"]) for screen in ann.screens[1:]} == {(True, 2)}
    assert [step.revision for step in judgments(store)] == [1]


def test_a_changed_answer_is_stored_once_and_a_delayed_copy_does_not_undo_it(store):
    ann = Person(store, make_study(store), "ann").do("consent")
    first = ann.prepare("source", confidence=1)
    ann.do("answer", first).do("go_back")
    assert (ann.screen["number"], ann.screen["side"], ann.screen["confidence"]) == (1, first.side, 1)
    assert ann.choose("target", confidence=3).screen["number"] == 2
    assert not ann.do("answer", first).screen["saved"]
    assert [(step.choice, step.confidence) for step in judgments(store)] == [("target", 3)]


def test_only_the_last_answer_can_be_changed(store):
    ann = Person(store, make_study(store), "ann").do("consent")
    first = ann.prepare("target")
    ann.choose().choose().do("go_back")
    assert (ann.screen["number"], ann.screen["can_go_back"]) == (2, False)
    assert not ann.do("answer", replace(first, revision=1)).screen["saved"]
    assert {step.choice for step in judgments(store)} == {"source"}


def test_nobody_answers_for_someone_else(store):
    study = make_study(store)
    ann, bob = (Person(store, study, name).do("consent") for name in ("ann", "bob"))
    assert not bob.do("answer", ann.prepare()).screen["saved"]
    assert judgments(store) == []


def test_a_quota_above_the_items_left_does_not_strand_the_worker(store):
    study = make_study(store, quota=1, per_annotator=4, checks=2)
    Person(store, study, "ann").complete()
    last = Person(store, study, "bob").complete()
    assert last.screens[0]["total"] == 2 + 2
    assert last.screen["code"] == study.settings["completion_code"]


def test_when_all_that_is_left_has_been_met_people_finish_and_a_newcomer_is_asked_for(store):
    study = make_study(store, methods=("reversed",), items=22, per_annotator=22, quota=1)
    ann = Person(store, study, "ann").complete()
    assert (ann.screens[0]["total"], ann.screen["screen"]) == (20, "complete")  # There are 20 probes.
    assert completion(load_records(store, study.code)).more_annotators == 1
    assert Person(store, study, "bob").complete().screens[0]["total"] == 2
    assert completion(load_records(store, study.code)).more_annotators == 0


def test_exclusion_reopens_items_and_after_reinstating_the_earliest_judgments_count(store):
    study = make_study(store, quota=2)

    def counted():
        return Counter(judgment.person.external_id for judgment in load_records(store, study.code).counted)

    for name in ("first", "second"):
        Person(store, study, name).complete()
    pseudonym = set_excluded(store, study.code, "first", True)
    assert counted() == {"second": 6}
    assert Person(store, study, "first").do("look").screen["screen"] == "complete"
    Person(store, study, "third").complete()
    assert counted() == {"second": 6, "third": 6}
    set_excluded(store, study.code, pseudonym.lower(), False)
    assert counted() == {"first": 6, "second": 6}
    assert len(judgments(store)) == 18
    assert Person(store, study, "fourth").do("look").screen["screen"] == "full"


def test_excluding_someone_at_work_frees_their_lease_and_gives_them_a_code(store):
    study = make_study(store, quota=1)
    ann = Person(store, study, "ann").do("consent").choose()
    pending = ann.prepare()
    set_excluded(store, study.code, "ann", True)
    assert Person(store, study, "bob").do("consent").screen["total"] == 6
    assert (ann.do("answer", pending).screen["screen"], ann.screen["saved"]) == ("complete", False)


@pytest.mark.parametrize("closed", [False, True])
def test_someone_reinstated_goes_on_with_their_items_and_checks(store, closed):
    study = make_study(store, items=12, per_annotator=12, checks=2)
    ann = Person(store, study, "ann").do("consent")
    while not judgments(store):
        ann.choose()
    set_excluded(store, study.code, "ann", True)
    ann.do("look")
    assert ",stopped,True,1," in payment_list(store, study.code)
    set_admitting(store, study.code, not closed)
    set_excluded(store, study.code, "ann", False)
    assert "finished," not in payment_list(store, study.code)
    assert (ann.do("look").screen["screen"], ann.screen["total"]) == ("question", 14)
    ann.complete()
    assert ",finished,False,12," in payment_list(store, study.code)


def test_someone_reinstated_does_not_overfill_what_others_took_meanwhile(store):
    study = make_study(store, quota=1, items=8, per_annotator=6)
    ann = Person(store, study, "ann").do("consent")
    set_excluded(store, study.code, "ann", True)
    Person(store, study, "bob").complete()
    set_excluded(store, study.code, "ann", False)
    ann.complete()
    assert (len(judgments(store)), per_item(store)) == (8, {1})


def test_someone_else_s_id_neither_deletes_nor_changes_their_answers(store):
    study = make_study(store)
    ann = Person(store, study, "ann").do("consent")
    changed = replace(ann.prepare("target"), revision=1)
    ann.choose("source")
    stranger = Person(store, study, "ann", browser="another").do("go_back")
    assert (stranger.screen["number"], stranger.screen["can_go_back"]) == (2, False)
    assert not stranger.do("answer", changed).screen["saved"]
    assert stranger.do("withdraw").screen["screen"] == "requested"
    assert ann.complete().screen["screen"] == "complete"
    records = load_records(store, study.code)
    assert [judgment.choice for judgment in records.counted] == ["source"] * 6
    assert f"Withdrawal was asked for in the name of {records.people[0].pseudonym}" in " ".join(
        cautions(records)
    )
    set_excluded(store, study.code, "ann", False)
    assert "Withdrawal" not in " ".join(cautions(load_records(store, study.code)))


def test_consenting_first_in_someone_s_name_gives_no_right_to_delete_their_answers(store):
    study = make_study(store)
    stranger = Person(store, study, "ann", browser="another").do("consent")
    Person(store, study, "ann").complete()
    assert (stranger.do("withdraw").screen["screen"], len(judgments(store))) == ("requested", 6)
    withdraw_annotator(store, study.code, "ann")
    assert (stranger.do("withdraw").screen["screen"], judgments(store)) == ("withdrawn", [])


@pytest.mark.parametrize("by_researcher", [False, True])
def test_withdrawal_deletes_judgments_and_reopens_the_items(store, by_researcher):
    study = make_study(store, quota=1, checks=1, practice=1)
    ann = Person(store, study, "ann").complete()
    if by_researcher:
        withdraw_annotator(store, study.code, "ann")
    else:
        ann.do("withdraw")
    assert rows(store, Step) == []
    assert ann.do("consent").screen["screen"] == "withdrawn"
    Person(store, study, "bob").complete()
    assert len(judgments(store)) == 6


def test_a_closed_study_lets_those_under_way_finish(store):
    study = make_study(store)
    ann = Person(store, study, "ann").do("consent")
    set_admitting(store, study.code, False)
    assert Person(store, study, "bob").do("consent").screen["screen"] == "full"
    assert ann.complete().screen["screen"] == "complete"
