"""Finding the tables among a page's lines, by how the lines stand beside one another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from stylestudio.io.formats.pdf.lines import Line

Cell = list[Line]
Row = list[Cell]
Table = list[Row]

_CELL_SPACING = 1.5  # Between the lines of one cell, in font sizes.
_TALLEST_CELL = 12  # Text that starts farther up is the page's next column.


def lines_and_tables(lines: Sequence[Line]) -> Iterator[Line | Table]:
    groups: list[list[Row]] = []
    for row in _rows(_row_by_row(lines)):
        if groups and _share_columns(groups[-1][-1], row):
            groups[-1].append(row)
        else:
            groups.append([row])
    for group in groups:
        if len(group) > 1:
            yield _in_columns(group)
            continue
        own = [line for cell in group[0] for line in cell]
        if all(map(own[0].is_level_with, own)):
            yield replace(own[0], text=" ".join(line.text for line in own), right=own[-1].right)
        else:
            yield from own


def _row_by_row(lines: Sequence[Line]) -> list[Line]:
    """Some programs draw a table a column at a time. Each figure of such a column moves to the end of its row."""
    columns: list[list[Line]] = []
    for line in lines:
        if columns and columns[-1][-1].is_above(line, within=3):
            columns[-1].append(line)
        else:
            columns.append([line])
    rows: list[list[Line]] = []
    for column in columns:
        figures = sum(not re.search(r"[^\W\d]{4}", line.text) for line in column)
        earlier = rows[-len(column) :]
        if len(earlier) == len(column) > 2 and 2 * figures > len(column):
            pairs = list(zip(earlier, column, strict=True))
            if all(line.is_level_with(row[-1]) and line.left > row[-1].right for row, line in pairs):
                for row, line in pairs:
                    row.append(line)
                continue
        rows += [[line] for line in column]
    return [line for row in rows for line in row]


def _rows(lines: Sequence[Line]) -> list[Row]:
    """A line of prose is a row of one cell."""
    rows: list[Row] = []
    for line, following in zip_longest(lines, lines[1:]):
        row = rows[-1] if rows else []
        if len(row) > 1 and _goes_on_in_cell(row, line, following):
            row[-1].append(line)
        elif row and _is_beside(row, line):
            # What looked like lines of prose were the upper lines of the row's first cell.
            while len(row) == 1 and len(rows) > 1 and _is_upper_line(rows[-2], row[0], line):
                row[0].insert(0, rows.pop(-2)[0][0])
            row.append([line])
        else:
            rows.append([[line]])
    return rows


def _goes_on_in_cell(row: Row, line: Line, following: Line | None) -> bool:
    opens_row = following and following.is_level_with(line) and following.left < _right(row[-1])
    return row[-1][-1].is_above(line, within=_CELL_SPACING) and line.left > _right(row[-2]) and not opens_row


def _is_beside(row: Row, line: Line) -> bool:
    rise = (line.baseline - min(cell[-1].baseline for cell in row[-3:])) / line.size
    return line.angle == row[0][0].angle and line.left > _right(row[-1]) and -0.3 < rise < _TALLEST_CELL


def _is_upper_line(above: Row, cell: Cell, beside: Line) -> bool:
    line = above[0][0]
    if len(above) > 1 or line.right > beside.left or not line.is_above(cell[0], within=_CELL_SPACING):
        return False
    # The cell beside it starts level with its first line, or is centred on it.
    return line.baseline - beside.baseline < beside.baseline - cell[-1].baseline + 0.3 * line.size


def _left(cell: Cell) -> float:
    return min(line.left for line in cell)


def _right(cell: Cell) -> float:
    return max(line.right for line in cell)


def _gaps(row: Row) -> list[tuple[float, float]]:
    return [(_right(cell), _left(following)) for cell, following in pairwise(row)]


def _share_columns(upper: Row, lower: Row) -> bool:
    if _is_justified(upper) or _is_justified(lower):
        return False
    is_near = 0 < min(cell[-1].baseline for cell in upper) - lower[0][0].baseline < 6 * lower[0][0].size
    gaps = _gaps(lower)[:20]
    return is_near and any(a < d and c < b for a, b in _gaps(upper)[:20] for c, d in gaps)


def _is_justified(row: Row) -> bool:
    """A line of few words that is stretched to the margin has wide gaps too, all alike."""
    widths = [end - start for start, end in _gaps(row)]
    are_words = all(len(cell) == 1 and re.fullmatch(r"[^\s\d]+", cell[0].text) for cell in row)
    is_header = all(cell[0].text[0].isupper() for cell in row)
    return (
        len(widths) > 1 and are_words and not is_header and max(widths) - min(widths) < 0.1 * row[0][0].size
    )


def _in_columns(rows: Sequence[Row]) -> Table:
    """With an empty cell wherever a row skips a column."""
    borders = [(start + end) / 2 for start, end in _gaps(max(rows, key=len))]
    table = []
    for row in rows:
        cells: Row = []
        for index, cell in enumerate(row):
            column = sum(border < (_left(cell) + _right(cell)) / 2 for border in borders)
            latest = len(borders) + 1 - (len(row) - index)
            cells += [[] for _ in range(min(column, latest) - len(cells))]
            cells.append(cell)
        table.append(cells)
    return table
