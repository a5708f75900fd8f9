import io
import zipfile
from email.message import EmailMessage

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given, settings
from hypothesis import strategies as st

from stylestudio.io import read_document, read_texts
from stylestudio.io.files import File
from stylestudio.io.formats.word.reading import WordFile
from stylestudio.io.formats.word.writing import word_bytes

LAID_OUT = """\
# Report

It leaked 10⁶ litres[^1] of CO₂ at x^(a+b).[^2]

1. One
  - inside
2. Two

A remark.

3. Three

## Again

1. Anew

| Site | Faults |
| --- | --- |
| a \\| b |  |

[^1]: An estimate.

[^2]: Or more."""


def read(document):
    document.save(file := io.BytesIO())
    return WordFile(File("memo.docx", file.getvalue())).document()


def add_xml(paragraph, xml):
    paragraph._p.extend(parse_xml(f"<w:p {nsdecls('w', 'm')}>{xml}</w:p>"))


def test_a_new_word_file_has_the_layout_and_no_metadata():
    data = word_bytes(LAID_OUT)
    assert WordFile(File("new.docx", data)).document() == (LAID_OUT, [])
    written = docx.Document(io.BytesIO(data))
    assert [each.style.name for each in written.paragraphs[:4]] == [
        "Heading 1",
        "Normal",
        "List Number",
        "List Bullet 2",
    ]
    assert [cell.text for cell in written.tables[0].rows[1].cells] == ["a | b", ""]
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert {(each.date_time[0], "docProps" in each.filename) for each in archive.infolist()} == {
            (1980, False)
        }


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.lists(
        st.sampled_from(["Z", "\n", "\n\n", "| ", " |", "# ", "1. ", "[^1]", "[^1]: ", "\x02", "<&", "^("])
    )
)
def test_no_text_is_lost_in_writing(pieces):
    text = "".join(pieces)
    assert WordFile(File("new.docx", word_bytes(text))).document()[0].count("Z") == text.count("Z")


def test_what_its_writer_cannot_see_is_left_out_and_listed(tmp_path):
    document = docx.Document()
    document.styles.add_style("Aside", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    paragraph = document.add_paragraph("It was ")
    paragraph.add_run("never ").font.double_strike = True
    paragraph.add_run("ask Jo ", "Aside")
    add_xml(
        paragraph,
        "<w:del><w:r><w:delText>hardly </w:delText></w:r></w:del><w:ins><w:r><w:t>seen.</w:t></w:r></w:ins>",
    )
    text, notices = read(document)
    assert text == "It was seen."
    assert [(each.split()[0], each.split(": ")[1]) for each in notices] == [
        ("Struck-out", "“never”"),
        ("Hidden", "“ask Jo”"),
        ("Deleted", "“hardly”"),
    ]
    document.save(tmp_path / "posts.docx")
    assert read_texts(tmp_path / "posts.docx") == [text]


def run(words, look):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{words}</w:t></w:r>"


@pytest.mark.parametrize(
    ("look", "expected", "why"),
    [
        ('<w:highlight w:val="black"/>', "[text left out]", "Blacked-out"),
        ('<w:shd w:val="clear" w:fill="000000"/>', "[text left out]", "Blacked-out"),
        ('<w:color w:val="FF0000"/><w:highlight w:val="red"/>', "[text left out]", "Blacked-out"),
        ('<w:color w:val="FAFAFA"/>', "", "Hidden"),
        ('<w:color w:val="FFFFFF"/><w:shd w:val="clear" w:fill="auto"/>', "", "Hidden"),
        ('<w:sz w:val="2"/>', "", "Hidden"),
    ],
)
def test_text_that_cannot_be_read_is_left_out_in_a_cell_too(look, expected, why):
    document = docx.Document()
    add_xml(document.add_paragraph("A"), run("Jo", look))
    add_xml(document.add_table(1, 1, "Table Grid").cell(0, 0).paragraphs[0], run("B", "") + run("Max", look))
    text, notices = read(document)
    assert text == f"A{expected}\n\n| B{expected} |\n| --- |"
    assert notices == [f"{why} text in memo.docx was left out: “Jo”, “Max”"]


def test_white_text_is_seen_only_where_a_cell_or_its_style_is_dark():
    document, white = docx.Document(), '<w:color w:val="FFFFFF"/>'
    table = document.add_table(3, 1, "Light List Accent 1")
    table.cell(2, 0)._tc.get_or_add_tcPr().append(parse_xml(f'<w:shd {nsdecls("w")} w:fill="222222"/>'))
    for row, words in enumerate(("Head", "Copy six", "Total")):
        add_xml(table.cell(row, 0).paragraphs[0], run(words, white))
    assert read(document)[0] == "| Head |\n| --- |\n|  |\n| Total |"


def test_what_cannot_be_carried_gets_a_marker_and_a_notice():
    document = docx.Document()
    simple, fraction = "<m:r><m:t>y=2</m:t></m:r>", "<m:f><m:num><m:r><m:t>1</m:t></m:r></m:num></m:f>"
    add_xml(
        document.add_paragraph(),
        f"<m:oMath>{simple}</m:oMath><m:oMath>{fraction}</m:oMath><w:r><w:drawing/></w:r>",
    )
    document.sections[0].header.paragraphs[0].text = "Jo's copy"
    text, notices = read(document)
    assert text == "y=2[equation left out][picture left out]"
    assert [each.split(" of ")[0] for each in notices] == [
        "Each equation",
        "Each picture",
        "The page headers",
    ]


@pytest.mark.parametrize(("kind", "body"), [("plain", "Café {}"), ("html", "<p>Caf&eacute; <b>{}</b></p>")])
@pytest.mark.parametrize("transfer", ["quoted-printable", "base64"])
def test_a_mail_gives_its_decoded_body(tmp_path, kind, body, transfer):
    message, long = EmailMessage(), "ü" * 90
    message["From"] = "jo@example.org"
    message.set_content(body.format(long), kind, charset="iso-8859-1", cte=transfer)
    message.add_attachment(b"x", "application", "pdf", filename="payslip.pdf")
    (tmp_path / "mail.EML").write_bytes(bytes(message))
    text, notices = read_document(tmp_path / "mail.EML")
    assert text.strip() == f"Café {long}" and "payslip.pdf" in notices[-1]


def test_one_stray_byte_garbles_nothing():
    assert File("a.txt", "naïve — ".encode() + b"it\x92s").text == "naïve — it’s"
