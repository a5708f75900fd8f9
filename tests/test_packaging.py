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

ROOT = Path(__file__).resolve().parents[1]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(source, folder):
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder / "site", source)
    return {"cwd": folder, "env": {**os.environ, "PYTHONPATH": str(folder / "site")}}


@pytest.mark.model
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_imitates_saves_and_has_its_data(tmp_path, source):
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    elif not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    there = install(next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}", tmp_path)

    script = "from stylestudio.paths import shipped; print(shipped('models'))"
    assert Path(run(sys.executable, "-c", script, **there).strip()).is_relative_to(tmp_path)
    (tmp_path / "examples.txt").write_text(
        "THE BUS IS LATE\nI LOVE THIS SOUP\nMY DOG IS ASLEEP\nWE WON THE GAME"
    )
    command = [
        tmp_path / "site/bin/stylestudio",
        "imitate",
        "-",
        "--examples",
        "examples.txt",
        "--json",
        "--save",
    ]
    assert "coffee" in json.loads(run(*command, input="The coffee is cold.", **there))["output"].lower()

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
