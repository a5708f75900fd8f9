"""Plug-ins, the notebook's API and manifests."""

import json
import os
import runpy
import sys
from functools import partial
from pathlib import Path

import pandas as pd
import pytest

from stylestudio import UserError, Workbench, anonymize, imitate
from stylestudio.cli import main
from stylestudio.core.plugins import Plugin
from stylestudio.evaluation.attack.imported import _parts
from stylestudio.store.runs import runs_of

POSTS = pd.DataFrame(
    {"author": author, "text": f"{word} number {number}{'!' * at}"}
    for at, (author, word) in enumerate([("ann", "Post"), ("bob", "A LOUD one,"), ("cat", "just another")])
    for number in range(3)
)
CODE = """
def shout(texts, examples):
    return [text.upper() for text in texts]

def shapes(texts):
    return [[sum(map(str.isupper, text)), text.count("!"), 1] for text in texts]

def alike(originals, rewrites):
    return [float(a.lower() == b.lower()) for a, b in zip(originals, rewrites)]
"""


@pytest.fixture
def own(tmp_path):
    (file := tmp_path / "own.py").write_text(CODE)
    POSTS.to_csv(tmp_path / "posts.csv", index=False)
    return file


@pytest.mark.model
def test_the_example_goes_from_nothing_to_a_paired_test(capsys):
    bench = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "own_method.py"))["bench"]
    assert set(bench.leaderboard()["method"]) == {"same_ending", "capi"}
    assert bench.compare("same_ending", "capi")["p_value"].between(0, 1).all()
    assert "p_value" in capsys.readouterr().out


def test_functions_serve_as_method_and_meters_and_a_changed_one_is_another_run(own):
    bench, functions = Workbench(POSTS), runpy.run_path(str(own))

    def end(texts, examples, mark, seed):
        return [f"{text}{mark}{seed}" for text in texts]

    first = bench.run(partial(end, mark="!"), seed=3)
    assert first["output"].str.endswith("!3").all()
    assert set(bench.run(partial(end, mark="!"), seed=3)["method"]) == {"end-seed3"}
    assert bench.run(partial(end, mark="?"), seed=3)["output"].str.endswith("?3").all()
    assert bench.add_outputs(first.assign(method="theirs")) == ["theirs"]
    scores = bench.score(encoder=functions["shapes"], meaning=functions["alike"])
    assert len(scores) == 18 and scores["signature"].str.match(r"encoder:shapes@\w+\|meaning:alike@").all()
    assert bench.compare("end-seed3", "theirs")["difference"].eq(0).all()
    assert len(Workbench("frame").posts()) == 9


def test_a_notebook_s_function_changes_its_signature_with_the_values_that_it_uses():
    def signature(mark):
        space = {"__name__": "notebook", "MARK": mark}
        exec(
            "def helper(t): return t + MARK\ndef f(texts, examples): return [helper(t) for t in texts]", space
        )
        return Plugin("f", space["f"]).signature

    assert signature("!") == signature("!") != signature("?")


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda texts, _: "one", "1 results for 2"),
        (lambda texts, _: [1, 2], "not text"),
        (lambda *_: 1 / 0, "ZeroDivision"),
    ],
)
def test_a_function_s_fault_is_named(function, cause):
    with pytest.raises(UserError, match=cause):
        imitate(["a", "b"], ["c"], function)


def test_a_location_is_no_method_s_name_where_a_visitor_could_give_it(own):
    own.write_text("raise SystemExit")
    for call in (partial(imitate, "a", "b"), partial(anonymize, "Some words.")):
        with pytest.raises(UserError, match="There is no method"):
            call(f"{own}:shout")


def test_an_edit_that_keeps_a_file_s_size_and_time_is_seen(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    file = tmp_path / "edited.py"
    for answer in (1, 2):
        file.write_text(f"f = lambda: {answer}")
        os.utime(file, (0, 0))
        assert Plugin("f", f"{file}:f").function() == answer


def test_a_manifest_reruns_and_names_each_difference(own, db, tmp_path, capsys, monkeypatch):
    posts, manifest = str(tmp_path / "posts.csv"), tmp_path / "manifest.json"
    assert main(["run", posts, "--method", f"{own}:shout", "--targets-per-source", "1"]) == 0
    assert main(["run", posts, "--method", "punc", "--seed", "4"]) == 0
    assert main(["score", posts, "--encoder", f"{own}:shapes", "--meaning", f"{own}:alike"]) == 0
    assert main(["report", "--manifest", str(manifest)]) == 0
    assert runs_of(db, 1)[0].models["code"].startswith("shout@")
    monkeypatch.setenv("STYLESTUDIO_HOME", str(tmp_path / "elsewhere"))
    assert [main(["reproduce", str(manifest), *corpus]) for corpus in ([], [posts])] == [2, 0]
    assert capsys.readouterr().out.endswith("\nThe results are the same.\n")

    written = json.loads(manifest.read_text())
    written["runs"][1]["versions"]["numpy"] = "0.1"
    manifest.write_text(json.dumps(written))
    own.write_text(CODE.replace("text.upper()", "text.lower()"))
    assert main(["run", posts, "--method", f"{own}:shout"]) == 0
    assert main(["reproduce", str(manifest)]) == 1
    printed = capsys.readouterr().out
    for named in (
        "shout: the model code was shout@",
        "shout: outputs differ for 3 of 3",
        "the package numpy was 0.1",
    ):
        assert named in printed
    assert "punc-seed4: outputs" not in printed


def test_a_whole_rewritten_document_is_cut_where_its_sentences_stood():
    sentences = ["The shop is shut today.", "We waited for an hour.", "Then we all went home."]
    output = "Today the shop is closed. For one hour, we waited. After that, we all went home."
    assert _parts(" ".join(sentences), output, sentences) == [
        "Today the shop is closed.",
        "For one hour, we waited.",
        "After that, we all went home.",
    ]
