"""The text of an HTML page or e-mail."""

import html
import re
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import TreeBuilder

from stylestudio.core.errors import UserError
from stylestudio.io.formats.raised import moved
from stylestudio.io.formats.unseen import LeftOut, without_markers
from stylestudio.io.limits import check_count

if TYPE_CHECKING:
    from cssselect2 import ElementWrapper

MAX_DEPTH = 3_000

_NOT_TEXT = "head, script, style, template, noscript"
_NOT_THEIRS = (
    "nav, aside, form, footer, body > header, blockquote, figure, #comments, .comments, .gmail_quote, "
    ".gmail_signature, .moz-signature, .moz-cite-prefix, .moz-forward-container, .yahoo_quoted, .protonmail_quote"
)
_INLINE = re.compile("a|b|i|u|s|em|strong|span|font|small|big|sup|sub|del|ins|strike|mark|code|abbr|cite|o:p")
_LAID_OUT_DEPTH = 100  # inscriptis stops at 255, and tags that are never closed nest far deeper.


def page_text(markup: str, left_out: LeftOut) -> str:
    return _laid_out(_seen_markup(_parsed(markup), _NOT_TEXT, left_out))


def own_page_text(markup: str) -> str:
    """Without menus, quotations, comments and signatures."""
    page = _parsed(markup)
    parts = list(page.query_all("article:not(article article)")) or list(page.query_all("main"))
    seen = _seen_markup(page, f"{_NOT_TEXT}, {_NOT_THEIRS}", LeftOut(), only=parts)
    return without_markers(_laid_out(seen))


def _parsed(markup: str) -> "ElementWrapper":
    from cssselect2 import ElementWrapper
    from lxml.etree import HTMLParser, fromstring

    check_count("The page", markup.count("<"), "tags")
    # lxml's own tree drops whatever is nested deeply, and Python's does not.
    parser = HTMLParser(target=_Tree(), huge_tree=True, encoding="utf-8")
    return ElementWrapper.from_html_root(fromstring(markup.encode() or b" ", parser))


class _Tree:
    """Text after the end of the body is on the page too, so one root holds all that the parser reports."""

    def __init__(self) -> None:
        self._builder, self._depth = TreeBuilder(), 0
        self._builder.start("html", {})

    def start(self, tag: str, attributes: Any) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise UserError(f"The page has tags nested over {MAX_DEPTH:,} deep. Save its text as .txt.")
        self._builder.start(tag, dict(attributes))

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._builder.end(tag)

    def data(self, text: str) -> None:
        self._builder.data(text)

    def close(self) -> Any:
        return self._builder.close()


def _seen_markup(
    page: "ElementWrapper", skipped: str, left_out: LeftOut, only: list["ElementWrapper"] | None = None
) -> Iterator[str]:
    """The page again, with only what is seen. Neighbouring texts that go for one reason are listed as one."""
    for (is_tag, why, place), run in groupby(_pieces(page, skipped, only), key=lambda piece: piece[1:]):
        text = "".join(piece[0] for piece in run)
        yield text if is_tag else html.escape(left_out.replace(text, why) if why else moved(text, place))


def _pieces(
    page: "ElementWrapper", skipped: str, only: list["ElementWrapper"] | None
) -> Iterator[tuple[str, bool, str | None, str | None]]:
    """A tag or a text, whether it is a tag, why it is not seen, and whether it is raised or lowered."""
    from cssselect2 import compile_selector_list

    from stylestudio.io.formats.html.styles import StyleSheet
    from stylestudio.io.formats.html.visibility import Look

    sheet, selectors = StyleSheet(page.etree_element), compile_selector_list(skipped)
    wanted = {each.etree_element for each in only or [page]}
    # An element to open, or a closing tag and the text after it. Recursion would not reach deep enough.
    steps: list[tuple[Any, Look, int, bool]] = [(page, Look(), 0, False)]
    while steps:
        step, around, depth, is_wanted = steps.pop()
        if isinstance(step, tuple):
            closing, tail = step
            if closing:
                yield closing, True, None, None
            if tail and is_wanted:
                yield tail, False, around.why_unseen, around.place
            continue
        element = step.etree_element
        if any(selector.test(step) for selector in selectors):
            steps.append((("", element.tail), around, depth, is_wanted))
            continue
        look, is_inside = around.inside(sheet.style_of(step)), is_wanted or element in wanted
        opening, closing = _tags(element, depth) if is_inside else ("", "")
        steps.append(((closing, element.tail), around, depth, is_wanted))
        below = depth + 1 if closing else depth
        if element.tag == "table" and opening and not closing:
            below = MAX_DEPTH  # Its rows and cells are flattened with it.
        steps += [(child, look, below, is_inside) for child in reversed(list(step.iter_children()))]
        if opening:
            yield opening, True, None, None
        if element.text and is_inside:
            yield element.text, False, look.why_unseen, look.place


def _tags(element: Any, depth: int) -> tuple[str, str]:
    """Only those that bear on the layout."""
    tag, style = element.tag, element.get("style", "")
    if tag in ("html", "body") or (_INLINE.fullmatch(tag) and not re.search("display|white-space", style)):
        return "", ""
    if tag == "br":
        return "<br>", ""
    if depth >= (MAX_DEPTH if tag in ("tr", "td", "th") else _LAID_OUT_DEPTH):
        return " " if tag in ("td", "th") else "<p></p>" if tag == "p" else "<div></div>", ""
    kept = "".join(
        f' {name}="{html.escape(element.get(name))}"' for name in ("style", "value") if element.get(name)
    )
    return f"<{tag}{kept}>", f"</{tag}>"


def _laid_out(markup: Iterator[str]) -> str:
    from inscriptis import get_text

    lines = get_text(f"<html><body>{''.join(markup)}</body></html>").splitlines()
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(str.strip, lines))).strip()
