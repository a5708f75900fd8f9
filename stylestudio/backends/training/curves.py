"""Loss curves, as a CSV and as a picture."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from stylestudio.io.formats.rows_as_text import csv_text
from stylestudio.io.saving import save_text

Point = Mapping[str, float]  # "step", and the mean of each measure since the point before.


def save_curves(points: Sequence[Point], stem: Path, *, drawn: bool) -> None:
    names = list(dict.fromkeys(name for point in points for name in point))
    save_text(
        stem.with_suffix(".csv"),
        csv_text([{name: point.get(name) for name in names} for point in points], names),
    )
    if drawn:
        figure = Figure(figsize=(6, 1.4 * len(names)), layout="constrained")
        for axes, name in zip(
            figure.subplots(len(names) - 1, sharex=True, squeeze=False)[:, 0], names[1:], strict=True
        ):
            axes.plot(*zip(*((point["step"], point[name]) for point in points if name in point), strict=True))
            axes.set_title(name, loc="left", fontsize=10)
        figure.savefig(stem.with_suffix(".svg"))
