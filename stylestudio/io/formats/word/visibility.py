"""Which of a Word file's text its writer sees on the page."""

import re
from functools import cache
from typing import Any

from stylestudio.io.formats.unseen import BLACK, LEAST_POINTS, WHITE, Colour, why_invisible

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"
_SWITCHES = {"vanish": "hidden", "strike": "struck-out", "dstrike": "struck-out"}
_HIGHLIGHTS = {
    **{"black": "000000", "white": "FFFFFF", "darkGray": "808080", "lightGray": "C0C0C0"},
    **{"red": "FF0000", "green": "00FF00", "blue": "0000FF"},
    **{"yellow": "FFFF00", "cyan": "00FFFF", "magenta": "FF00FF"},
    **{"darkRed": "800000", "darkGreen": "008000", "darkBlue": "000080"},
    **{"darkYellow": "808000", "darkCyan": "008080", "darkMagenta": "800080"},
}


def _at(element: Any, path: str) -> Any:
    return None if element is None else element.find("/".join(W + step for step in path.split("/")))


def value_of(element: Any, path: str) -> str | None:
    """None where the element at that path is absent, and "" where it has no value."""
    found = _at(element, path)
    return None if found is None else found.get(f"{W}val", "")


class Styles:
    def __init__(self, document: Any) -> None:
        self._by_id = {each.get(f"{W}styleId"): each for each in document.styles.element.iter(f"{W}style")}
        background = _at(document.element, "background")
        self._page = (None if background is None else _colour(background.get(f"{W}color"))) or WHITE
        self.chain = cache(self._chain)

    def setting(self, element: Any, path: str) -> str | None:
        """A run's or a paragraph's own, or else its styles'."""
        found = self._inherited(element, path)
        return None if found is None else found.get(f"{W}val", "")

    def _inherited(self, element: Any, path: str) -> Any:
        paragraph = element if element.tag == f"{W}p" else next(element.iterancestors(f"{W}p"), None)
        styles = (
            *self.chain(value_of(element, "rPr/rStyle")),
            *self.chain(value_of(paragraph, "pPr/pStyle")),
        )
        return next((found for each in (element, *styles) if (found := _at(each, path)) is not None), None)

    def place(self, run: Any) -> str | None:
        """Text is raised by a switch, or by hand in half-points."""
        lift = _number(self.setting(run, "rPr/position"), 0)
        by_hand = "superscript" if lift >= 6 else "subscript" if lift <= -6 else None
        return self.setting(run, "rPr/vertAlign") or (by_hand if run.find(f"{W}t") is not None else None)

    def why_unseen(self, run: Any) -> str | None:
        if next(run.iterancestors(f"{W}del", f"{W}moveFrom"), None) is not None:
            return "deleted"
        for switch, why in _SWITCHES.items():
            if self.setting(run, f"rPr/{switch}") not in (None, "0", "false", "off"):
                return why
        if run.find(f"{W}t") is None:  # A picture or a footnote's mark.
            return None
        is_tiny = _number(self.setting(run, "rPr/sz"), 24) / 2 < LEAST_POINTS
        is_squeezed = _number(self.setting(run, "rPr/w"), 100) <= 10
        return "hidden" if is_tiny or is_squeezed or _is_transparent(run) else self._why_invisible(run)

    def _why_invisible(self, run: Any) -> str | None:
        ink = _colour(self.setting(run, "rPr/color"))
        highlight = _colour(_HIGHLIGHTS.get(self.setting(run, "rPr/highlight") or ""))
        if marked := highlight or _shade(self._inherited(run, "rPr/shd")):
            return why_invisible(ink or BLACK, marked)
        if ink is None:  # Word picks black or white, to suit a shaded paragraph or cell.
            return None
        reasons = [why_invisible(ink, paper) for paper in self._papers(run)]
        return reasons[0] if all(reasons) else None

    def _papers(self, run: Any) -> list[Colour]:
        """The colours that may lie behind a run. A table's style can give it several."""
        if shade := _shade(self._inherited(run, "pPr/shd")):
            return [shade]
        for cell in run.iterancestors(f"{W}tc"):
            table = next(cell.iterancestors(f"{W}tbl"), None)
            if shade := _shade(_at(cell, "tcPr/shd")) or _shade(_at(table, "tblPr/shd")):
                return [shade]
            styles = self.chain(value_of(table, "tblPr/tblStyle"))
            parts = [
                part for style in styles for part in style.iter(f"{W}tblStylePr") if _applies(part, cell)
            ]
            found = (_at(each, path) for each in (*styles, *parts) for path in ("tcPr/shd", "tblPr/shd"))
            if shades := list(filter(None, map(_shade, found))):
                return [*shades, self._page]
        return [self._page]

    def _chain(self, name: str | None) -> tuple[Any, ...]:
        chain: list[Any] = []
        while (style := self._by_id.get(name)) is not None and style not in chain:
            chain.append(style)
            name = value_of(style, "basedOn")
        return tuple(chain)


def _number(value: str | None, default: float) -> float:
    return float(value.rstrip("%")) if value and re.fullmatch(r"-?\d+(?:\.\d+)?%?", value) else default


def _colour(code: str | None) -> Colour | None:
    """None for "auto"."""
    if not code or not re.fullmatch(r"[\dA-Fa-f]{6}", code):
        return None
    red, green, blue = bytes.fromhex(code)
    return red, green, blue


def _shade(shading: Any) -> Colour | None:
    if shading is None or shading.get(f"{W}val") == "nil":
        return None
    if shading.get(f"{W}val") == "solid":
        return _colour(shading.get(f"{W}color")) or BLACK
    return _colour(shading.get(f"{W}fill"))


def _is_transparent(run: Any) -> bool:
    fill = run.find(f"{W}rPr/{_W14}textFill")
    if fill is None or run.find(f"{W}rPr/{_W14}textOutline/{_W14}solidFill") is not None:
        return False
    transparency = max((_number(each.get(f"{_W14}val"), 0) for each in fill.iter(f"{_W14}alpha")), default=0)
    return fill.find(f"{_W14}noFill") is not None or transparency >= 90_000  # Of 100,000.


def _applies(part: Any, cell: Any) -> bool:
    """Whether a part of a table's style, such as that for the first row, can reach this cell."""
    kind = part.get(f"{W}type", "")
    own = next(cell.iterancestors(f"{W}tr"), cell) if kind.endswith("Row") else cell
    if not kind.startswith(("first", "last")):
        return True
    return next(own.itersiblings(own.tag, preceding=kind.startswith("first")), None) is None
