"""Disks that do not last, and buckets that are not private. The Hub is a stand-in."""

import re
from types import SimpleNamespace

import httpx2
import psutil
import pytest
from huggingface_hub import HfApi, Volume
from huggingface_hub.errors import BucketNotFoundError

from stylestudio import UserError
from stylestudio.store.backups import hosts
from stylestudio.store.backups.snapshots import keeping_snapshots, snapshots_in
from stylestudio.study.studies import list_studies, set_admitting
from tests.study.helpers import Person, make_study


def on_disk(monkeypatch, kind):
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: [SimpleNamespace(mountpoint="/", fstype=kind)])


@pytest.mark.parametrize(
    ("disk", "settings", "warning"),
    [
        ("ext4", {}, None),
        ("overlay", {}, "every judgment with it"),
        ("ext4", {"SPACE_ID": "a/b"}, "every judgment with it"),
        ("overlay", {"STYLESTUDIO_SNAPSHOTS": "/bucket"}, "up to 5 minutes"),
        ("fuse.s3fs", {}, "can be corrupted"),
    ],
)
def test_storage_that_will_not_last_is_recognized(db, monkeypatch, disk, settings, warning):
    on_disk(monkeypatch, disk)
    monkeypatch.setattr(hosts, "gettempdir", lambda: "/elsewhere")
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    found = hosts.storage_warning(db)
    assert warning in found if warning else found is None


def test_no_study_opens_on_a_space_until_its_answers_would_last(db, monkeypatch, tmp_path):
    on_disk(monkeypatch, "overlay")
    study = make_study(db)
    monkeypatch.setenv("SPACE_ID", "you/space")
    for opening in (
        lambda: make_study(db, "second"),
        lambda: set_admitting(db, study.code, True),
        lambda: Person(db, study, "ann").do("look"),
        lambda: Person(db, study, "ann").do("consent"),
    ):
        with pytest.raises(UserError, match=r"wiped at each restart.*STYLESTUDIO_SNAPSHOTS"):
            opening()
    assert len(list_studies(db)) == 1
    monkeypatch.setenv("STYLESTUDIO_SNAPSHOTS", str(tmp_path))
    assert Person(db, make_study(db, "second"), "ann").complete().screen["screen"] == "complete"


@pytest.fixture
def bucket(monkeypatch, tmp_path):
    """The folder of a Space's bucket you/store, beside a public one that holds something else."""
    (folder := tmp_path / "bucket").mkdir()
    monkeypatch.setenv("SPACE_ID", "you/space")
    monkeypatch.setenv("STYLESTUDIO_SNAPSHOTS", str(folder))
    volumes = [
        Volume(type="bucket", source="you/pictures", mount_path="/pictures"),
        Volume(type="bucket", source="you/store", mount_path=str(folder.resolve())),
    ]
    monkeypatch.setattr(
        HfApi, "space_info", lambda *_, **__: SimpleNamespace(runtime=SimpleNamespace(volumes=volumes))
    )
    monkeypatch.setattr(HfApi, "bucket_info", lambda *_, **__: SimpleNamespace(private=False))
    return folder


def test_nothing_is_written_to_a_public_bucket(db, bucket):
    with pytest.raises(UserError, match="hf buckets settings you/store --private"), keeping_snapshots(db):
        pass
    assert snapshots_in(bucket) == []


def test_a_bucket_that_strangers_cannot_find_is_used(db, bucket, monkeypatch, caplog):
    def bucket_info(_, name, token):
        if name == "you/store" and token is False:
            response = httpx2.Response(401, request=httpx2.Request("GET", "https://example.org"))
            raise BucketNotFoundError("Not found", response=response)
        return SimpleNamespace(private=False)

    monkeypatch.setattr(HfApi, "bucket_info", bucket_info)
    with keeping_snapshots(db):
        assert len(snapshots_in(bucket)) == 1
    assert "Could not check" not in caplog.text


def test_a_hub_that_does_not_answer_costs_no_snapshot_and_is_logged(db, bucket, monkeypatch, caplog):
    def down(*_, **__):
        raise httpx2.ConnectError("No route")

    monkeypatch.setattr(HfApi, "space_info", down)
    with keeping_snapshots(db):
        assert len(snapshots_in(bucket)) == 1
    assert "Could not check" in caplog.text


def test_the_hosting_page_creates_the_bucket_as_private(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "hosting.md").read_text(encoding="utf-8")
    [command] = re.findall("hf buckets create .*", page)
    assert "--private" in command.split()
