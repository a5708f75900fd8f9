"""The Evaluate tab shows what its controls say, and leaves its reader where they are."""

import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from stylestudio.cli import main
from stylestudio.evaluation.runs.grid import run_method
from stylestudio.io.demo import demo_corpus
from stylestudio.io.saving import save_jsonl
from stylestudio.store.corpora import list_corpora
from stylestudio.store.runs import runs_of
from stylestudio.study.studies import list_studies, store_demo_corpus
from stylestudio.web.tabs.evaluate.view import Choices
from tests.evaluation.stored import PAIRS, SIGNATURE, add_corpus, add_run, rising
from tests.evaluation.test_workbench import CODE, POSTS
from tests.support import Server
from tests.web.pages import go_to, press, upload
from tests.web.test_evaluate_page import await_job, choose, open_tab, section

pytestmark = pytest.mark.browser


@pytest.fixture
def corpus(db):
    """The worst pair of `up` is the first, and that of `down` the last."""
    added = add_corpus(db)
    add_run(db, added, "up", rising(0.5))
    add_run(db, added, "down", rising(0.3, -0.01))
    return added


def selected(page, name):
    expect(page.get_by_role("tab", name=name, exact=True)).to_have_attribute("aria-selected", "true")


@pytest.mark.parametrize("openings", [2, pytest.param(20, marks=pytest.mark.slow)])
def test_a_link_opens_its_pair_in_view_every_time(server, corpus, page, openings):
    for source, target in (PAIRS[5:] * 2)[:openings]:
        tab = page.context.new_page()
        tab.goto(server.url + Choices(corpus, SIGNATURE, method="down", source=source, target=target).link())
        expect(tab.locator("#ss-pair h3")).to_be_in_viewport()
        tab.wait_for_timeout(2000)
        assert tab.locator("#ss-pair h3").inner_text() == f"{source} → {target}"
        tab.close()


def test_a_link_to_what_is_not_on_show_leaves_a_notice_and_no_other_scores(server, corpus, page):
    page.goto(server.url + Choices(corpus, SIGNATURE, method="withheld", source="s1", target="t1").link())
    expect(page.locator("#ss-pair")).to_contain_text("needs the researcher's key")
    for tab in ("Imitate", "Evaluate"):
        go_to(page, tab)
    page.wait_for_timeout(2000)
    assert page.locator("#ss-pair").inner_text().endswith("You can choose another.")
    choose(page, "Method", "down")
    expect(page.locator("#ss-pair h3")).to_have_text("s3 → t3")


def test_a_late_answer_moves_nobody_and_overwrites_no_choice(server, corpus, page):
    @contextmanager
    def answers_held():
        held = []
        page.route("**/queue/join*", lambda route: held.append(route))
        yield
        while not held:
            page.wait_for_timeout(100)
        page.route("**/queue/join*", lambda route: route.continue_())
        for route in held:
            route.continue_()

    page.goto(server.url)
    expect(page.get_by_role("button", name="Rewrite", exact=True)).to_be_visible()
    with answers_held():
        go_to(page, "Evaluate")
        section(page, "Pairs")
    expect(page.locator("#ss-pair h3")).to_have_text("s0 → t0")
    selected(page, "Pairs")
    with answers_held():
        choose(page, "Method", "down")
        choose(page, "Source", "s1")
    expect(page.locator("#ss-pair h3")).to_have_text("s1 → t0")
    expect(page.locator(".ss-legend")).to_contain_text("of down")
    page.reload()
    selected(page, "Evaluate"), selected(page, "Pairs")


@pytest.mark.slow
def test_a_plug_in_appears_and_the_view_outlives_a_job_and_a_restart(db, corpus, page, tmp_path, monkeypatch):
    (package := tmp_path / "package").mkdir()
    (package / "outside.py").write_text(CODE)
    (package / "pyproject.toml").write_text(
        '[build-system]\nrequires = ["hatchling"]\nbuild-backend = "hatchling.build"\n'
        '[project]\nname = "outside"\nversion = "1.2"\n[tool.hatch.build]\ninclude = ["outside.py"]\n'
        + "".join(
            f'[project.entry-points."stylestudio.{kind}"]\n{name} = "outside:{name}"\n'
            for kind, name in (("method", "shout"), ("encoder", "shapes"), ("meaning", "alike"))
        )
    )
    install = ["install", "--no-build-isolation", "--target", tmp_path / "site", package]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    with Server(tmp_path / "log") as server:
        open_tab(page, server.researcher_url)
        section(page, "Add results")
        choose(page, "Author encoder", "shapes"), choose(page, "Meaning scorer", "alike")
        choose(page, "Method to run", "shout")
        press(page, "Run and score")
        section(page, "Pairs")
        await_job(page, "shout has outputs")
        page.wait_for_timeout(1500)
        selected(page, "Pairs")
        expect(page.locator(".ss-legend")).to_contain_text("of up")

        server.kill(), server.start()
        choose(page, "Method", "down")
        expect(page.locator("#ss-pair h3")).to_have_text("s3 → t3")
        choose(page, "Meters", "shapes + alike (1 method)")
        section(page, "Leaderboard")
        expect(page.locator("#ss-board")).to_contain_text(re.compile(r"shout.*encoder:shapes@1\.2\+", re.S))
    assert runs_of(db, corpus)[-1].models["code"].startswith("shout@1.2+")


def test_an_import_is_named_sensibly_and_can_be_renamed_and_deleted(db, server, corpus, page, tmp_path):
    save_jsonl(file := tmp_path / "corpus.jsonl", POSTS.to_dict("records"))
    open_tab(page, server.researcher_url)
    section(page, "Add results")
    chosen = page.locator("#ss-evaluate").get_by_label("Corpus", exact=True)
    for name in ("", "Mine"):
        page.locator("#ss-corpus-file input[type=file]").set_input_files(file)
        expect(page.locator("#ss-corpus-file .file-preview")).to_be_visible()
        page.get_by_label("Name for a new corpus").fill(name)
        press(page, "Import and score")
        expect(chosen).to_have_value(name or "Corpus of 3 authors", timeout=60_000)
    section(page, "Runs")
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Delete")
    expect(chosen).to_have_value("made-up")
    choose(page, "Rename or delete", "up")
    page.get_by_label("New name").fill("rising")
    press(page, "Rename")
    expect(page.locator("#ss-runs")).to_contain_text("rising")
    choose(page, "Rename or delete", "down")
    press(page, "Delete")
    expect(page.locator("#ss-runs")).not_to_contain_text("down")
    assert ([each.name for each in list_corpora(db)], [run.label for run in runs_of(db, corpus)]) == (
        ["made-up"],
        ["rising"],
    )


def test_studies_offer_the_demo_s_methods_show_no_stale_cost_and_leave_the_leaderboard(
    db, server, corpus, page
):
    run_method(db, store_demo_corpus(db), "capi")
    page.goto(server.researcher_url)
    go_to(page, "Studies")
    page.get_by_role("checkbox", name="capi").check()
    page.get_by_role("checkbox", name="Real posts").uncheck()
    page.get_by_role("radio", name="meaning").check()
    page.get_by_label("Items", exact=True).fill("10")
    press(page, "Check the design")
    expect(page.locator("#study-plan")).to_contain_text("Cost")
    page.get_by_label("Items", exact=True).fill("100")
    expect(page.locator("#study-plan")).not_to_contain_text("Cost")
    page.get_by_label("Study name").fill("Pilot one")
    press(page, "Create the study")
    expect(page.locator("#study-launch")).to_contain_text("It costs about")
    expect(page.locator("#study-launch")).to_contain_text(
        f"It costs about {list_studies(db)[0].plan['cost']:,.2f}"
    )
    with page.expect_download() as download:
        press(page, "Download results")
    assert download.value.suggested_filename == "Pilot-one-results.zip"
    page.reload()
    expect(page.locator("#study-launch")).to_be_visible()
    go_to(page, "Evaluate")
    expect(page.locator("#ss-board tbody tr")).to_have_count(2)
    assert main(["study", "delete", "Pilot one"]) == 0


def test_attribute_names_its_example_and_keeps_text_as_text(server, page, tmp_path):
    page.goto(f"{server.url}/?tab=attribute")
    box = page.get_by_label("Who wrote this?")
    box.fill(box.input_value() + " <b>indeed</b>")
    press(page, "Weigh the evidence")
    result = page.locator("#attribute-result")
    expect(result).to_contain_text("points to Baron von Aside", timeout=120_000)
    expect(result).to_contain_text(re.compile("not proof.*Burrows' Delta.*<b>indeed</b>", re.S))
    assert (
        result.locator(".ss-post mark.ss-style").count() and result.locator(".ss-post mark.ss-topic").count()
    )
    expect(page.locator("#attribute-stale")).to_have_text("")
    box.fill("Another text.")
    expect(page.locator("#attribute-stale")).to_contain_text("Out of date")

    files = [tmp_path / f"Alice essay {number}.txt" for number in (1, 2)]
    for number, file in enumerate(files):
        file.write_text(" ".join(demo_corpus().texts["Auntie Ellipsis"][number::2]), encoding="utf-8")
    upload(page, "Upload the candidates", *files)
    expect(page.get_by_role("row", name="Alice essay 1, Alice essay 2")).to_be_visible()
    press(page, "Weigh the evidence")
    expect(result).to_contain_text("Cannot tell. The text has 2 words", timeout=120_000)
    expect(result).not_to_contain_text("What speaks for")
