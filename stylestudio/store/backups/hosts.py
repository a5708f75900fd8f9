"""Whether the place where the store is kept lasts, and whether it is private."""

import logging
from pathlib import Path
from tempfile import gettempdir

import psutil

from stylestudio.core.errors import UserError
from stylestudio.core.settings import settings
from stylestudio.store.database import Database

logger = logging.getLogger(__name__)

_PASSING = ("overlay", "tmpfs", "ramfs")  # A container's own layer, and memory.
_SHARED = ("fuse", "nfs", "cifs", "9p")
_HUB_SECONDS = 10


def storage_warning(db: Database) -> str | None:
    """What a restart would cost, where that can be seen from here."""
    if (file := _store_file(db)) is None:
        return None
    disk = _disk_of(file)
    if disk.startswith(_SHARED):
        return (
            "The store is in a mounted bucket or on a network disk, where SQLite can be corrupted. Keep "
            "STYLESTUDIO_HOME on the local disk, and point STYLESTUDIO_SNAPSHOTS at the bucket."
        )
    if not (settings().space_id or disk in _PASSING or file.is_relative_to(Path(gettempdir()).resolve())):
        return None
    if settings().snapshots:
        return f"This disk may be wiped. A crash would lose up to {settings().snapshot_minutes:g} minutes of judgments."
    return (
        "This disk may be wiped at a restart, and every judgment with it. Do not pay anyone until the store is on a "
        "volume or in PostgreSQL, or STYLESTUDIO_SNAPSHOTS names a folder that lasts."
    )


def require_lasting_store(db: Database) -> None:
    """A Space's own disk is certain to be wiped. Of other disks, that can only be suspected."""
    chosen = settings()
    if not chosen.space_id or chosen.snapshots or (file := _store_file(db)) is None:
        return
    if not _disk_of(file).startswith(_SHARED):
        raise UserError(
            "No study can be open here, because this Space's disk is wiped at each restart, and the answers with it. "
            "Its owner must mount a private bucket, and name that folder in STYLESTUDIO_SNAPSHOTS."
        )


def require_private_buckets(db: Database) -> None:
    """On a Space, asks the Hub about the buckets that the store or its snapshots are in."""
    chosen, file = settings(), _store_file(db)
    if not chosen.space_id:
        return
    places = [chosen.snapshots.resolve()] if chosen.snapshots else []
    if file and _disk_of(file).startswith(_SHARED):
        places.append(file)
    if places and (bucket := _public_bucket(chosen.space_id, places)):
        raise UserError(
            f"The bucket {bucket} is public, so anyone could read the store, with its participants' IDs. "
            f"Run `hf buckets settings {bucket} --private`, and restart the Space."
        )


def _public_bucket(space_id: str, places: list[Path]) -> str | None:
    import httpx2
    from huggingface_hub import HfApi

    hub = HfApi()
    try:
        runtime = hub.space_info(space_id, expand=["runtime"], timeout=_HUB_SECONDS).runtime
        volumes = runtime.volumes if runtime else None
        buckets = [
            volume.source
            for volume in volumes or []
            if volume.type == "bucket" and any(place.is_relative_to(volume.mount_path) for place in places)
        ]
        if buckets:
            return next((bucket for bucket in buckets if _is_public(bucket)), None)
        reason = "The Hub lists no bucket there."
    except (OSError, httpx2.HTTPError) as error:
        reason = str(error)
    logger.warning("Could not check that %s is in a private bucket. %s", places[0], reason)
    return None


def _is_public(bucket: str) -> bool:
    from huggingface_hub import HfApi
    from huggingface_hub.errors import HfHubHTTPError

    try:
        return not HfApi().bucket_info(bucket, token=False).private
    except HfHubHTTPError as error:
        if error.response.status_code in (401, 403, 404):  # What a stranger is told of a private one.
            return False
        raise


def _store_file(db: Database) -> Path | None:
    return Path(db.engine.url.database or "").resolve() if db.engine.dialect.name == "sqlite" else None


def _disk_of(file: Path) -> str:
    mounts = [each for each in psutil.disk_partitions(all=True) if file.is_relative_to(each.mountpoint)]
    return max(reversed(mounts), key=lambda each: len(each.mountpoint)).fstype if mounts else ""
