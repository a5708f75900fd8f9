"""A table as Markdown, LaTeX, CSV or JSON Lines."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from stylestudio.io.formats.rows_as_text import csv_text, jsonl_text

_MARKDOWN_MARKS = re.compile(r"[\\`*_|<>&~$]|\](?=[(\[])")
# The mark that would make a line a heading, a list, a rule or a link's definition, or that would close a heading.
_MARKDOWN_BLOCKS = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=#|\[|[-+](?:[\s-]|$)))|(?<=\s)(?=#+$)")
_LATEX = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "†": r"\dag{}", "‡": r"\ddag{}"}
)


@dataclass(frozen=True)
class Table:
    """`cells` are for reading, and start with the row's name. `records` are unrounded, for programs."""

    caption: str
    header: list[str]
    cells: list[list[str]]
    notes: list[str] = field(default_factory=list)
    records: list[dict[str, object]] = field(default_factory=list)


def to_markdown(table: Table) -> str:
    """Padded, so that it reads in a terminal too."""
    rows = [[_markdown(cell) for cell in row] for row in (table.header, *table.cells)]
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    lines = [f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows]
    notes = "\n".join(f"- {markdown_line(note)}" for note in table.notes)
    return "\n\n".join(filter(None, [_markdown(table.caption), "\n".join(lines), notes])) + "\n"


def markdown_line(text: str) -> str:
    """Text that stays text as a paragraph, a heading or a list's item."""
    return _MARKDOWN_BLOCKS.sub(lambda before: f"{before[0]}\\", _markdown(text, in_cell=False))


def to_latex(table: Table) -> str:
    header, *rows = (" & ".join(map(_latex_cell, row)) + r" \\" for row in (table.header, *table.cells))
    lines = [
        r"% Needs \usepackage{booktabs}",
        r"\begin{table*}",
        r"\centering\footnotesize\setlength{\tabcolsep}{3pt}",
        rf"\begin{{tabular}}{{l{'r' * (len(table.header) - 1)}}}",
        *(r"\toprule", header, r"\midrule", *rows, r"\bottomrule"),
        r"\end{tabular}",
        rf"\caption{{{_one_line(' '.join([table.caption, *table.notes])).translate(_LATEX)}}}",
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"


def to_csv(table: Table) -> str:
    return csv_text(table.records, list(table.records[0])) if table.records else ""


def to_jsonl(table: Table) -> str:
    return jsonl_text(table.records)


FORMATS: dict[str, Callable[[Table], str]] = {
    "markdown": to_markdown,
    "latex": to_latex,
    "csv": to_csv,
    "jsonl": to_jsonl,
}


def _markdown(text: str, in_cell: bool = True) -> str:
    return _MARKDOWN_MARKS.sub(
        lambda mark: "|" if mark[0] == "|" and not in_cell else f"\\{mark[0]}", _one_line(text)
    )


def _latex_cell(text: str) -> str:
    escaped = _one_line(text).translate(_LATEX)
    # The line break before it would take a leading bracket or star as its own argument.
    return f"{{}}{escaped}" if escaped.startswith(("[", "*")) else escaped


def _one_line(text: str) -> str:
    return " ".join(text.split())
