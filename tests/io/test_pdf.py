import random

import pytest

from stylestudio import UserError
from stylestudio.io import read_document, read_texts


def text(words, x=60, y=700, size=11, before=""):
    return f"\nq {before} BT /F1 {size} Tf {x} {y} Td ({words}) Tj ET Q\n"


def lines(*texts, x=60, y=700):
    return "".join(text(each, x, y - 14 * index) for index, each in enumerate(texts))


def pdf(*pages, extra=""):
    """Courier, so that a letter of 11 points is 6.6 wide."""
    resources = "/Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>/ExtGState<</Clear<</ca 0>>>>"
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<<{resources}>>{extra}"
            f"/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(page)}>>stream\n{page}\nendstream")
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


@pytest.fixture
def read(tmp_path):
    def read(*pages, extra=""):
        (tmp_path / "a.pdf").write_bytes(pdf(*pages, extra=extra))
        found, notices = read_document(tmp_path / "a.pdf")
        return found, " ".join(notices[1:])

    return read


SEEN = "The gate, Jo says, was left open at night."


@pytest.mark.parametrize(
    "unseen",
    [
        text("Copy six", y=600, before="1 g"),
        text("Copy six", y=600, before="0.96 g"),
        text("Copy six", y=600, before="0 0 0 0 k"),
        text("Copy six", y=600, size=1),
        text("Copy six", y=600, before="3 Tr"),
        text("Copy six", y=600, before="/Clear gs"),
        text("Copy six", y=600, before="0 0 9 9 re W n"),
        text("Copy six", y=600) + "q 1 g 50 590 200 30 re f Q",
        text("Copy six", before="1 g"),
        text("Copy six", x=700),
        text("Copy six", x=-300),
        text("Copy six", y=-50),
        text("Copy six", y=900),
    ],
)
def test_unseen_text_is_left_out_and_listed(read, unseen):
    assert read(unseen + text(SEEN)) == (SEEN, "Hidden text in a.pdf was left out: “Copy six”")


@pytest.mark.parametrize(
    ("cover", "extra"),
    [
        ("125 697 67 12 re f", ""),
        ("125 699.5 67 9 re f", ""),  # The tails of the letters stick out.
        ("q 67 0 0 12 125 697 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 00> EI Q", ""),
        ("", "/Annots[<</Type/Annot/Subtype/Square/Rect[123 695 194 711]/IC[0 0 0]/C[0 0 0]>>]"),
        ("", "/Annots[<</Type/Annot/Subtype/Redact/Rect[125 697 192 709]>>]"),
    ],
)
def test_blacked_out_text_leaves_a_marker(read, cover, extra):
    found = read(text("It was by gypsy Jojo at night.") + cover, extra=extra)
    assert found == (
        "It was by [text left out] at night.",
        "Blacked-out text in a.pdf was left out: “gypsy Jojo”",
    )


def test_a_bar_over_two_lines_leaves_one_marker_and_thin_marks_are_seen(read):
    page = (
        lines("It was in old_file - by the tall", "night porter, we think.")
        + "218 697 55 12 re 59 683 80 12 re f"
    )
    assert read(page)[0] == "It was in old_file - by [text left out], we think."


def test_text_that_was_painted_over_gives_way_to_the_new(read):
    found, notices = read(text("Signed by Baker") + "q 1 g 50 690 200 30 re f Q" + text("Approved on Monday"))
    assert found == "Approved on Monday" and "Signed by Baker" in notices


def test_pale_underlined_and_white_on_dark_text_is_seen(read):
    page = (
        text(SEEN, size=6, before="0.7 g")
        + "q 0 0 0.4 rg 50 590 400 30 re f Q"
        + text(SEEN, y=600, before="1 g")
    )
    assert read(page + text(SEEN, y=500) + "60 498 270 0.6 re f") == ("\n\n".join([SEEN] * 3), "")


def test_a_struck_out_word_goes(read):
    found = read(text("It was not safe.") + "106 703 20 0.7 re f")
    assert found == ("It was safe.", "Struck-out text in a.pdf was left out: “not”")


def test_a_scan_s_recognised_text_is_read_where_the_picture_has_print(read):
    stripes = f"q 80 0 0 12 58 697 cm BI /W 20 /H 1 /BPC 8 /CS /G /F /AHx ID {'00FF' * 10}> EI Q"
    found, notices = read(stripes + text("It was open", before="3 Tr") + text("Copy", y=500, before="3 Tr"))
    assert found == "It was open" and "Copy" in notices


def test_raised_and_lowered_text_keeps_clear_of_figures(read):
    page = "BT /F1 11 Tf 60 700 Td (It held 10) Tj /F1 7 Tf 4 Ts (-6) Tj /F1 11 Tf 0 Ts ( of CO) Tj /F1 7 Tf -2 Ts"
    assert read(page + " (2) Tj /F1 11 Tf 0 Ts (.) Tj ET")[0] == "It held 10⁻⁶ of CO₂."


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("main-tenance", "maintenance"),
        ("re-port", "report"),
        ("with-out", "without"),
        ("Whit-lock", "Whitlock"),
        ("COM-PLAINT", "COMPLAINT"),
        *((word, word) for word in ("short-staffed", "re-covered", "e-mail", "anti-European", "COVID-19")),
    ],
)
def test_a_hyphen_at_a_line_s_end_goes_only_if_it_broke_the_word(read, broken, whole):
    head, tail = broken.split("-")
    assert read(lines(f"They spoke of {head}-", f"{tail} again."))[0] == f"They spoke of {whole} again."


ROWS = [("Year", "Faults", "Cost"), ("2021", "", "40"), ("2022", "3", "1"), ("2023", "12", "7")]
TABLE = "| Year | Faults | Cost |\n| --- | --- | --- |\n| 2021 |  | 40 |\n| 2022 | 3 | 1 |\n| 2023 | 12 | 7 |"


@pytest.mark.parametrize("top", [760, 400, 100])
def test_a_table_keeps_its_figures_by_their_rows(read, top):
    cells = (
        text(cell, 60 + 90 * column, top - 22 * row)
        for row, own in enumerate(ROWS)
        for column, cell in enumerate(own)
    )
    page = "".join(cells)
    assert read(page, page) == (f"{TABLE}\n\n{TABLE}", "")


def test_a_table_may_be_drawn_by_columns_or_have_cells_of_two_lines(read):
    by_columns = lines("Site", "Mill", "Dock") + lines("Faults", "1", "2", x=200)
    assert read(by_columns)[0] == "| Site | Faults |\n| --- | --- |\n| Mill | 1 |\n| Dock | 2 |"
    tall = (
        lines("The old", "mill")
        + text("1", 200)
        + text("Dock", y=660)
        + lines("two or", "more", x=200, y=660)
    )
    assert read(tall)[0] == "| The old mill | 1 |\n| --- | --- |\n| Dock | two or more |"


def test_lists_and_addresses_keep_their_lines(read):
    items = text("1.") + text("Lock it", 90) + text("2.", y=686) + text("Sign out", 90, 686)
    assert (
        read(items + lines("Jo Reed", "7 Quarry Lane", y=600))[0]
        == "1. Lock it\n2. Sign out\n\nJo Reed\n7 Quarry Lane"
    )


def test_a_sentence_is_whole_across_headers_footnotes_and_columns(read):
    def page(number, body):
        return text(f"- {number + 10} -", 300, 40) + text(f"Stores report, sheet {number}", y=760) + body

    first = lines("The count was made when the", "store held more than") + text("A note.", y=120, size=8)
    second = lines("the books showed, and so we", "asked for a meeting with") + lines(
        "Ms Reed at once.", x=330, y=700
    )
    found, notices = read(page(1, first), page(2, second))
    whole = "The count was made when the store held more than the books showed, and so we asked for a meeting with"
    assert found == f"{whole} Ms Reed at once.\n\nA note." and "Stores report, sheet 2" in notices


@pytest.mark.parametrize("seed", range(8))
def test_every_word_comes_back_in_order_however_the_pages_are_set(read, seed):
    draw = random.Random(seed)
    size, spacing, rotation = draw.choice([7, 10, 12]), draw.choice([1.15, 1.5, 2]), draw.choice([0, 90])
    words = ["gate", "jolly", "Quay", "12", "350", "is,", "why?", "i", "lying;", "A"]
    pages = [[" ".join(draw.choices(words, k=9)) for _ in range(draw.randint(2, 22))] for _ in range(3)]
    drawn = (
        "".join(text(line, y=720 - size * spacing * at, size=size) for at, line in enumerate(page))
        + text(f"Page {number} of 3", y=30)
        for number, page in enumerate(pages, 1)
    )
    found, notices = read(*drawn, extra=f"/Rotate {rotation}")
    assert (found.split(), notices) == (
        [word for page in pages for line in page for word in line.split()],
        "",
    )


def test_a_sample_of_writing_has_no_markers_and_damage_is_named(tmp_path):
    (file := tmp_path / "a.pdf").write_bytes(pdf(text("It was by gypsy Jojo.") + "125 697 67 12 re f"))
    assert read_texts(file) == ["It was by ."]
    file.write_bytes(b"%PDF-1.4\nnothing")
    with pytest.raises(UserError, match="damaged"):
        read_texts(file)
