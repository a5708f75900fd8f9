import pkgutil
from importlib import import_module

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

import stylestudio.store
from stylestudio.core.errors import UserError
from stylestudio.store.base import Base
from stylestudio.store.database import Database
from stylestudio.store.publishing import corpora_in_studies, runs_in_studies
from stylestudio.store.study_tables import StudyItem
from stylestudio.store.tables import Run
from stylestudio.study.studies import delete_study, list_studies
from tests.study.helpers import Person, judgments, make_study, rows, store_corpus


def test_migrations_match_the_tables(store):
    for module in pkgutil.iter_modules(stylestudio.store.__path__):
        import_module(f"stylestudio.store.{module.name}")
    with store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_a_study_under_way_survives_the_migration_from_0007(store):
    study = make_study(store)
    Person(store, study, "ann").do("consent").choose()
    with store.write() as session:
        for statement in (
            "DROP TABLE retired_ids",
            "ALTER TABLE study_steps DROP COLUMN browser",
            "ALTER TABLE study_participants DROP COLUMN browser",
            "ALTER TABLE study_participants DROP COLUMN asked_to_withdraw_at",
            "UPDATE alembic_version SET version_num = '0007'",
        ):
            session.execute(text(statement))
    upgraded = Database(store.url)
    ann = Person(upgraded, study, "ann").complete()
    assert (ann.screens[0]["number"], len(judgments(upgraded))) == (2, 6)
    assert ann.do("withdraw").screen["screen"] == "requested"  # No browser is known to have consented.
    upgraded.engine.dispose()


def test_what_studies_draw_on_is_listed_until_they_are_deleted(store):
    corpus_id = store_corpus(store)
    assert (runs_in_studies(store), corpora_in_studies(store)) == (set(), set())
    study = make_study(store, methods=("real", "shouting"))
    assert runs_in_studies(store) == {rows(store, Run, label="shouting")[0].id}
    assert corpora_in_studies(store) == {corpus_id}
    delete_study(store, study.code)
    assert (runs_in_studies(store), corpora_in_studies(store), rows(store, StudyItem)) == (set(), set(), [])


def test_a_study_with_participants_cannot_be_deleted(store):
    study = make_study(store)
    Person(store, study, "ann").do("consent")
    with pytest.raises(UserError, match="Close it instead"):
        delete_study(store, study.code)


def test_a_name_is_used_once(store):
    make_study(store)
    with pytest.raises(UserError, match="exists already"):
        make_study(store)
    assert len(list_studies(store)) == 1
