"""The letters of a page, as PDFium reads them."""

import math
from collections.abc import Iterator
from ctypes import addressof, c_double
from dataclasses import dataclass
from typing import Any

import pypdfium2.raw as pdfium

Box = tuple[float, float, float, float]  # Left, bottom, right and top, in points.

_LINE_END_HYPHENS = {0x2: "-", 0xFFFE: "-"}  # PDFium's own codes for one.


@dataclass(slots=True)
class Letter:
    """`left`, `right` and `baseline` are measured along the letter's own direction of writing."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    angle: int
    is_spaced: bool  # From the letter before it.
    ink: Box  # On the page, whatever its direction.
    drawn_by: int  # The address of its text object.
    why_unseen: str | None = None


def letters_of(text_page: Any) -> Iterator[Letter]:
    """In the order in which the file draws them, which is nearly always that of reading."""
    x, y, matrix = c_double(), c_double(), pdfium.FS_MATRIX()
    typed_space, guessed_space, last_right = False, False, -math.inf
    for index in range(text_page.count_chars()):
        code = pdfium.FPDFText_GetUnicode(text_page, index)
        text = _LINE_END_HYPHENS.get(code) or chr(min(code, 0x10FFFF))
        drawn_by = pdfium.FPDFText_GetTextObject(text_page, index)
        if text.isspace() or not drawn_by:
            guessed_space = True
            typed_space = typed_space or not pdfium.FPDFText_IsGenerated(text_page, index)
            continue
        pdfium.FPDFText_GetCharOrigin(text_page, index, x, y)
        pdfium.FPDFText_GetMatrix(text_page, index, matrix)
        angle = math.atan2(matrix.b, matrix.a)
        cos, sin = math.cos(angle), math.sin(angle)
        ink, room = text_page.get_charbox(index), text_page.get_charbox(index, loose=True)
        size = abs(pdfium.FPDFText_GetFontSize(text_page, index)) * math.hypot(matrix.c, matrix.d)
        size = max(size, min(ink[2] - ink[0], ink[3] - ink[1]))  # A bitmap font may give its size as 1.
        left = x.value * cos + y.value * sin
        right = max(room[0] * cos, room[2] * cos) + max(room[1] * sin, room[3] * sin)
        is_spaced = typed_space or (guessed_space and abs(left - last_right) > 0.1 * size)
        baseline = y.value * cos - x.value * sin
        direction = round(math.degrees(angle) / 15) * 15 % 360
        yield Letter(
            text, left, right, baseline, size, direction, is_spaced, ink, addressof(drawn_by.contents)
        )
        typed_space, guessed_space, last_right = False, False, right
