import io
import json
import subprocess
import sys

import pytest

from stylestudio.cli import main


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "texts.txt").write_text("It is late.\n\nNA\n")
    (tmp_path / "both.csv").write_text("author,text\nann,GO HOME\nann,STOP THAT\nbob,quiet now\n")


def test_json_has_one_object_a_post_and_saving_records_how_it_was_made(files, capsys):
    command = [
        "imitate",
        "texts.txt",
        "--examples",
        "both.csv",
        "--target",
        "ann",
        "--method",
        "capi",
        "--seed",
        "7",
    ]
    for _ in range(2):
        assert main([*command, "--json", "--save"]) == 0
        records = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(record["input"], record["output"]) for record in records] == [
        ("It is late.", "IT IS LATE."),
        ("NA", "NA"),
    ]
    main(["saved"])
    saved = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(record["output"], record["method"], record["seed"]) for record in saved] == [
        ("IT IS LATE.", "capi", 7),
        ("NA", "capi", 7),
    ]


def test_standard_input_in_results_out_and_warnings_apart(files, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"HELLO THERE\nalready low\n")))
    assert main(["imitate", "-", "--examples", "both.csv", "--target", "bob", "--method", "capi"]) == 0
    printed = capsys.readouterr()
    assert printed.out == "hello there\n\nalready low\n"
    assert "Post 2: Unchanged" in printed.err


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("imitate gone.txt --examples texts.txt", "gone.txt"),
        ("imitate texts.txt --examples both.csv", "--target"),
        ("imitate - --examples -", "not both"),
        ("imitate texts.txt --examples texts.txt --method cappi", "Did you mean 'capi'"),
        ("imitate texts.txt --examples texts.txt --method styll --model ./nowhere", "not a model folder"),
        ("run both.csv --method capi --out nowhere/x.jsonl", "Cannot write"),
        ("run both.csv --method capi --out both.csv", "one of the inputs"),
        ("run both.csv --method capi --targets-per-source 0", "1 or more"),
        ("score both.csv", "nothing to score"),
        ("identify both.csv --method capi", "no stored run"),
    ],
)
def test_a_mistake_exits_2_with_one_message(files, capsys, command, message):
    assert main(command.split()) == 2
    printed = capsys.readouterr()
    assert (printed.out, message in printed.err) == ("", True), printed.err


def test_doctor_says_what_is_missing_and_how_to_get_it(capsys, monkeypatch):
    monkeypatch.setenv("STYLESTUDIO_MODEL_REWRITER", "nobody/nothing")
    assert main(["doctor"]) == 0
    printed = capsys.readouterr().out
    assert "Profile:  tiny" in printed
    assert (
        "missing  rewriter: nobody/nothing. It downloads on first use, or run `hf download nobody/nothing`"
        in printed
    )


def test_building_the_page_imports_no_model_library():
    script = (
        "import sys; from stylestudio.web.server import *; build_page(Context(Database(), Jobs(), Access()));"
        "print(sorted({'torch', 'transformers', 'spacy', 'nltk', 'faiss'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"
