"""From pages of lines to paragraphs and tables."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from stylestudio.io.formats.markdown_table import markdown_table
from stylestudio.io.formats.pdf.hyphens import Joiner
from stylestudio.io.formats.pdf.lines import LIST_LABEL, Line
from stylestudio.io.formats.pdf.tables import lines_and_tables
from stylestudio.text.english.function_words import is_function_word

_WIDEST_SPACING = 2.5  # Of double-spaced lines, in font sizes.
_SHORTEST_FULL_LINE = 25  # In characters.
_ENDED = re.compile(r"[.!?:][\"”’')\]⁰¹²³⁴-⁹]*$")
_FOOTNOTES = 6  # How many may stand between the halves of a paragraph.

_Paragraph = list[Line]


def text_of(pages: Sequence[Sequence[Line]]) -> str:
    joiner = Joiner(line.text for page in pages for line in page)
    blocks: list[_Paragraph | str] = []
    for page in pages:
        spacing, opens_page = _usual_spacing(page), True
        for is_prose, parts in groupby(lines_and_tables(page), key=lambda part: isinstance(part, Line)):
            if not is_prose:
                for table in (part for part in parts if not isinstance(part, Line)):
                    rows = [[joiner.joined(line.text for line in cell) for cell in row] for row in table]
                    blocks.append(markdown_table(rows))
                continue
            for paragraph in _paragraphs([part for part in parts if isinstance(part, Line)], spacing):
                if (first_half := _first_half(blocks, paragraph, opens_page)) is not None:
                    first_half += paragraph
                else:
                    blocks.append(paragraph)
                opens_page = False
    return "\n\n".join(block if isinstance(block, str) else _unwrapped(block, joiner) for block in blocks)


def _usual_spacing(lines: Sequence[Line]) -> float:
    """Between the lines of one sentence."""
    spacings = sorted(
        (upper.baseline - lower.baseline) / upper.size
        for upper, lower in pairwise(lines)
        if upper.is_above(lower, within=_WIDEST_SPACING)
        and lower.text[0].islower()
        and not _ENDED.search(upper.text)
    )
    return spacings[len(spacings) // 2] if spacings else 1.3


def _paragraphs(lines: Sequence[Line], spacing: float) -> Iterator[_Paragraph]:
    paragraph = [lines[0]]
    for upper, line in pairwise(lines):
        is_indented = 0.8 < (line.left - upper.left) / line.size < 5 and _ENDED.search(upper.text)
        is_near = upper.is_above(line, within=max(1.2 * spacing, 1.35))
        if not is_near or is_indented or not _are_alike(upper, line):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    yield paragraph


def _are_alike(one: Line, other: Line) -> bool:
    return one.angle == other.angle and abs(one.size - other.size) < 0.12 * one.size


def _first_half(
    blocks: Sequence[_Paragraph | str], paragraph: _Paragraph, opens_page: bool
) -> _Paragraph | None:
    """The paragraph whose sentence this one goes on with, after the end of a page or a column."""
    first = paragraph[0]
    for block in reversed(blocks[-_FOOTNOTES:]):
        if isinstance(block, str) or (block[-1].angle == first.angle and block[-1].size > 1.14 * first.size):
            return None
        if _are_alike(last := block[-1], first):
            has_turned = opens_page or first.baseline > last.baseline
            is_cut = has_turned and _is_mid_sentence(block)
            goes_on = _opens_lower(first) and (has_turned or block is blocks[-1])
            return block if not _ENDED.search(last.text) and (goes_on or is_cut) else None
    return None


def _is_mid_sentence(paragraph: _Paragraph) -> bool:
    """A heading lacks a full stop too, but has one line and ends in no word such as "the"."""
    last = paragraph[-1].text
    return _ends_open(last) or (len(paragraph) > 1 and len(last) >= _SHORTEST_FULL_LINE)


def _ends_open(text: str) -> bool:
    last = text.split()[-1]
    return last.islower() and is_function_word(last)


def _opens_lower(line: Line) -> bool:
    return line.text[0].islower() and not LIST_LABEL.fullmatch(line.text.split()[0])


def _unwrapped(paragraph: _Paragraph, joiner: Joiner) -> str:
    """A line that ends early, as those of an address or a list do, keeps its end."""
    width = max(line.right - line.left for line in paragraph)
    kept = [[paragraph[0].text]]
    for upper, line in pairwise(paragraph):
        word = line.text.split()[0]
        needed = (len(word) + 1) * (line.right - line.left) / len(line.text)
        is_full = upper.right - upper.left + needed > 0.85 * width and len(upper.text) >= _SHORTEST_FULL_LINE
        is_item = LIST_LABEL.fullmatch(word) and (not is_full or _ENDED.search(upper.text) or len(word) == 1)
        is_broken = re.search(r"\w[-‐\xad]$", upper.text[-2:])
        if is_broken or _opens_lower(line) or ((is_full or _ends_open(upper.text)) and not is_item):
            kept[-1].append(line.text)
        else:
            kept.append([line.text])
    return "\n".join(map(joiner.joined, kept))
