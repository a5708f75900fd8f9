"""A Word file as text, with a notice for all that is left out."""

import io
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from stylestudio.core.errors import UserError
from stylestudio.io.files import File
from stylestudio.io.formats.markdown_table import markdown_table
from stylestudio.io.formats.raised import moved
from stylestudio.io.formats.unseen import LeftOut, without_markers
from stylestudio.io.formats.word.numbering import Numbering
from stylestudio.io.formats.word.visibility import Styles, W, value_of
from stylestudio.text.hidden import storable, unix_lines

_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_CARRIED = {
    "drawing": "picture",
    "pict": "picture",
    "AlternateContent": "picture",
    "object": "object",
    "sym": "symbol",
}
_APART = {"comments": "comments", "header": "page headers", "footer": "page footers"}


class WordFile:
    def __init__(self, file: File) -> None:
        import docx

        try:
            self._document = docx.Document(io.BytesIO(file.data))
            self._styles = Styles(self._document)
        except Exception as error:  # Damage surfaces as any of a dozen zip, XML and lookup errors.
            raise UserError(f"{file.name} is damaged. Open it in Word and save it again.") from error
        self._name, self._numbering = file.name, Numbering(self._document, self._styles)
        self._left_out = LeftOut()
        self._marked: dict[str, None] = {}
        self._notes: list[tuple[str, str]] = []

    def typed_paragraphs(self) -> list[str]:
        """The words alone, as a sample of someone's writing."""
        own = (each for each in self._document.element.body.iter(f"{W}p") if not _is_in(each, "txbxContent"))
        return [without_markers(re.sub(r"\[\^\d+\]", "", self._text(each))) for each in own]

    def document(self) -> tuple[str, list[str]]:
        text, listing = "", False
        for block, is_item in self._blocks(self._document.element.body):
            text += ("\n" if listing and is_item else "\n\n") + block
            listing = is_item
        notes = {
            (kind, each.get(f"{W}id")): each
            for kind in ("footnote", "endnote")
            for part in self._parts(f"{kind}s")
            for each in part
        }
        for number, key in enumerate(list(self._notes), 1):
            text += f"\n\n[^{number}]: {self._on_one_line(notes[key]) if key in notes else ''}"
        return storable(unix_lines(text.lstrip("\n"))), list(self._notices())

    def _notices(self) -> Iterator[str]:
        yield from self._left_out.notices(self._name)
        for thing in self._marked:
            yield f"Each {thing} of {self._name} was left out. “[{thing} left out]” marks its place."
        for kind, name in _APART.items():
            if any((each.text or "").strip() for part in self._parts(kind) for each in part.iter(f"{W}t")):
                yield f"The {name} of {self._name} were left out."
        if any(each.reltype.endswith("/hyperlink") for each in self._document.part.rels.values()):
            yield f"The links of {self._name} kept their words, and lost the addresses behind them."

    def _parts(self, kind: str) -> Iterator[Any]:
        from docx.oxml import parse_xml

        for link in self._document.part.rels.values():
            if link.reltype.endswith(f"/{kind}") and not link.is_external:
                try:
                    yield parse_xml(link.target_part.blob)
                except SyntaxError as error:
                    raise UserError(f"{self._name} is damaged. Open it in Word and save it again.") from error

    def _blocks(self, parent: Any) -> Iterator[tuple[str, bool]]:
        """Each with whether it is a list's item."""
        for child in parent:
            if child.tag == f"{W}p":
                if not (text := self._text(child)).strip():
                    continue
                label, level = self._numbering.label(child), self._heading_level(child)
                yield (
                    (f"{'#' * level} {label.lstrip()}{text}", False) if level else (label + text, bool(label))
                )
            elif child.tag == f"{W}tbl":
                yield from ((table, False) for table in [self._table(child)] if table)
            elif child.tag == f"{W}altChunk":
                yield self._marker("embedded file"), False
            elif child.tag in (f"{W}sdt", f"{W}sdtContent", f"{W}customXml", f"{W}ins"):
                yield from self._blocks(child)

    def _heading_level(self, paragraph: Any) -> int:
        level = self._styles.setting(paragraph, "pPr/outlineLvl") or ""
        return int(level) + 1 if level in tuple("012345") else value_of(paragraph, "pPr/pStyle") == "Title"

    def _table(self, table: Any) -> str:
        rows = []
        for row in (each for each in table.iter(f"{W}tr") if next(each.iterancestors(f"{W}tbl")) is table):
            cells: list[str] = []
            for cell in (each for each in row.iter(f"{W}tc") if next(each.iterancestors(f"{W}tr")) is row):
                span = value_of(cell, "tcPr/gridSpan") or "1"
                cells += [
                    self._on_one_line(cell),
                    *[""] * (int(span[:2]) - 1 if span.isdecimal() else 0),
                ]
            if value_of(row, "trPr/del") is None:
                rows.append(cells)
        return markdown_table(rows)

    def _on_one_line(self, parent: Any) -> str:
        return " ".join(" ".join(block for block, _ in self._blocks(parent)).split())

    def _text(self, paragraph: Any) -> str:
        text = ""
        for (why, place), run in groupby(self._pieces(paragraph), key=lambda piece: piece[1:]):
            own = "".join(piece[0] for piece in run)
            text += self._left_out.replace(own, why) if why else moved(own, place)
        return text

    def _pieces(self, parent: Any) -> Iterator[tuple[str, str | None, str | None]]:
        """Text, why it is not seen, and whether it is raised or lowered."""
        for child in parent:
            if child.tag == f"{W}r":
                why, place = self._styles.why_unseen(child), self._styles.place(child)
                for part in child:
                    tag = str(part.tag).rpartition("}")[2]
                    if tag in ("t", "delText", *_CHARACTERS):
                        yield _CHARACTERS.get(tag, part.text or ""), why, place
                    elif tag in ("footnoteReference", "endnoteReference") and not why:
                        self._notes.append((tag.removesuffix("Reference"), part.get(f"{W}id")))
                        yield f"[^{len(self._notes)}]", None, None
                    elif tag in _NOT_CARRIED and not why:
                        boxed = next(part.iter(f"{W}txbxContent"), None) is not None
                        yield self._marker("text box" if boxed else _NOT_CARRIED[tag]), None, None
            elif child.tag == f"{_MATH}oMath":
                simple = all(each.tag == f"{_MATH}r" for each in child)
                unseen = next(filter(None, map(self._styles.why_unseen, child.iter(f"{_MATH}r"))), None)
                typed = "".join(each.text or "" for each in child.iter(f"{_MATH}t"))
                yield typed if simple or unseen else self._marker("equation"), unseen, None
            elif child.tag != f"{W}pPr":
                yield from self._pieces(child)

    def _marker(self, thing: str) -> str:
        self._marked[thing] = None
        return f"[{thing} left out]"


def _is_in(element: Any, tag: str) -> bool:
    return next(element.iterancestors(W + tag), None) is not None
