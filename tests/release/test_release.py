"""Version 0.1 wrote store-0.1.sql, and offered surface-0.1.txt. Commit b0f3538 wrote store-b0f3538.sql.

None of these files may change.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from stylestudio.cli import main
from stylestudio.store.attacks import list_attacks, load_summaries
from stylestudio.store.backups.copies import restore
from stylestudio.store.database import Database
from stylestudio.store.runs import runs_of
from stylestudio.store.saved import load_saved
from stylestudio.study.analysis.export import export_files, payment_list
from stylestudio.study.analysis.records import load_records
from stylestudio.study.assignment.annotators import set_excluded
from stylestudio.study.design.kinds import KINDS
from stylestudio.study.studies import list_studies, settings_of, study_named
from tests.release.surface import surface
from tests.study.helpers import Person, judgments

HERE = Path(__file__).parent


def rows_of(file, columns=None):
    """By table, with the names of its columns."""
    with closing(sqlite3.connect(file)) as connection:
        names = connection.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'alembic_version'"
        )
        columns = columns or {
            name: ", ".join(f'"{column[1]}"' for column in connection.execute(f"PRAGMA table_info({name})"))
            for (name,) in names.fetchall()
        }
        return columns, {
            name: connection.execute(f"SELECT {own} FROM {name}").fetchall() for name, own in columns.items()
        }


@pytest.mark.parametrize("as_backup", [False, True])
def test_a_released_store_opens_whole(own_home, tmp_path, capsys, as_backup):
    own_home.mkdir()
    store = own_home / "store.sqlite3"
    file = tmp_path / "backup" if as_backup else store
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((HERE / "store-0.1.sql").read_text(encoding="utf-8"))
    columns, before = rows_of(file)
    assert not as_backup or main(["restore", str(file)]) == 0
    db = Database()
    assert rows_of(store, columns)[1] == before
    assert (len(judgments(db)), load_saved(db)[0]["output"]) == (4, "IT IS LATE.")
    assert list(load_summaries(db, list_attacks(db)[0].id)) == ["original", "wordnet"]
    capsys.readouterr()
    assert main(["report", "--format", "jsonl"]) == 0
    rows = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert {row["method"]: row["pairs"] for row in rows} == {"shouting": 4, "punc": 4}
    db.engine.dispose()


def test_everything_that_was_released_is_still_there():
    released = (HERE / "surface-0.1.txt").read_text(encoding="utf-8").splitlines()
    assert sorted(set(released) - set(surface())) == []


def test_a_released_run_s_stand_in_is_still_marked(own_home):
    own_home.mkdir()
    with closing(sqlite3.connect(own_home / "store.sqlite3")) as connection:
        connection.executescript((HERE / "store-0.1.sql").read_text(encoding="utf-8"))
        models = json.dumps({"paraphraser": "stand-in: small", "base": "gpt2"})
        connection.execute("UPDATE runs SET models = ? WHERE id = 1", [models])
        connection.execute(
            "UPDATE attack_rows SET summary = json_set(summary, '$.models', json(?))", [models]
        )
        connection.commit()
    db = Database()
    assert [run.stand_ins for run in runs_of(db, 1)] == [["paraphraser"], [], [], []]
    assert load_summaries(db, 1)["wordnet"]["stand_ins"] == ["paraphraser"]
    db.engine.dispose()


def write_b0f3538(file):
    """Made-up posts, a finished study of preference, and one of meaning whose only annotator was excluded."""
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((HERE / "store-b0f3538.sql").read_text(encoding="utf-8"))


def open_whole(file):
    columns, before = rows_of(file)
    db = Database(f"sqlite:///{file}")
    assert rows_of(file, columns)[1] == before
    return db


def test_the_store_of_b0f3538_opens_whole(tmp_path):
    write_b0f3538(tmp_path / "store")
    db = open_whole(tmp_path / "store")
    assert (len(judgments(db)), [run.published for run in runs_of(db, 1)]) == (28, [True, False])
    db.engine.dispose()


def test_the_studies_of_b0f3538_get_today_s_figures_and_go_on(store, tmp_path):
    write_b0f3538(tmp_path / "backup")
    restore(store, tmp_path / "backup")
    preference, meaning = (study_named(store, name) for name in ("preference", "meaning"))
    results = json.loads(export_files(store, preference.code)["statistics.json"])
    assert results["rated"]["among_annotators"]["fleiss_kappa"]["value"] == pytest.approx(0.120, abs=5e-4)
    assert "shouting is better than reversed: scripts chose shouting in 23 of 27" in results["conclusion"][0]
    assert KINDS["preference"].task in settings_of(preference).consent
    assert "describes another kind of study's task" in " ".join(results["cautions"])
    set_excluded(store, meaning.code, "dan", False)
    Person(store, meaning, "dan").complete(lambda _: "3")
    assert ",finished,False,4," in payment_list(store, meaning.code)


@pytest.mark.parametrize(("release", "studies"), [("2bcd949", 4), ("b0f3538", 5)])
def test_the_reference_stores_open_whole(shared_data, tmp_path, release, studies):
    if not (packed := shared_data / "stores" / f"{release}.sqlite3.gz").is_file():
        pytest.skip(f"{packed.name} is not in the reference data")
    (file := tmp_path / "store").write_bytes(gzip.decompress(packed.read_bytes()))
    db = open_whole(file)
    assert len(list_studies(db)) == studies
    exported = 0
    for study in list_studies(db):
        files = export_files(db, study.code)
        exported += sum(len(files[name].splitlines()) - 1 for name in ("judgments.csv", "set_aside.csv"))
        assert len(payment_list(db, study.code).splitlines()) == 1 + len(load_records(db, study.code).people)
    assert exported == len(judgments(db)) > 0
    db.engine.dispose()
