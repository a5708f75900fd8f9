"""One whole document as text, from a txt, md, docx, eml, html or pdf file."""

from pathlib import Path

from stylestudio.core.errors import UserError
from stylestudio.io.files import load
from stylestudio.io.formats.html.reading import page_text
from stylestudio.io.formats.mail import is_mail, mail_document
from stylestudio.io.formats.pdf.reading import pdf_text
from stylestudio.io.formats.unseen import LeftOut
from stylestudio.io.formats.word.reading import WordFile


def read_document(path: str | Path) -> tuple[str, list[str]]:
    """The text, and notices about anything in the file that is not in it."""
    if str(path) != "-" and Path(path).is_dir():
        raise UserError(f"{path} is a folder. Name one txt, md, docx or eml file.")
    file = load(path)
    if is_mail(file):
        text, notices = mail_document(file)
    elif file.format in ("txt", "docx"):
        text, notices = WordFile(file).document() if file.format == "docx" else (file.text, [])
    elif file.format in ("html", "pdf"):
        left_out = LeftOut()
        text = pdf_text(file, left_out) if file.format == "pdf" else page_text(file.text, left_out)
        notices = [f"Only the text of {file.name} was read, without its layout, pictures or links."]
        notices += left_out.notices(file.name)
    else:
        raise UserError(
            f"{file.name} is a table or an archive, not a document. Save the text as .txt, .md or .docx."
        )
    if not text.strip():
        raise UserError(" ".join([f"{file.name} holds no text.", *notices]))
    return text, notices
