"""Style against meaning: one point a method, as SVG."""

import math
from collections.abc import Iterator, Sequence
from html import escape

from stylestudio.evaluation.leaderboard import Standing

_WIDTH, _HEIGHT = 440, 380
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 374, 14, 334
_MOST_LABELS = 25
_LONGEST_LABEL, _LETTER_WIDTH, _LINE_HEIGHT = 22, 7, 14

Box = tuple[float, float, float, float]  # Left, top, right, bottom.


def style_against_meaning(rows: Sequence[Standing]) -> str:
    drawn = [row for row in rows if not math.isnan(row.estimates["sim"].mean + row.estimates["style"].mean)]
    if not drawn:
        return ""
    styles = [row.estimates["style"] for row in drawn]
    top = 1.0 if any(style.mean > 0.5 or style.high > 0.5 for style in styles) else 0.5
    points = [(_x(row.estimates["sim"].mean), _y(row.estimates["style"].mean / top)) for row in drawn]
    taken: list[Box] = [(x - 5, y - 5, x + 5, y + 5) for x, y in points]
    marks = "".join(_mark(row, x, y, top) for row, (x, y) in zip(drawn, points, strict=True))
    labels = [
        _label(row.label + "*" * bool(row.stand_ins), x, y, taken)
        for row, (x, y) in zip(drawn[:_MOST_LABELS], points, strict=False)
    ]
    crowded = (
        ""
        if sum(map(bool, labels)) == len(drawn)
        else " Where names do not fit, point at a dot or choose fewer methods."
    )
    marked = " * used a stand-in model." * any(row.stand_ins for row in drawn)
    summary = escape("Style against meaning. " + " ".join(map(_reading, drawn)))
    return (
        f'<figure class="ss-plot"><svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{summary}">'
        f"{_axes(top)}{''.join(labels)}{marks}</svg>"
        '<figcaption class="ss-muted">Better is up and to the right. '
        f"Bars are 95% intervals. Style is √(Away × Towards), averaged over pairs."
        f"{marked}{crowded}</figcaption></figure>"
    )


def _x(value: float) -> float:
    return round(_LEFT + value * (_RIGHT - _LEFT), 1)


def _y(value: float) -> float:
    return round(_BOTTOM - value * (_BOTTOM - _TOP), 1)


def _axes(top: float) -> str:
    ticks = "".join(
        f'<path class="ss-rule" d="M{_x(tick)} {_TOP}V{_BOTTOM}M{_LEFT} {_y(tick)}H{_RIGHT}"/>'
        f'<text class="ss-tick" x="{_x(tick)}" y="{_BOTTOM + 19}" text-anchor="middle">{tick:g}</text>'
        f'<text class="ss-tick" x="{_LEFT - 9}" y="{_y(tick) + 4}" text-anchor="end">{tick * top:g}</text>'
        for tick in (0, 0.2, 0.4, 0.6, 0.8, 1)
    )
    return (
        f'{ticks}<text x="{_x(0.5)}" y="{_HEIGHT - 6}" text-anchor="middle">Meaning kept (Sim)</text>'
        f'<text transform="translate(13 {_y(0.5)}) rotate(-90)" text-anchor="middle">Style moved</text>'
    )


def _reading(row: Standing) -> str:
    return f"{row.label}: meaning {row.estimates['sim'].mean:.2f}, style {row.estimates['style'].mean:.2f}."


def _mark(row: Standing, x: float, y: float, top: float) -> str:
    sim, style = row.estimates["sim"], row.estimates["style"]
    bars = f"M{_x(sim.low)} {y}H{_x(sim.high)}" if sim.has_interval else ""
    bars += f"M{x} {_y(style.low / top)}V{_y(style.high / top)}" if style.has_interval else ""
    return (
        f'<g class="ss-mark"><title>{escape(_reading(row))}</title>'
        f'<path d="{bars}"/><circle cx="{x}" cy="{y}" r="4.5"/></g>'
    )


def _label(name: str, x: float, y: float, taken: list[Box]) -> str:
    """In the nearest free place, which is added to `taken`; empty if there is none."""
    text = name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 9]}…{name[-8:]}"
    for box in _places(x, y, len(text) * _LETTER_WIDTH):
        left, top, right, bottom = box
        inside = left >= _LEFT and right <= _WIDTH and top >= 0 and bottom <= _BOTTOM
        if inside and not any(left < b[2] and b[0] < right and top < b[3] and b[1] < bottom for b in taken):
            taken.append(box)
            edge, anchor = (left, "start") if left > x else (right, "end")
            return (
                f'<path class="ss-leader" d="M{x} {y}L{edge} {(top + bottom) / 2}"/>'
                f'<text class="ss-name" x="{edge}" y="{bottom - 3}" text-anchor="{anchor}">'
                f"{escape(text)}</text>"
            )
    return ""


def _places(x: float, y: float, width: float) -> Iterator[Box]:
    offsets = [(gap, rise) for gap in (8, 24, 48) for rise in range(-66, 67, 4)]
    for gap, rise in sorted(offsets, key=lambda offset: math.hypot(offset[0], offset[1] + 8)):
        for left in (x + gap, x - gap - width):
            yield left, y + rise - _LINE_HEIGHT / 2, left + width, y + rise + _LINE_HEIGHT / 2
