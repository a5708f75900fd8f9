"""Lining a rewrite up with its original, word by word."""

import re
from difflib import SequenceMatcher

# A word carries the space before it, since lone matching spaces would shred the diff.
_TOKEN = re.compile(r"\s*(?:\w+(?:['’]\w+)*|\S)|\s+")


def aligned_pieces(before: str, after: str) -> list[tuple[str, str]]:
    """Pairs of pieces, equal where nothing changed. Each side joins back into its text."""
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    matcher = SequenceMatcher(None, [*map(str.strip, old)], [*map(str.strip, new)], autojunk=False)
    pieces: list[tuple[str, str]] = []
    for action, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        removed, added = old[old_start:old_end], new[new_start:new_end]
        if action == "equal":
            for first, second in zip(removed, added, strict=True):
                word = first.strip()
                pieces += [(first.removesuffix(word), second.removesuffix(word)), (word, word)]
        else:
            first, second = "".join(removed), "".join(added)
            gap = first.removesuffix(first.lstrip())
            space = gap if second.startswith(gap) else ""
            pieces += [(space, space), (first.removeprefix(space), second.removeprefix(space))]
    return _merged(pieces)


def _merged(pieces: list[tuple[str, str]]) -> list[tuple[str, str]]:
    merged: list[tuple[str, str]] = []
    for old, new in pieces:
        if merged and (old or new) and (old == new) == (merged[-1][0] == merged[-1][1]):
            merged[-1] = merged[-1][0] + old, merged[-1][1] + new
        elif old or new:
            merged.append((old, new))
    return merged
