"""The text layer of a PDF."""

import re
import threading
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from stylestudio.core.errors import UserError
from stylestudio.io.files import File
from stylestudio.io.formats.unseen import LeftOut, with_single_markers
from stylestudio.io.limits import check_count, most_unpacked, too_large
from stylestudio.text.hidden import storable

if TYPE_CHECKING:
    from stylestudio.io.formats.pdf.margins import Page

MAX_PAGES = 200

_PDFIUM = threading.Lock()  # It cannot be called from two threads at once.
_BYTES_A_LETTER = 4  # In a page's drawing instructions.


def pdf_text(file: File, left_out: LeftOut) -> str:
    """Paragraphs and tables, without page numbers, running headers or what cannot be seen."""
    from pypdfium2 import PdfiumError

    from stylestudio.io.formats.pdf.margins import bodies
    from stylestudio.io.formats.pdf.paragraphs import text_of

    _check_streams(file)
    try:
        with _PDFIUM:
            pages = list(_pages(file, left_out))
    except PdfiumError as error:
        raise UserError(f"{file.name} is damaged or needs a password. Save it as .docx or .txt.") from error
    if not (text := text_of(list(bodies(pages, left_out)))):
        raise UserError(
            " ".join(left_out.notices(file.name))
            or f"{file.name} has no text layer, as a scan has none. Run it through text recognition first."
        )
    return storable(with_single_markers(text))


def _check_streams(file: File) -> None:
    """PDFium unpacks each one whole, and builds all of a page's letters before it can count them."""
    room = most_unpacked()
    for stream in re.finditer(rb"(?s)stream\r?\n(.*?)(?:endstream|\Z)", file.data):
        content = stream[1]
        with suppress(zlib.error):
            content = zlib.decompressobj().decompress(content, room + 1)
            room -= len(content)
        if room < 0:
            raise too_large(file.name)
        if re.search(rb"\d\sTf\s", content):
            check_count(file.name, len(content) // _BYTES_A_LETTER, "letters")


def _pages(file: File, left_out: LeftOut) -> Iterator["Page"]:
    from pypdfium2 import PdfDocument

    from stylestudio.io.formats.pdf.letters import letters_of
    from stylestudio.io.formats.pdf.lines import lines_of
    from stylestudio.io.formats.pdf.margins import Page
    from stylestudio.io.formats.pdf.visibility import Drawing

    with closing(PdfDocument(file.data)) as document:
        if len(document) > MAX_PAGES:
            raise UserError(f"{file.name} has over {MAX_PAGES} pages. Save a part of it.")
        count = 0
        for page in document:
            with closing(page):
                with closing(page.get_textpage()) as text_page:
                    check_count(file.name, count := count + text_page.count_chars(), "letters")
                    letters = list(letters_of(text_page))
                if not letters:
                    yield Page([], 0, 0, 0)
                    continue
                angle = Counter(letter.angle for letter in letters).most_common(1)[0][0]
                if (
                    angle != page.get_rotation() and angle % 90 == 0
                ):  # PDFium misorders text that lies sideways.
                    page.set_rotation(angle)
                    with closing(page.get_textpage()) as text_page:
                        letters = list(letters_of(text_page))
                drawing = Drawing(page)
                drawing.mark_unseen(letters)
                lines = list(lines_of(letters, drawing.is_ruled_between, left_out))
                yield Page(lines, angle, drawing.bottom, drawing.top)
