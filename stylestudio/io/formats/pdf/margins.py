"""Running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stylestudio.io.formats.pdf.lines import Line
from stylestudio.io.formats.unseen import LeftOut

_PAGE_NUMBER = re.compile(r"(?i)[-–—\[( ]*(?:page |p\. ?)?(\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[-–—\]) ]*")
_HEADING = re.compile(r"(?i)(?:chapter|part|section|question|step|day|week|exhibit|table|figure) \d+$|\d+\.")
_MARGIN = 0.13  # Of the page's height.
_WIDEST_MARGIN = 0.2
_MOST_LINES = 4  # In one header or footer.
_SET_APART = 1.7  # From the body, in font sizes.


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    angle: int  # Of most of its text.
    bottom: float
    top: float


def bodies(pages: Sequence[Page], left_out: LeftOut) -> Iterator[list[Line]]:
    """Each page's lines, without those that run from page to page."""
    edges = [list(_edges(page)) for page in pages]
    counts = Counter(
        key
        for number, own in enumerate(edges, 1)
        for key in {key for edge in own for line in edge for key in _keys(line, number)}
    )
    for number, (page, own) in enumerate(zip(pages, edges, strict=True), 1):
        running: set[Line] = set()
        for edge in own:
            repeated = [line for line in edge if any(counts[key] > 1 for key in _keys(line, number))]
            numbered = [line for line in edge if _is_own_number(line, page, number)]
            # A chapter's title changes, but shares its level with the page number.
            if all(any(map(line.is_level_with, repeated + numbered)) for line in edge):
                running.update(edge)
        for line in page.lines:
            if line in running and not _PAGE_NUMBER.fullmatch(line.text):
                left_out.replace(line.text, "header and footer")
        yield [line for line in page.lines if line not in running]


def _edges(page: Page) -> Iterator[list[Line]]:
    """The lines at the top or the bottom that a gap parts from the rest, and each line that is set at an angle."""
    yield from ([line] for line in page.lines if line.angle != page.angle)
    levels: list[list[Line]] = []
    for line in sorted(page.lines, key=lambda line: line.baseline):
        if line.angle == page.angle and levels and line.is_level_with(levels[-1][0]):
            levels[-1].append(line)
        elif line.angle == page.angle:
            levels.append([line])
    for inwards in (levels, levels[::-1]):
        for count in range(1, min(len(inwards), _MOST_LINES + 1)):
            last, following = inwards[count - 1], inwards[count]
            if not _is_in_margin(last[0], page, _WIDEST_MARGIN):
                break
            gap = abs(last[0].baseline - following[0].baseline)
            beyond = (
                abs(following[0].baseline - inwards[count + 1][0].baseline) if count + 1 < len(inwards) else 0
            )
            is_table_row = len(last) > 1 and len(following) > 1 and gap < 1.2 * max(beyond, 2 * last[0].size)
            if gap >= _SET_APART * last[0].size and not is_table_row:
                yield [line for level in inwards[:count] for line in level]


def _keys(line: Line, page_number: int) -> Iterator[tuple[str, int]]:
    """Two pages share one of these if they have the line at one height, alike but for the page's number."""
    texts = [line.text]
    numbers = [] if _HEADING.match(line.text) else list(re.finditer(r"\d{1,6}", line.text))
    for number in numbers[-8:]:
        texts.append(
            f"{line.text[: number.start()]}\0{int(number[0]) - page_number}\0{line.text[number.end() :]}"
        )
    for text in texts:
        yield text, int(line.baseline // 4)
        yield text, int(line.baseline // 4) + 1


def _is_own_number(line: Line, page: Page, number: int) -> bool:
    """For a page number, or a header with one, that no other page repeats."""
    bare = _PAGE_NUMBER.fullmatch(line.text)
    is_number = bare and (bare[1] == str(number) or re.search("(?i)[pivx]", line.text))
    is_named = re.search(rf"(?i)\bpage {number}(?: of \d+\b|$)", line.text)
    return bool(is_number or is_named) and _is_in_margin(line, page, _MARGIN)


def _is_in_margin(line: Line, page: Page, share: float) -> bool:
    margin = share * (page.top - page.bottom)
    return bool(page.angle) or not page.bottom + margin < line.baseline < page.top - margin
