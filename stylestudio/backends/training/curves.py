"""Loss curves, as a CSV and as a picture."""

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path

from stylestudio.io.formats.rows_as_text import csv_text
from stylestudio.io.saving import save_text

Point = Mapping[str, float]  # "step", and the mean of each measure since the point before.

_WIDTH, _HEIGHT, _MARGIN = 560, 120, 60


def save_curves(points: Sequence[Point], stem: Path) -> None:
    names = list(dict.fromkeys(name for point in points for name in point))
    save_text(
        stem.with_suffix(".csv"),
        csv_text([{name: point.get(name) for name in names} for point in points], names),
    )
    panels = [_panel(points, name, row) for row, name in enumerate(name for name in names if name != "step")]
    save_text(
        stem.with_suffix(".svg"),
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT * len(panels)}" '
        f'font-family="sans-serif" font-size="11">'
        f'<rect width="100%" height="100%" fill="white"/>{"".join(panels)}</svg>\n',
    )


def _panel(points: Sequence[Point], name: str, row: int) -> str:
    own = [(point["step"], point[name]) for point in points if name in point]
    last, low, high = points[-1]["step"], min(value for _, value in own), max(value for _, value in own)
    top, bottom = 24, _HEIGHT - 12
    line = " ".join(
        f"{_MARGIN + (_WIDTH - _MARGIN - 10) * step / last:.1f},"
        f"{bottom - (bottom - top) * (value - low) / (high - low or 1):.1f}"
        for step, value in own
    )
    return (
        f'<g transform="translate(0 {row * _HEIGHT})"><text x="{_MARGIN}" y="14" font-weight="bold">'
        f'{escape(name)}, to step {last:.0f}</text><text x="4" y="{top + 4}">{high:.3g}</text>'
        f'<text x="4" y="{bottom}">{low:.3g}</text><polyline points="{line}" fill="none" stroke="#4f46e5"/></g>'
    )
