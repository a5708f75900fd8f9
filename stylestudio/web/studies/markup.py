"""A study's tables as HTML."""

from collections.abc import Iterable
from html import escape

from stylestudio.evaluation.export import Table
from stylestudio.web.markup import notice


def tables_view(tables: Iterable[Table]) -> str:
    return "".join(map(_table, tables))


def warnings_view(messages: Iterable[str]) -> str:
    return "".join(notice(message, "warning") for message in messages)


def _table(table: Table) -> str:
    caption = escape(table.caption)
    header = "".join(f'<th scope="col">{escape(name)}</th>' for name in table.header)
    rows = "".join(
        f'<tr><th scope="row">{escape(name)}</th>{"".join(f"<td>{escape(cell)}</td>" for cell in cells)}</tr>'
        for name, *cells in table.cells
    )
    notes = f'<p class="ss-muted">{escape(" ".join(table.notes))}</p>' if table.notes else ""
    shape = "ss-pairs" if len(table.header) == 2 else "ss-grid"
    return (
        f'<section class="ss-study-table {shape}"><h3>{caption}</h3>'
        f'<div class="ss-scroll" tabindex="0" role="group" aria-label="{caption}">'
        f'<table class="ss-table"><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table>'
        f"</div>{notes}</section>"
    )
