"""Cells that hold several labels. Two of them agree when they hold the same labels, in any order."""

import re
from collections import defaultdict
from collections.abc import Collection

from stylestudio.core.errors import UserError

_LISTING = (";", "|", ",")  # A cell is split at the first of these marks that it holds.
_DOUBTFUL = ("/", "&", "+", " and ", " ")  # These also occur inside single labels.
_WRAPPING = " '\"[](){}"

SETS_NOTE = (
    "Some cells hold several labels. Two ratings agree only if they hold the same ones, in any order. "
    "If each cell is one label, add --separator ''."
)


def merged_spellings(labels: Collection[str], separator: str | None) -> tuple[dict[str, str], bool]:
    """The one spelling that stands for each label, and whether any cell is known to hold several.

    Without a `separator`, it is worked out, and a file is refused where the order in a cell might matter.
    """
    if separator == "":
        return {label: label for label in labels}, False
    alike: dict[frozenset[str], list[str]] = defaultdict(list)
    for label in sorted(labels):
        alike[_members(label, [separator.casefold()] if separator else _LISTING)].append(label)
    if separator is None:
        _refuse_doubts(alike)
    alone = {member for members in alike if len(members) == 1 for member in members}
    several = any(
        len(members) > 1
        and (separator or len(spellings) > 1 or (members & alone and not _are_numbers(members)))
        for members, spellings in alike.items()
    )
    return {label: spellings[0] for spellings in alike.values() for label in spellings}, several


def _members(label: str, separators: Collection[str]) -> frozenset[str]:
    separator = next((mark for mark in separators if mark in label), None)
    if separator is None:
        is_list = label.startswith("[") and label.endswith("]")
        return frozenset([label.strip(_WRAPPING) if is_list else label])
    parts = list(filter(None, (part.strip(_WRAPPING) for part in label.split(separator))))
    # What repeats a part, as the decimal "2,2" does, is no set.
    return frozenset(parts if 0 < len(parts) == len(set(parts)) else [label])


def _are_numbers(members: Collection[str]) -> bool:
    return all(re.fullmatch(r"[-+]?\d+", member) for member in members)


def _refuse_doubts(alike: dict[frozenset[str], list[str]]) -> None:
    for members, spellings in alike.items():
        # "1,2" and "2,1" may be decimals, and cells that all hold the same labels may be rankings.
        if len(spellings) > 1 and (_are_numbers(members) or len(alike) == 1):
            raise _doubt(spellings, _LISTING)
    loosely: dict[frozenset[str], list[str]] = defaultdict(list)
    for first, *_ in alike.values():
        loosely[_members(first, _DOUBTFUL)].append(first)
    for members, spellings in loosely.items():
        if len(members) > 1 and len(spellings) > 1:
            # "A beats B" and "B beats A" are two labels: none of their words is a label by itself.
            is_phrase = not any(mark in spellings[0] for mark in _DOUBTFUL[:-1])
            if not is_phrase or any(frozenset([member]) in alike for member in members):
                raise _doubt(spellings, _DOUBTFUL)


def _doubt(spellings: list[str], separators: Collection[str]) -> UserError:
    mark = next((mark for mark in separators if mark in "".join(spellings[:2])), ",")
    return UserError(
        f"The cells '{spellings[0]}' and '{spellings[1]}' may each hold several labels. If they do, and their order "
        f"means nothing, add --separator '{mark}'. If they are two different labels, add --separator ''."
    )
