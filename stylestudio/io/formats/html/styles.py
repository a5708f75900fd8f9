"""The CSS that applies to each element of a page. Style sheets in other files are never fetched."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import cssselect2
import tinycss2

# What a browser does with old tags and attributes, before any style sheet.
_BY_TAG = {
    "a": {"color": "blue"},
    "mark": {"background": "yellow", "color": "black"},
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
    **{tag: {"text-decoration": "line-through"} for tag in ("s", "strike", "del")},
}
_BY_ATTRIBUTE = {"color": "color", "text": "color", "bgcolor": "background"}
_SAME_PROPERTY = {
    "background-color": "background",
    "text-decoration-line": "text-decoration",
    "-webkit-text-fill-color": "color",
}

_Declaration = tuple[bool, str, str]  # Whether it is important, its property and its value.


class StyleSheet:
    def __init__(self, root: Any) -> None:
        self._matcher = cssselect2.Matcher()
        for sheet in root.iter("style"):
            if _is_for_screen(sheet.get("media", "all")):
                for rule in _rules(tinycss2.parse_stylesheet(sheet.text or "")):
                    self._add(rule)

    def _add(self, rule: Any) -> None:
        declarations = list(_declarations(rule.content))
        with suppress(cssselect2.SelectorError):  # A browser skips such a rule too.
            for selector in cssselect2.compile_selector_list(rule.prelude):
                if selector.pseudo_element is None:
                    self._matcher.add_selector(selector, declarations)

    def style_of(self, element: cssselect2.ElementWrapper) -> dict[str, str]:
        """Its own properties, without those that it inherits."""
        attributes, style = element.etree_element.attrib, dict(_BY_TAG.get(element.local_name, {}))
        for attribute in _BY_ATTRIBUTE.keys() & attributes.keys():
            value = attributes[attribute].strip().lower()
            style[_BY_ATTRIBUTE[attribute]] = re.sub(r"^(?=[\da-f]{6}$)", "#", value)
        if "background" in attributes:
            style["background-image"] = "url()"
        if "hidden" in attributes:
            style["display"] = "none"
        declarations = [each for *_, own in self._matcher.match(element) for each in own]
        declarations += _declarations(attributes.get("style", ""))
        return style | {name: value for _, name, value in sorted(declarations, key=lambda each: each[0])}


def _is_for_screen(media: str) -> bool:
    return any(each.strip() in ("", "all", "screen", "only screen") for each in media.lower().split(","))


def _rules(nodes: Iterable[Any]) -> Iterator[Any]:
    for node in nodes:
        if node.type == "qualified-rule":
            yield node
        elif node.type == "at-rule" and node.content:
            on_screen = node.lower_at_keyword == "media" and _is_for_screen(tinycss2.serialize(node.prelude))
            if on_screen or node.lower_at_keyword == "layer":
                yield from _rules(tinycss2.parse_rule_list(node.content))


def _declarations(block: Any) -> Iterator[_Declaration]:
    for each in tinycss2.parse_blocks_contents(block):
        if each.type == "declaration":
            name = _SAME_PROPERTY.get(each.lower_name, each.lower_name)
            yield each.important, name, tinycss2.serialize(each.value).strip().lower()
