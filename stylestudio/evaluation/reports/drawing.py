"""What every plot shares: matplotlib's settings, names that fit, and SVG that can stand in a page."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from xml.etree import ElementTree

COLOUR = "#6366f1"

_LONGEST_LABEL = 22
_SVG = "http://www.w3.org/2000/svg"
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "stylestudio",  # The same figures give the same file.
    "text.parse_math": False,
    "font.size": 9,
    "axes.edgecolor": "0.6",
}
_lock = threading.Lock()  # matplotlib's settings belong to the whole process.


@contextmanager
def drawing() -> Iterator[None]:
    from matplotlib import rc_context

    with _lock, rc_context(_STYLE):
        yield


def for_page(file: bytes, description: str, tips: Mapping[str, str]) -> str:
    """`tips` are shown on pointing at the elements with these ids."""
    ElementTree.register_namespace("", _SVG)
    ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")
    svg = ElementTree.fromstring(file)
    for name, tip in tips.items():
        for element in svg.iterfind(f".//*[@id='{name}']"):
            ElementTree.SubElement(element, f"{{{_SVG}}}title").text = _printable(tip)
    for style in svg.iter(f"{{{_SVG}}}style"):
        style.text = ""  # It would apply to the whole page.
    svg.attrib |= {"role": "img", "aria-label": _printable(description)}
    return ElementTree.tostring(svg, encoding="unicode")


def short_label(name: str) -> str:
    name = _printable(name)
    return name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 9]}…{name[-8:]}"


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))
