"""Which letters of a page can be seen.

The page is drawn with its text and without. A letter that changes nothing is unseen, whatever the cause:
a box or a picture over it, its colour, a clipping path or a hidden layer.
"""

import math
from collections.abc import Collection, Sequence
from ctypes import addressof
from itertools import groupby
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium

from stylestudio.io.formats.pdf.letters import Box, Letter
from stylestudio.io.formats.unseen import BLACKED_OUT, LEAST_CONTRAST, LEAST_POINTS, why_covered

_PIXELS_A_POINT = 2
_MOST_PIXELS = 12_000_000
_NARROW = 3  # In pixels.


class Drawing:
    def __init__(self, page: Any) -> None:
        page.set_rotation(0)
        self._page = page
        self._left, self.bottom, right, self.top = page.get_bbox()
        area = max((right - self._left) * (self.top - self.bottom), 1)
        self._scale = min(_PIXELS_A_POINT, math.sqrt(_MOST_PIXELS / area))
        objects = list(page.get_objects())
        self._has_pictures = any(each.type == pdfium.FPDF_PAGEOBJ_IMAGE for each in objects)
        self._texts = {
            addressof(each.raw.contents): each.raw
            for each in objects
            if each.type == pdfium.FPDF_PAGEOBJ_TEXT
        }
        self._paper = self._drawn_with(())

    def mark_unseen(self, letters: Sequence[Letter]) -> None:
        # Text that other text lies over is drawn apart, or it would take the credit for the other's ink.
        under = self._overwritten(letters)
        for layer in filter(None, (under, self._texts.keys() - under)):
            change = _difference(self._drawn_with(layer), self._paper)
            for letter in letters:
                if letter.drawn_by in layer and not self._shows(letter, change):
                    letter.why_unseen = self._cover(letter)
        unseen = [letter for letter in letters if letter.why_unseen]
        if self._has_pictures and 2 * len(unseen) > len(letters):
            self._accept_recognised(unseen)
        self._mark_struck(letters)
        self._mark_redactions(letters)

    def is_ruled_between(self, before: Letter, after: Letter) -> bool:
        """Whether an upright line parts them, as it does two cells."""
        if before.angle:
            return False
        gap = self._paper[
            self._pixels((before.right, after.baseline, after.left, after.baseline + after.size / 2))
        ]
        return bool(gap.size) and bool((_difference(gap, gap[:, :1]) >= LEAST_CONTRAST).all(axis=0).any())

    def _drawn_with(self, shown: Collection[int]) -> np.ndarray:
        for address, text in self._texts.items():
            pdfium.FPDFPageObj_SetIsActive(text, address in shown)
        bitmap = self._page.render(scale=self._scale, rev_byteorder=True, may_draw_forms=False)
        return np.array(bitmap.to_numpy()[..., :3])

    def _pixels(self, box: Box) -> tuple[slice, slice]:
        left, right = (max(round((x - self._left) * self._scale), 0) for x in (box[0], box[2]))
        bottom, top = (max(round((self.top - y) * self._scale), 0) for y in (box[1], box[3]))
        is_off_page = box[2] < self._left or box[1] > self.top
        return slice(top, top if is_off_page else max(bottom, top + 1)), slice(left, max(right, left + 1))

    def _overwritten(self, letters: Sequence[Letter]) -> set[int]:
        owners = np.zeros(self._paper.shape[:2], np.int64)
        under = set()
        for letter in letters:
            own = owners[self._pixels(letter.ink)]
            if own.size and (middle := int(own[len(own) // 2, own.shape[1] // 2])) not in (
                0,
                letter.drawn_by,
            ):
                under.add(middle)
            own[:] = letter.drawn_by
        return under

    def _shows(self, letter: Letter, change: np.ndarray) -> bool:
        rows, columns = map(_widened, self._pixels(letter.ink))
        own = change[rows, columns]
        if letter.size < LEAST_POINTS or not own.size:
            return False
        if not letter.text.isalnum():  # A full stop is too small to reach its full colour.
            return bool(own.max() >= LEAST_CONTRAST * 0.75)
        # The tail of a "g" may stick out under a bar, and the edge of a letter beside it.
        inked = own > own.max() // 5
        middle = inked[len(own) // 3 : len(own) - len(own) // 3]
        is_wide_enough = own.shape[1] <= _NARROW + 2 or inked.any(axis=0).mean() >= 0.3
        return bool(own.max() >= LEAST_CONTRAST and middle.any() and is_wide_enough)

    def _cover(self, letter: Letter) -> str:
        own = self._paper[self._pixels(letter.ink)]
        if not own.size or letter.size < LEAST_POINTS:
            return "hidden"
        red, green, blue = own[len(own) // 2, own.shape[1] // 2].tolist()
        return why_covered((red, green, blue))

    def _accept_recognised(self, unseen: Sequence[Letter]) -> None:
        """A scan's recognised text is invisible. A word of it counts as seen if the picture has print there."""
        words: list[list[Letter]] = []
        for letter in unseen:
            if not words or letter.is_spaced or letter.baseline != words[-1][-1].baseline:
                words.append([])
            words[-1].append(letter)
        for word in words:
            left, bottom = min(each.ink[0] for each in word), min(each.ink[1] for each in word)
            right, top = max(each.ink[2] for each in word), max(each.ink[3] for each in word)
            own = self._paper[self._pixels((left, bottom, right, max(top, bottom + word[0].size / 2)))]
            if not own.size or word[0].size < LEAST_POINTS:
                continue
            shade = own.min(axis=2)
            is_barred = (shade < 64).mean() > 0.85
            is_printed = int(shade.max()) - int(shade.min()) >= LEAST_CONTRAST
            for letter in word:
                letter.why_unseen = BLACKED_OUT if is_barred else None if is_printed else "hidden"

    def _mark_struck(self, letters: Sequence[Letter]) -> None:
        """A line through words ends with them. That of a chart or a table runs on."""
        level = (letter for letter in letters if not letter.angle and not letter.why_unseen)
        for (_, is_crossed), group in groupby(
            level, key=lambda each: (round(each.baseline), self._is_crossed(each, each.left, each.right))
        ):
            run = list(group)
            first, last = run[0], run[-1]
            runs_on = is_crossed and (
                self._is_crossed(first, first.left - 2 * first.size, first.left)
                or self._is_crossed(last, last.right, last.right + 2 * last.size)
            )
            if is_crossed and not runs_on:
                for letter in run:
                    letter.why_unseen = "struck-out"

    def _is_crossed(self, letter: Letter, left: float, right: float) -> bool:
        bottom, top = letter.baseline + 0.1 * letter.size, letter.baseline + 0.6 * letter.size
        band = self._paper[self._pixels((left, bottom, right, top))]
        if len(band) < 3 or not band.size or band.min() == band.max():
            return False
        differs = _difference(band, band[:1, :1]) >= LEAST_CONTRAST
        lines = differs.all(axis=1)
        return bool(
            lines.any() and not differs[0].any() and not differs[-1].any() and right - left > letter.size / 8
        )

    def _mark_redactions(self, letters: Sequence[Letter]) -> None:
        """Those that were marked and never applied show only as a frame."""
        for index in range(pdfium.FPDFPage_GetAnnotCount(self._page)):
            note, frame = pdfium.FPDFPage_GetAnnot(self._page, index), pdfium.FS_RECTF()
            if pdfium.FPDFAnnot_GetSubtype(note) == pdfium.FPDF_ANNOT_REDACT:
                pdfium.FPDFAnnot_GetRect(note, frame)
                for letter in letters:
                    x, y = (letter.ink[0] + letter.ink[2]) / 2, (letter.ink[1] + letter.ink[3]) / 2
                    if frame.left <= x <= frame.right and frame.bottom <= y <= frame.top:
                        letter.why_unseen = BLACKED_OUT
            pdfium.FPDFPage_CloseAnnot(note)


def _widened(pixels: slice) -> slice:
    """A thin stroke may be drawn a pixel to one side."""
    is_narrow = 0 < pixels.stop - pixels.start < _NARROW
    return slice(max(pixels.start - 1, 0), pixels.stop + 1) if is_narrow else pixels


def _difference(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """For each pixel, in the colour that differs most."""
    apart = np.maximum(one, other) - np.minimum(one, other)
    return np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2])
