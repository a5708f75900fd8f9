"""The conclusion as a plot: a dot and a 95% interval for each comparison that it names."""

import warnings
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO

from stylestudio.evaluation.reports.drawing import COLOUR, drawing, short_label
from stylestudio.study.analysis.conclusion import leading_comparisons, shown_name
from stylestudio.study.analysis.rated import RatedResults
from stylestudio.study.design.kinds import PREFERENCE


@dataclass(frozen=True)
class _Row:
    label: str
    value: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class _Axis:
    title: str
    limits: tuple[float, float] | None = None
    even: float | None = None  # Where neither method leads.
    form: str = "{x:g}"


_WIN_RATE = _Axis("Win rate of the first method", (-0.02, 1.02), 0.5, "{x:.0%}")
_DIFFERENCE = _Axis("Lead of the first method, in rating points", even=0)
_MEAN = _Axis("Mean rating", (0.9, 5.1))


def plot_svg(rated: RatedResults) -> bytes | None:
    """None until there is something to draw."""
    if not rated.comparisons:
        rows = [
            _Row(short_label(shown_name(name)), mean.value, mean.low, mean.high)
            for name, mean in rated.methods.items()
            if mean.value is not None
        ]
        axis = _MEAN
    else:
        rows = []
        for each in leading_comparisons(rated):
            if each.lead.value is not None:
                first, second = (short_label(shown_name(name)) for name in (each.first, each.second))
                rows.append(
                    _Row(f"{first}\nagainst {second}", each.lead.value, each.lead.low, each.lead.high)
                )
        axis = _WIN_RATE if rated.kind == PREFERENCE else _DIFFERENCE
    return _drawn(tuple(rows), axis) if rows else None


@lru_cache(maxsize=32)  # The Studies tab asks every few seconds.
def _drawn(rows: tuple[_Row, ...], axis: _Axis) -> bytes:
    from matplotlib.figure import Figure

    with drawing(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The viewer's own fonts draw the text.
        figure, file = Figure(figsize=(5.2, 0.9 + 0.5 * len(rows)), layout="constrained"), BytesIO()
        axes = figure.add_subplot(xlabel=f"{axis.title}, with 95% interval", ylim=(len(rows) - 0.5, -0.5))
        axes.set_yticks(range(len(rows)), [row.label for row in rows])
        axes.xaxis.set_major_formatter(axis.form)
        axes.grid(axis="x", color="0.5", alpha=0.2)
        if axis.even is not None:
            axes.axvline(axis.even, color="0.5", linestyle="--", linewidth=1)
        for place, row in enumerate(rows):
            if row.low is not None and row.high is not None:
                axes.plot([row.low, row.high], [place, place], color=COLOUR, linewidth=2)
            axes.plot(row.value, place, "o", color=COLOUR)
        if axis.limits:
            axes.set_xlim(axis.limits)
        figure.savefig(file, format="svg", transparent=True, metadata={"Date": None})
    return file.getvalue()
