import json

import pytest
from openpyxl import Workbook
from sklearn.metrics import cohen_kappa_score

from stylestudio.cli import main
from stylestudio.core.errors import UserError
from stylestudio.io.formats.rows_as_text import csv_text
from stylestudio.study.ratings.reading import read_ratings

COUNTS = [[2, 0], [1, 1], [0, 2], [0, 2], [1, 1]]
PAIRS = ["xx", "xy", "yy", "yy", "yx"]
LONG = "".join(
    f"{item},{who},{label}\n"
    for item, pair in enumerate(PAIRS)
    for who, label in zip("ab", pair, strict=True)
)
WIDE = "".join(f"{item},{pair[0]},{pair[1]}\n" for item, pair in enumerate(PAIRS))
QUALTRICS = """\
StartDate,Progress,ResponseId,Q1,Q2,Q3,Q4,Q5
Start Date,Progress,Response ID,One?,Two?,Three?,Four?,Five?
"{""ImportId"":""startDate""}",{},{},{},{},{},{},{}
2025-01-02,100,R_1,x,x,y,y,y
2025-01-02,100,R_2,x,y,y,y,x
"""


@pytest.fixture
def read(tmp_path):
    def from_text(text, layout=None, name="ratings.csv"):
        (tmp_path / name).write_text(text)
        return read_ratings(tmp_path / name, layout)

    return from_text


@pytest.mark.parametrize("name", ["cac.raw4raters.csv", "distrib.6raters.csv", "cont3x3abstractors.csv"])
def test_published_coefficients_to_four_decimals(shared_data, capsys, name):
    folder = shared_data / "agreement"
    expected = json.loads((folder / "expected.json").read_text())[name]
    expected = {"percent": expected["pa"], "fleiss_kappa": expected.get("scott_pi"), **expected}
    assert main(["agreement", str(folder / name), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert list(printed) == ["percent", "fleiss_kappa", "krippendorff_alpha", "gwet_ac1"]
    for coefficient, found in printed.items():
        assert found["value"] == pytest.approx(expected[coefficient], abs=5e-5)
        assert found["low"] < found["value"] < found["high"]


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("item,annotator,label\n" + LONG, "long"),
        ("Our ratings\n\nUnit;Rater;Rating\n" + LONG.replace(",", ";"), "long"),
        ("item,annotator,label\n" + LONG + "０,a, Ｘ\n0,c,\n1,c,NA\n", "long"),
        ("text,Ann,Bob\n" + WIDE, "wide"),
        ("Our ratings,,\nitem,Ann,Bob\n" + WIDE, "wide"),
        ("item,rater1,rater2,comment\n" + WIDE.replace("\n", ",fine\n"), "wide"),
        ("rater1,rater2\n1,1.0\n1,2.0\n2,2.0\n2,2.0\n2,1.0\n", "wide"),
        ("task,worker,label\n" + LONG, "long"),
        (
            "Answer.comment,HITId,WorkerId,Answer.same\n" + "".join(f"ok,{row}\n" for row in LONG.split()),
            "long",
        ),
        (WIDE, "wide"),
        (
            "Ann,Bob,Item,Ann confidence\n" + "".join(f"{a},{b},{n},x\n" for n, (a, b) in enumerate(PAIRS)),
            "wide",
        ),
        (
            "Timestamp,A?,B?,C?,D?,E?,Any comments?\n1/2/25 9:00,x,x,y,y,y,\n1/2/25 9:05,x,y,y,y,x,no\n",
            "raters",
        ),
        (QUALTRICS, "raters"),
        ("item,x,y,Total\n" + "".join(f"i{n},{x},{y},2\n" for n, (x, y) in enumerate(COUNTS)), "counts"),
        (",x,y,Total\nx,1,1,2\ny,1,2,3\nTotal,2,3,5\n", "table"),
    ],
)
def test_every_layout_gives_the_same_counts(read, text, layout):
    ratings = read(text)
    assert (ratings.layout, sorted(ratings.counts)) == (layout, sorted(COUNTS))


def test_a_label_used_once_is_pointed_out(read):
    assert read(f"item,annotator,label\n{LONG}0,c,xx\n").notes[-1] == (
        "Labels used only once, which may be typing errors: xx."
    )


def test_json_lines_are_read(read):
    lines = [
        json.dumps(dict(zip(["item", "annotator", "label"], row.split(","), strict=True)))
        for row in LONG.split()
    ]
    assert read("\n".join(lines), name="ratings.jsonl").counts == COUNTS


def test_numbers_that_could_be_labels_or_counts_need_a_layout(read):
    text = "item,ann,bob\n1,1,2\n2,2,2\n"
    with pytest.raises(UserError, match="--layout wide"):
        read(text)
    assert read(text, "wide").counts == [[1, 1], [0, 2]]
    assert read(text, "counts").counts == [[1, 2], [2, 2]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("item,annotator,label\n1,a,x\n1,a,y\n", "line 3: a gave item 1 the label 'y', but 'x' on line 2"),
        ("item,annotator,label\n1,,x\n", "line 2: this rating has no annotator"),
        ("question,who,verdict\n" + LONG, "name its columns with --item"),
        ("item,ann,bob,greeting\n1,x,y,Hello\n2,x,x,Bye\n", "'greeting' shares no label"),
        ("type,x,y\nx,1,about 3\ny,1,2\n", "line 2: 'about 3' is not a count"),
        ("type,x,y,note\nx,1,1,ok\ny,1,2,ok\n", "could be labels or counts"),
        ("name,one,two\nann,x,y\nbob,x,y\n", "--layout raters or --layout wide"),
        ("HITId,WorkerId,Answer.a,Answer.b\n1,w,x,y\n", "Name one with --label: Answer.a, Answer.b"),
        ("item,annotator,label\n", "has no ratings"),
        ("", "has no ratings"),
        ("just some words\n", "expected a header"),
    ],
)
def test_a_file_that_could_be_misread_is_refused(read, text, message):
    with pytest.raises(UserError, match=message):
        read(text)


def test_flags_name_the_columns_and_the_gaps(tmp_path, capsys):
    (tmp_path / "odd.csv").write_text("verdict,who,what\nYes,a,1\nYes,b,1\nNo,a,2\nNo,b,2\nNone,c,2\n")
    command = ["agreement", str(tmp_path / "odd.csv"), "--json", "--item", "What", "--annotator", "who"]
    assert main([*command, "--label", "verdict"]) == 0
    assert "None was read as a label" in capsys.readouterr().err
    assert main([*command, "--label", "verdict", "--missing", "None"]) == 0
    assert json.loads(capsys.readouterr().out)["percent"]["value"] == 1


@pytest.mark.parametrize(
    "sheets",
    [
        {
            "About": "Read me\nfirst",
            "1": "item,ann,bob\n0,x,x\n1,x,y",
            "2": "item,ann,bob\n2,y,y\n3,y,y\n4,y,x",
        },
        {
            who: "item,label\n" + "\n".join(f"{n},{pair[at]}" for n, pair in enumerate(PAIRS))
            for at, who in enumerate("ab")
        },
    ],
)
def test_every_sheet_of_ratings_is_read(tmp_path, sheets):
    book = Workbook(write_only=True)
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(tmp_path / "ratings.xlsx")
    assert read_ratings(tmp_path / "ratings.xlsx").counts == COUNTS


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("item,ann,bob\na,1,2\nb,2,2\nc,10,2\nd,10,10\ne,1,10\n", ["--order", "1,2,10", "--layout", "wide"]),
        (
            "item;ann;bob\na;low;Mid\nb;mid;mid\nc;high;mid\nd;high;high\ne;low;high\n",
            ["--order", "Low, mid, high"],
        ),
        (
            "item,annotator,label\na,bob,2\na,ann,1\nb,ann,2\nb,bob,2\nc,ann,3\nc,bob,2\nd,bob,3\nd,ann,3\ne,bob,3\ne,ann,1",
            ["--ordinal"],
        ),
    ],
)
def test_two_annotators_on_a_scale_get_cohen_s_weighted_kappa(tmp_path, capsys, text, flags):
    (file := tmp_path / "ratings.csv").write_text(text)
    assert main(["agreement", str(file), "--json", *flags]) == 0
    expected = cohen_kappa_score([1, 2, 3, 3, 1], [2, 2, 2, 3, 3], weights="quadratic")
    assert json.loads(capsys.readouterr().out)["cohen_weighted_kappa"]["value"] == pytest.approx(
        expected, abs=1e-9
    )


def test_a_scale_of_words_needs_its_order(tmp_path, capsys):
    (file := tmp_path / "ratings.csv").write_text("item,ann,bob\na,low,mid\nb,high,high\nc,mid,mid\n")
    assert [main(["agreement", str(file), *flags]) for flags in (["--ordinal"], ["--order", "low,high"])] == [
        2,
        2,
    ]
    assert capsys.readouterr().err.count("--order") == 2


def rated_twice(pairs):
    rows = [
        {"item": item, "annotator": who, "label": label}
        for item, pair in enumerate(pairs)
        for who, label in zip("ab", pair, strict=True)
    ]
    return csv_text(rows, ["item", "annotator", "label"])


@pytest.mark.parametrize(
    "same",
    [
        ("sport,money", "money, sport"),
        ("Sport;Money;", "money;sport"),
        ("sport|money", "money | sport"),
        ('["sport", "money"]', "['money', 'sport']"),
    ],
)
def test_cells_with_several_labels_agree_when_they_hold_the_same_ones(tmp_path, capsys, same):
    pairs = [same, ("sport", "sport"), ("art", "art"), (same[0], "sport")]
    (tmp_path / "long.csv").write_text(rated_twice(pairs))
    wide = [{"item": item, "rater1": first, "rater2": second} for item, (first, second) in enumerate(pairs)]
    (tmp_path / "wide.csv").write_text(csv_text(wide, list(wide[0])))
    for name in ("long.csv", "wide.csv"):
        assert main(["agreement", str(tmp_path / name), "--json"]) == 0
        printed = capsys.readouterr()
        assert json.loads(printed.out)["percent"]["value"] == 0.75
        assert "Some cells hold several labels" in printed.err


@pytest.mark.parametrize(
    ("pairs", "mark"),
    [
        ([("1,2", "2,1"), ("3", "3")], ","),
        ([("1,0", "0,1"), ("3", "3")], ","),
        ([("x,y,z", "z,y,x"), ("y,x,z", "y,x,z")], ","),
        ([("sport/art", "art/sport"), ("art", "art")], "/"),
        ([("sport art", "art sport"), ("art", "art")], " "),
    ],
)
def test_where_the_order_in_a_cell_may_matter_the_file_is_refused_until_told(tmp_path, capsys, pairs, mark):
    (file := tmp_path / "ratings.csv").write_text(rated_twice(pairs))
    assert main(["agreement", str(file)]) == 2
    assert f"add --separator '{mark}'" in capsys.readouterr().err
    for separator, percent in ((mark, 1), ("", 0.5)):
        assert main(["agreement", str(file), "--separator", separator, "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["percent"]["value"] == percent


@pytest.mark.parametrize(
    "labels",
    [["2", "2,2", "2,5"], ["a", "a+", "c++"], ["x beats y", "y beats x"], ["yes, a little", "yes, a lot"]],
)
def test_single_labels_with_such_marks_stay_apart(read, labels):
    ratings = read(rated_twice([(label, label) for label in labels]))
    assert ratings.labels == labels and "several labels" not in " ".join(ratings.notes)
