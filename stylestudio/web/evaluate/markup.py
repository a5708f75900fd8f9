"""HTML for the tab's tables. Arguments named for HTML are trusted; every other text is escaped."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from stylestudio.evaluation.export import Table

_WITH_INTERVAL = re.compile(r"(\S+) (\[.+\]|± .+)")


def table(source: Table, css_class: str = "") -> str:
    rows = [[escape(name), *map(_figure, figures)] for name, *figures in source.cells]
    return (
        f'<p class="ss-caption">{escape(source.caption)}</p>'
        + grid(source.caption, source.header, rows, f"ss-figures {css_class}")
        + notes(source.notes)
    )


def grid(label: str, header: Sequence[str], rows_html: Iterable[Sequence[str]], css_class: str = "") -> str:
    head = "".join(f'<th scope="col">{escape(title)}</th>' for title in header)
    body = "".join(
        f'<tr><th scope="row">{name}</th>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'
        for name, *cells in rows_html
    )
    return (
        f'<div class="ss-scroll" tabindex="0" role="region" aria-label="{escape(label)}">'
        f'<table class="ss-table {css_class}"><thead><tr>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>"
    )


def notes(lines: Iterable[str]) -> str:
    return "".join(f'<p class="ss-muted ss-note">{escape(line)}</p>' for line in lines)


def details(summary: str, body_html: str) -> str:
    return f'<details class="ss-details" open><summary>{escape(summary)}</summary>{body_html}</details>'


def _figure(cell: str) -> str:
    if parts := _WITH_INTERVAL.fullmatch(cell):
        return f'{escape(parts[1])} <span class="ss-interval">{escape(parts[2])}</span>'
    return escape(cell)
