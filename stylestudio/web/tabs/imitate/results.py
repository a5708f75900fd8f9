"""Rewrites as HTML, with the files that they can be saved as."""

from stylestudio.imitation.api import Imitation
from stylestudio.io import join_posts
from stylestudio.io.formats.rows_as_text import csv_text, jsonl_text
from stylestudio.web.shared.markup import macros

html = macros("imitate")


def results(imitation: Imitation, author: str = "") -> str:
    """An `author` is given for a visitor's own result, and not for an example."""
    records, outputs = list(imitation.records()), [rewrite.output for rewrite in imitation]
    rows = [
        record
        | {name: "; ".join(flag["message"] for flag in record[name]) for name in ("flags", "objections")}
        for record in records
    ]
    files = {
        "txt": outputs[0] if len(outputs) == 1 else join_posts(outputs),
        "csv": "\ufeff" + csv_text(rows, list(rows[0])),  # The mark is what makes Excel read UTF-8.
        "jsonl": jsonl_text(records),
    }
    return html.results(imitation, files, author)
