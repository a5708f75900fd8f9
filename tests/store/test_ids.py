"""What an older tab or link points at is either the same thing, or gone."""

import json

import gradio as gr
import pytest

from stylestudio import UserError
from stylestudio.jobs import Jobs
from stylestudio.store.backups.copies import back_up, is_empty, restore
from stylestudio.store.corpora import list_corpora
from stylestudio.store.housekeeping import delete_corpus, delete_run
from stylestudio.store.runs import open_run, runs_of
from stylestudio.web.security.access import Access
from stylestudio.web.shared.context import Context
from stylestudio.web.tabs.evaluate.actions import Actions
from stylestudio.web.tabs.evaluate.handlers import Handlers
from stylestudio.web.tabs.evaluate.view import run_choice
from tests.evaluation.stored import add_corpus, add_run, rising


@pytest.fixture
def context(store):
    return Context(store, Jobs(), Access())


@pytest.fixture
def researcher(context):
    return gr.Request(query_params={"key": context.access.key}, headers={})


def test_an_older_tab_or_link_cannot_reach_the_corpus_that_came_after(store, context, researcher):
    old = add_corpus(store, "old")
    Actions(context).delete(researcher, old, "")
    new = add_corpus(store, "new", text="Secret {index} of {author}.")
    add_run(store, new, "up", rising(0.1))
    with pytest.raises(UserError, match="no longer in the store"):
        Actions(context).delete(researcher, old, "")
    assert [corpus.name for corpus in list_corpora(store)] == ["new"]
    link = json.dumps({"link": f"?tab=evaluate&corpus={old}&method=up&source=s0&target=t0"})
    assert "not here" in json.loads(Handlers(context).show(link, researcher))["updates"]["reader"]
    with pytest.raises(UserError, match="no longer here"):
        Handlers(context).export(link, "Outputs of up", "csv", researcher)


def test_nor_the_run_that_took_a_deleted_one_s_name(store, context, researcher):
    corpus, made = add_corpus(store), {"method": "mine", "label": "mine", "models": {}, "settings": {}}
    old = open_run(store, corpus, seed=1, **made)
    delete_run(store, corpus, old.id)
    new = open_run(store, corpus, seed=2, **made)
    for act in (
        lambda: Actions(context).delete(researcher, corpus, run_choice(old)),
        lambda: Actions(context).rename(researcher, corpus, run_choice(old), "other"),
        lambda: Handlers(context).publish(corpus, [run_choice(old)], researcher),
    ):
        with pytest.raises(UserError, match="no longer in the store"):
            act()
    assert [(run.id, run.label, run.published) for run in runs_of(store, corpus)] == [(new.id, "mine", False)]


def test_a_restore_gives_out_no_id_again(store, db, tmp_path):
    given = [add_corpus(db, text="First {author}.")]
    delete_corpus(db, given[0])
    assert is_empty(db)
    back_up(db, tmp_path / "backup")
    for text in ("After moving the store, {author}.", "After going back to the backup, {author}."):
        restore(store, tmp_path / "backup")
        given.append(add_corpus(store, text=text))
    assert given == [1, 2, 3]
