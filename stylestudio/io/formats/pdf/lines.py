"""From a page's letters to its lines. A wide gap or a rule ends a line, so each cell has its own."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import median_low

from stylestudio.io.formats.pdf.letters import Letter
from stylestudio.io.formats.raised import moved
from stylestudio.io.formats.unseen import BLACKED_OUT, LeftOut

LIST_LABEL = re.compile(r"[•◦▪·●○■*–\uf0a7\uf0b7-]|\(?(?:\d\d?|[a-z]|[ivx]{2,4})[.)]")

_WIDE_GAP = 0.9  # In font sizes, as are the other distances.


@dataclass(frozen=True)
class Line:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    angle: int

    def is_level_with(self, other: "Line") -> bool:
        return self.angle == other.angle and abs(self.baseline - other.baseline) < 0.3 * self.size

    def is_above(self, other: "Line", *, within: float) -> bool:
        overlaps = self.angle == other.angle and self.left < other.right and other.left < self.right
        return overlaps and 0.5 * self.size < self.baseline - other.baseline <= within * self.size


def lines_of(
    letters: Sequence[Letter], is_ruled_between: Callable[[Letter, Letter], bool], left_out: LeftOut
) -> Iterator[Line]:
    runs: list[list[Letter]] = []
    for letter in letters:
        if runs and _goes_on(runs[-1], letter, is_ruled_between):
            runs[-1].append(letter)
        else:
            runs.append([letter])
    for run in runs:
        shown = [letter for letter in run if letter.why_unseen in (None, BLACKED_OUT)] or run
        size = median_low(sorted(letter.size for letter in shown)[len(shown) // 2 :])
        baseline = median_low(letter.baseline for letter in shown if letter.size == size)
        if text := _text(run, size, baseline, left_out):
            left, right = min(each.left for each in shown), max(each.right for each in shown)
            yield Line(text, left, right, baseline, size, run[0].angle)


def _goes_on(
    run: Sequence[Letter], letter: Letter, is_ruled_between: Callable[[Letter, Letter], bool]
) -> bool:
    last = run[-1]
    size = max(last.size, letter.size)
    if letter.angle != last.angle or abs(letter.baseline - last.baseline) > 0.7 * size:
        return False
    gap = max(letter.left - last.right, last.left - letter.right) / size
    if gap > _WIDE_GAP:
        return len(run) < 7 and gap < 4 and bool(LIST_LABEL.fullmatch("".join(each.text for each in run)))
    return gap < 0.2 or bool(last.why_unseen or letter.why_unseen) or not is_ruled_between(last, letter)


def _text(run: Sequence[Letter], size: float, baseline: float, left_out: LeftOut) -> str:
    def place(letter: Letter) -> str | None:
        shift, least = (letter.baseline - baseline) / size, 0.1 if letter.size < 0.9 * size else 0.25
        if letter.why_unseen or abs(shift) < least:
            return None
        return "superscript" if shift > 0 else "subscript"

    text = ""
    for (why, where), group in groupby(run, key=lambda letter: (letter.why_unseen, place(letter))):
        own = "".join(f" {letter.text}" if letter.is_spaced else letter.text for letter in group)
        own = own.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # PDFium may give halves.
        own = re.sub("[ﬀ-ﬆ]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), own)
        if not why:
            text += moved(own, where)
        else:
            text += left_out.replace(own, why) or (" " if own.startswith(" ") else "")
    return (
        re.sub(r" (?=[.,;](?: |$))", "", " ".join(text.split()))
        if any(each.why_unseen for each in run)
        else text.strip()
    )
