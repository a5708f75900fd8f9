"""Style against meaning: one point a method."""

import math
from collections.abc import Sequence
from io import BytesIO

from stylestudio.evaluation.reports.drawing import COLOUR, drawing, for_page, short_label
from stylestudio.evaluation.reports.leaderboard import Standing

_MOST_LABELS = 25


def plotted(rows: Sequence[Standing]) -> list[Standing]:
    return [row for row in rows if not math.isnan(row.estimates["sim"].mean + row.estimates["style"].mean)]


def plot_file(rows: Sequence[Standing], form: str) -> bytes:
    """`form` is "svg" or "pdf"."""
    import textalloc
    from matplotlib.figure import Figure

    with drawing():
        figure, file = Figure(figsize=(4.8, 4.1)), BytesIO()
        axes = figure.add_axes((0.12, 0.12, 0.86, 0.86), xlabel="Meaning kept (Sim)", ylabel="Style moved")
        points = [(row.estimates["sim"], row.estimates["style"]) for row in plotted(rows)]
        top = 1.0 if any(style.mean > 0.5 or style.high > 0.5 for _, style in points) else 0.5
        axes.set(xlim=(-0.03, 1.03), ylim=(-0.03 * top, 1.03 * top))
        axes.grid(color="0.5", alpha=0.2)
        for number, (x, y) in enumerate(points):
            axes.plot([x.low, x.high], [y.mean] * 2, [x.mean] * 2, [y.low, y.high], color=COLOUR, alpha=0.35)
            axes.plot(x.mean, y.mean, "o", color=COLOUR, gid=f"ss-point-{number}")
        names = [_name(row) for row in plotted(rows)[:_MOST_LABELS]]
        xs, ys = ([point[side].mean for point in points] for side in (0, 1))
        if names:
            textalloc.allocate(
                axes, xs[: len(names)], ys[: len(names)], names, x_scatter=xs, y_scatter=ys, textsize=9,
                linecolor="0.5", linewidth=0.5, max_distance=0.25, draw_all=False,
            )  # fmt: skip
        figure.savefig(file, format=form, transparent=True)
    return file.getvalue()


def svg_with_values(rows: Sequence[Standing]) -> str:
    """Pointing at a dot shows its method and figures."""
    readings = [
        f"{row.label}: meaning {row.estimates['sim'].mean:.2f}, style {row.estimates['style'].mean:.2f}."
        for row in plotted(rows)
    ]
    tips = {f"ss-point-{number}": reading for number, reading in enumerate(readings)}
    return for_page(plot_file(rows, "svg"), " ".join(["Style against meaning.", *readings]), tips)


def _name(row: Standing) -> str:
    return short_label(f"{row.label}*" if row.stand_ins else row.label)
