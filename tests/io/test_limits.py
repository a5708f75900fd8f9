"""Small uploads that would unpack into very many objects."""

import gzip
import io
import subprocess
import sys
import zipfile
import zlib

import docx
import openpyxl
import pytest

from stylestudio.web.security.limits import UNPACKED_BYTES

READER = """
import resource, sys
import psutil
from stylestudio import UserError
from stylestudio.io import read_corpus, read_texts
from stylestudio.io.limits import unpacking_at_most
import bs4, docx, openpyxl, pypdfium2

cap = psutil.Process().memory_info().vms + 500 * 10**6
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for path in sys.argv[2:]:
    for read in (read_texts, read_corpus):
        try:
            with unpacking_at_most(int(sys.argv[1])):
                read(path)
            print(path, "was read")
        except UserError as error:
            print(path, error)
"""


def repeated(head, piece, tail=b""):
    return head + piece * (UNPACKED_BYTES * 9 // 10 // len(piece)) + tail


def office_file(empty, part, before, piece):
    empty.save(saved := io.BytesIO())
    with (
        zipfile.ZipFile(saved) as old,
        zipfile.ZipFile(filled := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            head, _, tail = old.read(name).partition(before)
            new.writestr(name, repeated(head, piece, before + tail) if name == part else old.read(name))
    return filled.getvalue()


def bombs():
    book = openpyxl.Workbook()
    book.active.append(["author", "text"])
    yield "cells.xlsx", office_file(book, "xl/worksheets/sheet1.xml", b"</row>", b"<c/>")
    yield "paragraphs.docx", office_file(docx.Document(), "word/document.xml", b"</w:body>", b"<w:p/>")
    yield "stream.pdf", b"%PDF-1.4\nstream\n" + zlib.compress(b" " * 2 * UNPACKED_BYTES) + b"endstream"
    for name, text in {
        "lines.txt": repeated(b"", b"a\n"),
        "rows.csv": repeated(b"author,text\n", b"a,b\n"),
        "columns.csv": repeated(b"author;text", b";a"),
        "ragged.csv": b"author,text" + b",a" * 20_000 + b"\na,b" * 100_000,
        "items.json": repeated(b"[", b"{},", b"{}]"),
        "joined.jsonl": repeated(b"", b"1 "),
        "tags.html": repeated(b"<html>", b"<p>a"),
    }.items():
        yield f"{name}.gz", gzip.compress(text, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
def test_each_is_refused_by_its_size_under_a_memory_cap(tmp_path):
    names = [name for name, data in bombs() if (tmp_path / name).write_bytes(data)]
    done = subprocess.run(
        [sys.executable, "-c", READER, str(UNPACKED_BYTES), *names],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    for name, as_posts in zip(names, done.stdout.splitlines()[::2], strict=True):
        assert as_posts.startswith(name) and " over " in as_posts
    assert "was read" not in done.stdout
