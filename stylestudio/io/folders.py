"""The readable files of a folder or a zip."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from stylestudio.core.errors import UserError
from stylestudio.io import files
from stylestudio.io.files import FORMATS, SAVE_AS, File, load, stem_of, suffix_of, unpacked
from stylestudio.io.limits import most_unpacked, too_large

_ABOUT_THE_DATA = {"readme", "license", "licence"}


@dataclass(frozen=True)
class Member:
    folders: tuple[str, ...]
    file: File


def folder_members(root: Path) -> list[Member]:
    """In natural order. A zip inside counts as a folder."""
    members = []
    grown = 0  # By unpacking. A large folder is the user's own choice.
    for folder, subfolders, names in os.walk(root, onerror=_unreadable):
        subfolders[:] = [name for name in subfolders if not _is_hidden(name)]
        folders = tuple(files.storable(part) for part in Path(folder).relative_to(root).parts)
        for name in filter(_holds_writing, names):
            members.append(Member(folders, load(Path(folder, name), "/".join((*folders, name)))))
            grown += len(members[-1].file.data) - Path(folder, name).stat().st_size
            if grown > most_unpacked():
                raise too_large(members[-1].file.name)
    return _arranged(root.name, members)


def zip_members(file: File) -> list[Member]:
    return _arranged(file.name, _entries(file))


def _arranged(name: str, outer: list[Member]) -> list[Member]:
    members: list[Member] = []
    unpacked_bytes = 0
    for member in outer:
        if not _is_zip(member.file):
            members.append(member)
            continue
        for inner in _entries(member.file):
            unpacked_bytes += len(inner.file.data)
            if unpacked_bytes > most_unpacked():
                raise too_large(name)
            if _is_zip(inner.file):
                raise UserError(f"{inner.file.name} is a zip inside a zip inside {name}. Unpack it first.")
            members.append(Member((*member.folders, stem_of(member.file.name), *inner.folders), inner.file))
    # Zipping a folder wraps everything in it once more.
    while _one_top_folder(members) and (
        any(len(member.folders) > 1 for member in members) or members[0].folders[0] == stem_of(name)
    ):
        members = [Member(member.folders[1:], member.file) for member in members]
    return sorted(
        members, key=lambda member: [_natural(part) for part in (*member.folders, member.file.name)]
    )


def _is_zip(file: File) -> bool:
    return file.data.startswith(b"PK") and file.format == "zip"


def _one_top_folder(members: list[Member]) -> bool:
    return len({member.folders[:1] for member in members}) == 1 and bool(members[0].folders)


def _entries(file: File) -> list[Member]:
    members = []
    unpacked_bytes = 0
    for parts, data in _wanted_entries(file):
        members.append(Member(tuple(parts[:-1]), unpacked("/".join((file.name, *parts)), data)))
        unpacked_bytes += len(members[-1].file.data)
        if unpacked_bytes > most_unpacked():
            raise too_large(file.name)
    return members


def _wanted_entries(file: File) -> Iterator[tuple[list[str], bytes]]:
    with file.open_zip() as archive:
        for entry in archive.infolist():
            parts = [part for part in re.split(r"[/\\]", entry.filename) if part != "."]
            if not parts or not _holds_writing(parts[-1]) or any(map(_is_hidden, parts)):
                continue
            try:
                with archive.open(entry) as stream:
                    data = stream.read(entry.file_size)
            except Exception as error:  # Each compression method has its own errors.
                raise UserError(
                    f"Cannot unpack {entry.filename} from {file.name}: it is damaged or needs a password."
                ) from error
            yield parts, data


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__MACOSX"


def _holds_writing(name: str) -> bool:
    """An .rtf counts, so that it is refused aloud and not left out in silence."""
    if not name or _is_hidden(name) or stem_of(name).lower() in _ABOUT_THE_DATA:
        return False
    return suffix_of(name) in ("", *FORMATS, *SAVE_AS) or bool(
        re.fullmatch(r"(?:tweets?|note-tweet)(?:-part\d+)?\.js", name)
    )


def _natural(name: str) -> tuple[list[str | int], str]:
    """Puts post2 before post10."""
    pieces = re.split(r"(\d{1,18})", stem_of(name).casefold())
    return [int(piece) if position % 2 else piece for position, piece in enumerate(pieces)], name


def _unreadable(error: OSError) -> None:
    raise UserError(f"Cannot read {error.filename}: {error.strerror}.") from error
