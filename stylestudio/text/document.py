"""Where a document's sentences are. What lies between them is layout, which a rewrite leaves alone."""

import re
from collections.abc import Sequence
from itertools import pairwise

from stylestudio.text.diff import aligned_pieces
from stylestudio.text.editing import Change, apply
from stylestudio.text.protected import code_blocks
from stylestudio.text.sentences import split_sentences, split_to_fit
from stylestudio.text.spans import Span

# The kinds of sentence. A fragment is a heading, a cell, a field, part of a list, a greeting or a signature.
PROSE, FRAGMENT, QUOTED = "prose", "fragment", "quoted"

_MARKER = re.compile(
    r"[ \t]*(?:(?:>|&gt;)[ \t]*)*"
    r"(?:(?:#{1,6}|[-*+•–◦▪]|\(?(?:\d{1,3}(?:\.\d+)*|[a-z]|[ivx]+)[.)]|\[[ x]\]|\[\^\d+\]:)[ \t]+)*"
)
_FIELD = re.compile(r"(?:to|from|cc|bcc|date|subject|re):[ \t]+", re.I)
_NOTES = re.compile(r"(?:\[\^\d+\])+$")
_CELL = re.compile(r"(?:\\\||[^|])+")
_BARE_TABLE = re.compile(r"(?m)^[^|\n]++\|.*\n[ :-]++\|[ :|-]*(?:\n[^|\n]*+\|.*)*")
_WRAPPED_WIDTH = 45  # A shorter line ended because its writer meant it to, as in an address.
_LONGEST_SENTENCE = 120  # Words. Text with no end marks still needs pieces that a person can review.
_SHORT_LINE = 6  # Words.
_END_MARK = re.compile(r"[.!?…][\"'”’)\]*]*(?:\[\^\d+\])*\s*\Z")


def sentence_spans(document: str) -> list[tuple[int, int]]:
    return [(span.start, span.end) for span in typed_sentences(document)]


def typed_sentences(document: str) -> list[Span]:
    """List markers, heading marks, a memo's field names, a table's bars and fenced code belong to no sentence."""
    spans, paragraphs = [], _paragraphs(document)
    introduced = False
    for start, end, lead in paragraphs:
        # People indent their own paragraphs too, so an indent sets text off only after a colon, or with no end mark.
        is_indented = lead.isspace() and lead.startswith(("    ", "\t"))
        is_set_off = is_indented and (introduced or not _END_MARK.search(document[start:end][-40:]))
        kind = QUOTED if is_set_off else _kind(lead, document[start:end], alone=len(paragraphs) == 1)
        introduced = (introduced and is_indented) or document[start:end].rstrip().endswith(":")
        for sentence in split_sentences(document[start:end].replace("\n", " ")):
            for piece in split_to_fit(sentence, lambda text: len(text.split()) <= _LONGEST_SENTENCE):
                if any(character.isalpha() for character in piece):
                    first = start + len(piece) - len(piece.lstrip())
                    spans.append(Span(first, start + len(_NOTES.sub("", piece.rstrip())), kind))
                start += len(piece)
    return spans


def _kind(lead: str, paragraph: str, *, alone: bool) -> str:
    """`lead` is the mark that stands before the paragraph."""
    ends = bool(_END_MARK.search(paragraph[-40:]))
    if ">" in lead or "&gt;" in lead:
        return QUOTED
    if "#" in lead or "|" in lead or _FIELD.match(lead):
        return FRAGMENT
    if lead.strip():
        return PROSE if ends and not paragraph[:1].islower() else FRAGMENT
    long_words = [word for word in paragraph.split() if len(word) > 4]
    is_title = len(long_words) > 1 and all(word.istitle() for word in long_words)
    is_capitalized = paragraph[:1].isupper() and not re.search(r"[.!?] |\bI\b", paragraph)
    is_short = len(paragraph.split()) <= (2 * _SHORT_LINE if is_capitalized else _SHORT_LINE) and not alone
    return FRAGMENT if not ends and (is_title or is_short) else PROSE


def unwrapped(sentence: str) -> str:
    return re.sub(r"[ \t]*\n[ \t]*", " ", sentence)


def rewrapped(original: str, rewrite: str) -> str:
    """The rewrite of a sentence, with the original's line breaks wherever the words round them are still there."""
    if rewrite == unwrapped(original):
        return original
    if "\n" not in original:
        return rewrite
    pieces = aligned_pieces(original, rewrite)
    return "".join(old if "\n" in old and old.isspace() and new == " " else new for old, new in pieces)


def _paragraphs(document: str) -> list[tuple[int, int, str]]:
    """Each with the mark that stands before it."""
    # Indented text is not taken for code here: people indent paragraphs and nested lists.
    fenced = [
        (start, end)
        for start, end in code_blocks(document)
        if document[start:end].lstrip()[:3] in ("```", "~~~")
    ]
    paragraphs: list[tuple[int, int, str]] = []
    # A table that was typed without its outer bars is known by the line under its header.
    tables = [match.span() for match in _BARE_TABLE.finditer(document)]
    continues = False
    for line in re.finditer(r"^.*$", document, re.M):
        if not line[0].strip() or any(start <= line.start() < end for start, end in fenced):
            continues = False
            continue
        if line[0].lstrip().startswith("|") or any(start <= line.start() < end for start, end in tables):
            paragraphs += ((*cell.span(), "|") for cell in _CELL.finditer(document, *line.span()))
            continues = False
            continue
        marker = _FIELD.match(line[0]) or _MARKER.match(line[0])
        lead = marker[0] if marker else ""
        if continues and not lead.strip():
            paragraphs[-1] = paragraphs[-1][0], line.end(), paragraphs[-1][2]
        else:
            paragraphs.append((line.start() + len(lead), line.end(), lead))
        stands_alone = "#" in lead or ":" in lead or line[0].rstrip().endswith((".", "!", "?", ":", "|"))
        continues = len(line[0]) >= _WRAPPED_WIDTH and not stands_alone
    return paragraphs


def evenly_spaced(document: str, left_alone: Sequence[Span] = ()) -> str:
    """With one space between two of the writer's own sentences on a line. Two are a well-known giveaway."""
    sentences = typed_sentences(document)
    fixed = {at for start, end, _ in left_alone for at in range(start, end + 1)}
    gaps = ((before.end, after.start) for before, after in pairwise(sentences) if before.kind == PROSE)
    return apply(
        document,
        (
            Change(start, end, " ")
            for start, end in gaps
            if re.fullmatch(" {2,}", document[start:end]) and start not in fixed
        ),
    )
