"""Lining a rewrite up with its original, word by word."""

import re
from difflib import SequenceMatcher

from stylestudio.text.editing import Change
from stylestudio.text.english.function_words import is_function_word, plain

# A word carries the space before it, since lone matching spaces would shred the diff.
_TOKEN = re.compile(r"\s*(?:\w+(?:['’]\w+)*|\S)|\s+")
_STEM_LETTERS = 4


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


def separate_changes(before: str, after: str) -> list[Change]:
    """The rewrite as changes of a phrase or a clause, each of which may be made without the others.

    Changes that are one word apart, or that move a word between them, are one. Case alone is no change.
    """
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    keys = [[plain(token.strip()) for token in side] for side in (old, new)]
    hunks: list[tuple[int, ...]] = []
    for action, *places in SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_opcodes():
        if action != "equal":
            hunks.append(tuple(places))
            while (first := _first_tied(hunks, *keys)) is not None:
                hunks[first:] = [(hunks[first][0], hunks[-1][1], hunks[first][2], hunks[-1][3])]
    changes = []
    for start, end, new_start, new_end in hunks:
        opens = not start or any(
            key in ".!?" for key in (*keys[0][start - 1 : end], *keys[1][new_start:new_end])
        )
        if opens and end < len(old) and new_end < len(new) and old[end] != new[new_end]:
            end, new_end = end + 1, new_end + 1  # The next word gains or loses its capital.
        place, removed = len("".join(old[:start])), "".join(old[start:end])
        added = "".join(new[new_start:new_end])
        gap = int(removed[:1] == added[:1] == " ")
        changes.append(Change(place + gap, place + len(removed), added[gap:]))
    return changes


def _first_tied(hunks: list[tuple[int, ...]], old: list[str], new: list[str]) -> int | None:
    """The earliest hunk that the last one cannot do without."""

    def stems(keys: list[str]) -> set[str]:
        return {key[:_STEM_LETTERS] for key in keys if key[:1].isalnum() and not is_function_word(key)}

    last = hunks[-1]
    for number, (start, end, new_start, new_end) in enumerate(hunks[:-1]):
        moved_on = stems(old[start:end]) & stems(new[last[2] : last[3]])
        moved_back = stems(new[new_start:new_end]) & stems(old[last[0] : last[1]])
        if moved_on or moved_back or last[0] - end <= 1:
            return number
    return None


def _merged(pieces: list[tuple[str, str]]) -> list[tuple[str, str]]:
    merged: list[tuple[str, str]] = []
    for old, new in pieces:
        if merged and (old or new) and (old == new) == (merged[-1][0] == merged[-1][1]):
            merged[-1] = merged[-1][0] + old, merged[-1][1] + new
        elif old or new:
            merged.append((old, new))
    return merged
