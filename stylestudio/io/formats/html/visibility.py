"""Which of a page's text a browser shows, and where on the line."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import tinycss2
from tinycss2.color3 import parse_color

from stylestudio.io.formats.unseen import BLACK, LEAST_POINTS, WHITE, Colour, why_invisible

_Tint = tuple[Colour, float]  # With its opacity.

_LENGTH = re.compile(r"(-?(?:\d+\.?\d*|\.\d+))([a-z]*|%)")
_POINTS = {
    "": 0.75,
    "px": 0.75,
    "pt": 1,
    "pc": 12,
    "in": 72,
    "cm": 28.3,
    "mm": 2.83,
    "rem": 12,
    "vw": 9,
    "vh": 6,
}
_OFF_SCREEN = 600  # In points.
_PLACES = {"super": "superscript", "sub": "subscript"}


@dataclass(frozen=True)
class Look:
    """What an element's text takes from it and from those round it. A colour is None where it cannot be known."""

    ink: _Tint | None = (BLACK, 1)
    paper: Colour | None = WHITE
    points: float = 12
    place: str | None = None
    is_visible: bool = True
    removed: str | None = None  # Why, where nothing inside can undo it.
    variables: Mapping[str, str] = field(default_factory=dict)

    @property
    def why_unseen(self) -> str | None:
        if self.removed:
            return self.removed
        if not self.is_visible or self.points < LEAST_POINTS:
            return "hidden"
        if self.ink is None or self.paper is None:
            return None
        return why_invisible(_blended(self.ink, self.paper), self.paper)

    def inside(self, style: Mapping[str, str]) -> "Look":
        """The look of a child with this style."""
        defined = {name: value for name, value in style.items() if name.startswith("--")}
        variables = {**self.variables, **defined} if defined else self.variables
        style = {name: _resolved(value, variables) for name, value in style.items()}
        ink = self.ink
        if style.get("color", "inherit") not in ("inherit", "currentcolor", "unset"):
            ink = _tint(style["color"])
        size = _points(style.get("font-size") or style.get("font", ""), self.points)
        return Look(
            ink=ink,
            paper=self._paper(style, ink),
            points=self.points if size is None else size,
            place=_place(style) or self.place,
            is_visible=style["visibility"] not in ("hidden", "collapse")
            if "visibility" in style
            else self.is_visible,
            removed=self.removed or _why_removed(style),
            variables=variables,
        )

    def _paper(self, style: Mapping[str, str], ink: _Tint | None) -> Colour | None:
        background = f"{style.get('background', '')} {style.get('background-image', '')}"
        tint = ink if "currentcolor" in background else _tint(background)
        if re.search(r"(?:url|gradient)\(", background) or (tint is None and "(" in background):
            return None
        if tint is None or tint[1] == 0:
            return self.paper
        return _blended(tint, self.paper or WHITE)


def _resolved(value: str, variables: Mapping[str, str]) -> str:
    return re.sub(r"var\((--[\w-]+)[^()]*\)", lambda used: variables.get(used[1], used[0]), value)


def _tint(value: str) -> _Tint | None:
    """The first colour in a property's value."""
    with_commas = re.sub(r"(?<=[\d%])(?: */ *| +)(?=[\d.])(?=[^(]*\))", ",", value)
    for token in tinycss2.parse_component_value_list(with_commas):
        if isinstance(colour := parse_color(token), tuple):
            return (255 * colour[0], 255 * colour[1], 255 * colour[2]), colour[3]
    return None


def _blended(tint: _Tint, paper: Colour) -> Colour:
    red, green, blue = (
        own * tint[1] + under * (1 - tint[1]) for own, under in zip(tint[0], paper, strict=True)
    )
    return red, green, blue


def _points(value: str, font_points: float = 12) -> float | None:
    """The length that opens a value. A bare number is none, apart from 0."""
    length = _LENGTH.match(value)
    if not length or (not length[2] and float(length[1])):
        return None
    unit = {**_POINTS, "em": font_points, "%": font_points / 100}.get(length[2])
    return None if unit is None else float(length[1]) * unit


def _place(style: Mapping[str, str]) -> str | None:
    aligned = style.get("vertical-align", "")
    lift = _points(aligned) or 0
    if style.get("position") == "relative" and "font-size" in style:
        lift = -(_points(style.get("top", "")) or 0)
    return _PLACES.get(aligned) or ("superscript" if lift >= 3 else None)


def _why_removed(style: Mapping[str, str]) -> str | None:
    def lengths(*names: str) -> list[float]:
        return [length for name in names if (length := _points(style.get(name, ""))) is not None]

    if "line-through" in style.get("text-decoration", ""):
        return "struck-out"
    is_cropped = style.get("overflow") in ("hidden", "clip")
    signs = (
        style.get("display") == "none",
        re.fullmatch(r"0|0?\.0\d*|0?\.10*|\d%", style.get("opacity", "")),
        re.search(r"scale[xy]?\(0\)", style.get("transform", "")),
        re.fullmatch(r"rect\((?:[01](?:px)?[, ]*){4}\)", style.get("clip", "")),
        re.fullmatch(r"inset\((?:50|100)%\)", style.get("clip-path", "")),
        is_cropped and any(each <= 1 for each in lengths("width", "height", "max-width", "max-height")),
        any(each < -_OFF_SCREEN for each in lengths("left", "top", "right", "text-indent", "margin-left")),
    )
    return "hidden" if any(signs) else None
