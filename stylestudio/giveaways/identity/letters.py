"""Text with one character for each letter, which is how the taggers and the patterns expect it."""

import re
import unicodedata

from stylestudio.text.spans import Span

_LETTER = re.compile("(?s).[\u0300-\u036f]*")
_RAISED = str.maketrans(dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹", "*"))  # A footnote's mark is no part of a name.


class Letters:
    """A Mac may store "é" as an "e" and an accent, and `\\w` matches no accent."""

    def __init__(self, original: str) -> None:
        found = list(_LETTER.finditer(original))
        self.text = "".join(unicodedata.normalize("NFC", each[0])[0] for each in found).translate(_RAISED)
        self.places = [*(each.start() for each in found), len(original)]

    def in_original(self, span: Span) -> Span:
        return Span(self.places[span.start], self.places[span.end], span.kind)
