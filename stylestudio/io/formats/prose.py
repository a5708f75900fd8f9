"""Posts in running text: pasted, or from a txt, md, docx, html or pdf file."""

import re
from collections.abc import Iterable

from stylestudio.core.errors import unknown_name
from stylestudio.io.files import File
from stylestudio.io.formats.html.reading import own_page_text
from stylestudio.io.formats.pdf.reading import pdf_text
from stylestudio.io.formats.unseen import LeftOut, without_markers
from stylestudio.io.formats.word.reading import WordFile
from stylestudio.text.hidden import storable, unix_lines

SPLIT_MODES = ("auto", "whole", "lines", "blank-lines")

_RULE = re.compile(r"^[ \t]*---[ \t]*$", re.MULTILINE)
_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n[\w-]+(?:: |:\n| = ).*\n(?:(?:[\w-]+(?::| =).*|[ \t#\[].*|- .*|)\n)*?\1[ \t]*$",
    re.M,
)
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


def split_posts(pasted: str, mode: str = "auto") -> list[str]:
    """In "auto", lines of --- separate posts if there are any, else blank lines, else line ends."""
    if mode not in SPLIT_MODES:
        raise unknown_name("way to split posts", mode, SPLIT_MODES)
    text = _without_outer_blank_lines(storable(unix_lines(pasted)))
    if mode == "whole":
        parts = [text]
    elif mode == "auto" and _RULE.search(text):
        parts = _RULE.split(text)
    elif mode == "blank-lines" or (mode == "auto" and _BLANK_LINE.search(text)):
        parts = _BLANK_LINE.split(text)
    else:
        parts = text.split("\n")
    return [_without_outer_blank_lines(part) for part in parts if part.strip()]


def join_posts(posts: Iterable[str]) -> str:
    """Text that `split_posts` turns back into these posts, unless one of them holds a line of ---."""
    posts = list(posts)
    if not any("\n" in unix_lines(post) for post in posts):
        return "\n\n".join(posts)
    return "\n---\n".join(posts) + ("\n---" if len(posts) == 1 else "")


def prose_posts(file: File, mode: str) -> list[str]:
    if file.format == "pdf":
        return split_posts(without_markers(pdf_text(file, LeftOut())), mode)
    if file.format == "html":
        return split_posts(own_page_text(file.text), mode)
    if file.format != "docx":
        return split_posts(_FRONT_MATTER.sub("", file.text), mode)
    paragraphs = WordFile(file).typed_paragraphs()
    text = _without_outer_blank_lines("\n".join(paragraphs))
    # Word shows a gap after each paragraph, so most people type no empty one.
    return split_posts(text if _BLANK_LINE.search(text) else "\n\n".join(paragraphs), mode)


def _without_outer_blank_lines(text: str) -> str:
    """Unlike `strip`, this keeps the first line's indent and the last line's trailing spaces."""
    if not text.strip():
        return ""
    start = text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1
    end = text.find("\n", len(text.rstrip()))
    return text[start : end if end >= 0 else None]
