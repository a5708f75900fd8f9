import signal

import pytest
from sqlalchemy import select

from stylestudio import UserError
from stylestudio.cli import main
from stylestudio.store.backups import copies as backups
from stylestudio.store.backups import snapshots
from stylestudio.store.base import Base
from stylestudio.store.database import Database
from stylestudio.store.saved import load_saved, save_rewrites
from tests.study.helpers import Person, judgments, make_study
from tests.support import Server

RECORD = {"input": "a", "output": "b", "flags": [], "method": "capi", "models": {}, "settings": {}, "seed": 0}


def contents(db):
    with db.read() as session:
        return {
            table.name: sorted(map(repr, session.execute(select(table))))
            for table in Base.metadata.sorted_tables
        }


def test_a_store_comes_back_whole_and_takes_new_rows(store, tmp_path):
    study = make_study(store)
    Person(store, study, "ann").complete()
    before = contents(store)
    backups.back_up(store, tmp_path / "backup")
    Person(store, study, "bob").complete()
    backups.restore(store, tmp_path / "backup")
    assert contents(store) == before
    Person(store, study, "cat").complete()
    assert len(judgments(store)) == 12


def test_a_backup_is_of_one_moment_while_people_go_on_answering(store, db, tmp_path, monkeypatch):
    study, tables = make_study(store), backups._tables()
    before = contents(store)

    def interrupted():
        yield tables[0]
        Person(store, study, "ann").complete()
        yield from tables[1:]

    with monkeypatch.context() as patch:
        patch.setattr(backups, "_tables", interrupted)
        backups.back_up(store, tmp_path / "backup")
    backups.restore(db, tmp_path / "backup")
    assert contents(db) == before != contents(store)


def test_the_commands_overwrite_nothing_unasked(db, own_home, tmp_path, capsys):
    file = str(tmp_path / "backup")
    assert main(["backup", file]) == 0
    save_rewrites(db, [RECORD])
    assert (main(["backup", file]), main(["restore", file])) == (2, 2)
    assert "--replace" in capsys.readouterr().err
    assert main(["restore", file, "--replace"]) == 0
    assert load_saved(db) == []
    assert main(["restore", str(next(own_home.glob("before-restore-*")))]) == 0
    assert len(load_saved(db)) == 1


@pytest.mark.parametrize("kept", [0, 10, 9000])
def test_a_damaged_backup_leaves_the_store_as_it_was(db, tmp_path, kept):
    save_rewrites(db, [RECORD])
    backups.back_up(db, file := tmp_path / "backup")
    file.write_bytes(file.read_bytes()[:kept])
    with pytest.raises(UserError, match="damaged"):
        backups.restore(db, file)
    assert len(load_saved(db)) == 1


def test_an_app_that_is_stopped_and_loses_its_disk_starts_with_its_data(db, tmp_path, monkeypatch):
    (tmp_path / "bucket").mkdir()
    monkeypatch.setenv("STYLESTUDIO_SNAPSHOTS", str(tmp_path / "bucket"))
    with Server(tmp_path / "log") as server:
        save_rewrites(db, [RECORD])
        server.process.send_signal(signal.SIGTERM)
        server.process.wait()
    monkeypatch.setenv("STYLESTUDIO_HOME", str(tmp_path / "new disk"))
    with snapshots.keeping_snapshots(new := Database()):
        assert len(load_saved(new)) == 1


def test_snapshots_are_taken_on_schedule_and_old_ones_go(db, tmp_path, monkeypatch):
    monkeypatch.setenv("STYLESTUDIO_SNAPSHOTS", str(tmp_path))
    monkeypatch.setenv("STYLESTUDIO_SNAPSHOT_MINUTES", "0.0001")
    monkeypatch.setattr(snapshots, "KEPT", 2)
    with snapshots.keeping_snapshots(db):
        seen = set()
        while len(seen) < 4:
            seen.update(snapshots.snapshots_in(tmp_path))
    assert len(snapshots.snapshots_in(tmp_path)) == 2
