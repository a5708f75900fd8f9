"""A document's table, as the text holds it."""

from collections.abc import Sequence


def markdown_table(rows: Sequence[Sequence[str]]) -> str:
    if not (width := max(map(len, rows), default=0)):
        return ""
    filled = [[cell.replace("|", r"\|") for cell in row] + [""] * (width - len(row)) for row in rows]
    filled.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in filled)
