"""Whose each file is, where a folder's file names say so: `Austen_Emma`, `Austen - Emma`, `Alice essay 2`."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

_KIND = re.compile(
    r"(?:(?:article|assignment|blog|chapter|comment|doc|document|draft|e?mail|essay|journal|letter|memo|message|note"
    r"|paper|part|poem|post|report|review|sample|text|tweet|writing)s?|diary|diaries|story|stories|speech)\d*",
    re.IGNORECASE,
)
# A number after one of these tells people apart, not their texts.
_ROLE = re.compile(
    r"author|candidate|colleague|employee|participant|person|source|speaker|student|subject|suspect|target|user|writer",
    re.IGNORECASE,
)
_PIECE = re.compile(r"[^\s_()\-]+")
_NUMBERED = re.compile(r"([^\W\d_]{3,})\d{1,2}")


class _Head(NamedTuple):
    """The part of a file's name that may name a person."""

    text: str
    ends_at: str  # "title", "number", or "" where nothing marks its end.


def authors_of(stems: Sequence[str]) -> dict[str, str]:
    """Each stem is its own author, unless most of the files share their author with another."""
    heads = {stem: _head(stem) for stem in stems}
    families: dict[str, list[str]] = {}
    for stem, head in heads.items():
        families.setdefault(head.text.partition("_")[0].casefold(), []).append(stem)
    authors: dict[str, str] = {}
    spellings: dict[str, str] = {}
    for family in families.values():
        common = _common_start([heads[stem].text for stem in family])
        is_marked = all(heads[stem].ends_at for stem in family)
        for stem in family:
            name = heads[stem].text if is_marked or _ROLE.fullmatch(common.rpartition("_")[2]) else common
            authors[stem] = spellings.setdefault(name.casefold(), name)
    files = Counter(authors.values())
    sharing = sum(count for count in files.values() if count > 1)
    # Alone, "Alice 1" and "Alice 2" could as well be two people, like "Ann_Lee" and "Ann_Roe".
    is_clear = len(files) > 1 or all(head.ends_at == "title" for head in heads.values())
    return authors if sharing > len(heads) / 2 and is_clear else {stem: stem for stem in stems}


def _head(stem: str) -> _Head:
    author, dash, _ = stem.partition(" - ")
    if dash and author.strip():
        return _Head(author.strip(), "title")
    pieces = list(_PIECE.finditer(stem))
    if not pieces or _KIND.fullmatch(pieces[0][0]):
        return _Head(stem, "")
    for last, piece in pairwise(pieces):
        if _KIND.fullmatch(piece[0]):
            return _Head(re.sub(r"['’]s$", "", stem[: last.end()]), "title")
        if piece[0].isdigit() and not _ROLE.fullmatch(last[0]):
            return _Head(stem[: last.end()], "number")
    if (numbered := _NUMBERED.fullmatch(stem)) and not _ROLE.fullmatch(numbered[1]):
        return _Head(numbered[1], "number")
    return _Head(stem, "")


def _common_start(names: Sequence[str]) -> str:
    """The pieces between underscores that all begin with. Of a single name, that is the first."""
    first, *others = (name.split("_") for name in names)
    length = 1
    while others and length < len(first) and all(own[: length + 1] == first[: length + 1] for own in others):
        length += 1
    return "_".join(first[:length]) or names[0]
