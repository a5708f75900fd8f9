"""Joining lines. A hyphen at the end of one may belong to the word, or may only break it."""

import re
from collections.abc import Iterable

from stylestudio.text.english.dictionary import commonness, is_ordinary, is_spelt_right

# Without its hyphen each of these is another word, so it stays as it is printed.
_TWO_READINGS = re.compile(
    r"re-(?:sign|cover|creat|form|count|sent|sort|press|treat|dress|lay|laid|mark|strain)(?:e?[sd]?|ing|ion)"
    r"|un-ioni[sz]ed"
)
_OFTEN_HYPHENATED = re.compile(r"co-o.*|(?:re|pre|de)-e.*|\w-.*")
_COMMON = 3.3  # On the Zipf scale.


class Joiner:
    def __init__(self, lines: Iterable[str]) -> None:
        """`lines` are the whole document's, which may spell a broken word out elsewhere."""
        self._written = {word for line in lines for word in re.findall(r"\w+(?:-\w+)?", line.lower())}

    def joined(self, lines: Iterable[str]) -> str:
        parts: list[str] = []
        for line in lines:
            if parts:
                parts[-1] = self._ended(parts[-1], line)
            parts.append(line)
        return "".join(parts).replace("\xad", "-")

    def _ended(self, line: str, following: str) -> str:
        broken = re.search(r"(\w+)[-‐\xad]$", line[-60:])
        if not broken:
            return line if re.search(r"\w[—–/]$", line[-2:]) else f"{line} "
        head, tail = broken[1], re.split(r"\W", following, maxsplit=1)[0]
        if self._is_one_word(head, tail):
            return line[:-1]
        return f"{line} " if tail in ("and", "or") and following[len(tail) :][:1] == " " else line

    def _is_one_word(self, head: str, tail: str) -> bool:
        whole, hyphenated = (head + tail).lower(), f"{head}-{tail}".lower()
        if not (head.isalpha() and tail.isalpha()) or (tail[0].isupper() and not head.isupper()):
            return False
        if hyphenated in self._written or _TWO_READINGS.fullmatch(hyphenated):
            return False
        if whole in self._written:
            return True
        if not (_is_word(head) and _is_word(tail)):
            return _is_word(whole) or commonness(whole) > 0 or not (_is_word(tail) and len(tail) > 3)
        if _OFTEN_HYPHENATED.fullmatch(hyphenated):
            return False
        are_common = min(commonness(head), commonness(tail)) > _COMMON + 1 and len(head) > 3
        if head.istitle() and not is_ordinary(whole):
            return is_spelt_right(whole.title()) or commonness(whole) >= 2.5
        return is_ordinary(whole) and not (are_common and commonness(whole) < _COMMON)


def _is_word(word: str) -> bool:
    return is_ordinary(word) or is_spelt_right(word.title())
