"""The one reader behind the page and the command line. A path of "-" is standard input."""

from stylestudio.text.reading.corpora import read_corpus, read_texts
from stylestudio.text.reading.documents import read_document
from stylestudio.text.reading.files import SUFFIXES
from stylestudio.text.reading.grid import Row, read_grid
from stylestudio.text.reading.outputs import OutputRow, read_outputs
from stylestudio.text.reading.prose import SPLIT_MODES, join_posts, split_posts
from stylestudio.text.reading.records import Record, read_records

__all__ = [
    "SPLIT_MODES",
    "SUFFIXES",
    "OutputRow",
    "Record",
    "Row",
    "join_posts",
    "read_corpus",
    "read_document",
    "read_grid",
    "read_outputs",
    "read_records",
    "read_texts",
    "split_posts",
]
