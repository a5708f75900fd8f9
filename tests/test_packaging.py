"""The project installs outside its checkout, with its data, and runs there."""

import json
import os
import re
import subprocess
import sys
from importlib.metadata import Distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from playwright.sync_api import expect

from tests.support import SHOUTING, Server
from tests.web.pages import go_to

ROOT = Path(__file__).resolve().parents[1]
TABS = {
    "Imitate": "Another example",
    "Anonymize": "Upload a document",
    "Evaluate": "Fill this tab from the demo corpus",
    "Annotate": "Guess the author",
    "Studies": "Check the design",
}


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(source, folder):
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder / "site", source)
    return {"cwd": folder, "env": {**os.environ, "PYTHONPATH": str(folder / "site")}}


@pytest.mark.model
@pytest.mark.browser
@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.slow)])
def test_an_installed_copy_rewrites_serves_every_tab_and_has_its_data(tmp_path, source, monkeypatch, request):
    if source == "wheel":
        run(sys.executable, "-m", "build", "--installer", "uv", "--outdir", tmp_path, ROOT)
    elif not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    there = install(next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}", tmp_path)

    script = "from stylestudio.core.paths import shipped; print(shipped('models'))"
    assert Path(run(sys.executable, "-c", script, **there).strip()).is_relative_to(tmp_path)
    (tmp_path / "examples.txt").write_text("\n".join(SHOUTING))
    command = [
        tmp_path / "site/bin/stylestudio",
        "imitate",
        "-",
        "--examples",
        "examples.txt",
        "--quick",
        "--json",
        "--save",
    ]
    assert "coffee" in json.loads(run(*command, input="The coffee is cold.", **there))["output"].lower()

    document = "However, we don't think that the 12 reports were read."
    assert "the 12 " in run(command[0], "anonymize", "-", "--method", "gan", input=document, **there)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", there["env"]["PYTHONPATH"])
    page = request.getfixturevalue("page")
    with Server(tmp_path / "server.log") as server:
        page.goto(server.researcher_url)
        for tab, text in TABS.items():
            go_to(page, tab)
            expect(page.get_by_text(text).filter(visible=True).first).to_be_visible(timeout=60_000)
    assert "Traceback" not in server.log.read_text()

    if source == "wheel":
        package = tmp_path / "site" / "stylestudio"
        for folder, copy in (
            ("stylestudio", package),
            ("models", package / "_data/models"),
            ("db", package / "_data/db"),
        ):
            own = [
                file
                for file in (ROOT / folder).rglob("*")
                if file.is_file() and "__pycache__" not in file.parts
            ]
            assert [file for file in own if not (copy / file.relative_to(ROOT / folder)).is_file()] == []
        declared = Distribution.at(next((tmp_path / "site").glob("*.dist-info"))).requires
        listed = re.findall(r"^[a-z].*", (ROOT / "requirements.txt").read_text(), re.M)
        assert {Requirement(line) for line in declared if "extra ==" not in line} == set(
            map(Requirement, listed)
        )
