import csv
import gzip
import re

import pytest
from playwright.sync_api import expect

from stylestudio.io.demo import demo_corpus
from stylestudio.io.formats.rows_as_text import csv_text, jsonl_text
from stylestudio.store.corpora import save_corpus
from stylestudio.store.results import count_written_pairs
from stylestudio.text.corpus import Post
from tests.evaluation.stored import PAIRS, PAPER_SIGNATURE, add_corpus, add_run, rising

pytestmark = pytest.mark.browser

JOB = 400_000  # Milliseconds, for a job that loads models on a busy machine.
expect.set_options(timeout=30_000)


def open_tab(page, url):
    page.goto(url)
    page.get_by_role("tab", name="Evaluate").click()
    expect(page.get_by_text("Loading results")).to_be_hidden()


def section(page, name):
    page.locator("#ss-evaluate").get_by_role("tab", name=name).click()


def choose(page, label, option):
    page.locator("#ss-evaluate").get_by_label(label, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()


def start_import(page, outputs, corpus=None):
    section(page, "Add results")
    for field, path in (("#ss-outputs-files", outputs), ("#ss-corpus-file", corpus)):
        if path:
            page.locator(f"{field} input[type=file]").set_input_files(path)
            expect(page.locator(f"{field} .file-preview")).to_be_visible()
    page.get_by_role("button", name="Import and score").click()


def await_job(page, summary):
    status = page.locator("#ss-evaluate-status")
    expect(status).to_contain_text(re.compile(f"{summary}|failed"), timeout=JOB)
    assert "failed" not in status.inner_text()


def read_pair(page, source, target):
    section(page, "Pairs")
    page.locator(f'.ss-heat [data-source="{source}"][data-target="{target}"]').click()
    expect(page.locator("#ss-pair h3")).to_have_text(f"{source} → {target}")
    return page.locator("#ss-pair")


def test_browsing_comparing_linking_and_exporting(db, server, page):
    corpus = add_corpus(db)
    template = "<b>bold</b> ${1+1} {{value}}"
    add_run(db, corpus, "good", rising(0.5), flagged=PAIRS[:2], text=template)
    add_run(db, corpus, "poor", rising(0.1, 0.012, PAIRS[:12]))
    add_run(db, add_corpus(db, "newer", text="{author}"), "elsewhere", rising(0.2), signature=PAPER_SIGNATURE)
    open_tab(page, server.url)
    choose(page, "Corpus", "made-up")
    board = page.locator("#ss-board")
    expect(board).to_contain_text("on 12 pairs that all these methods share")
    expect(page.locator("#ss-plot #ss-point-1 title")).to_contain_text("poor: meaning 0.50")
    page.get_by_label("Shared pairs only").uncheck()
    expect(board).to_contain_text("each method on its own pairs")
    expect(page.locator("#ss-comparison")).to_contain_text("good has a significantly higher Joint than poor")

    pair = read_pair(page, "s2", "t1")
    page.get_by_label("Mark changes").uncheck()
    expect(pair).to_contain_text("Rewrite 0 by poor of s2 for t1.")
    expect(pair).to_contain_text(template)
    choose(page, "Flag", "number")
    expect(page.locator(".ss-pair-list li")).to_have_count(2)
    link = pair.get_by_role("link").get_attribute("href")

    section(page, "Export")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    rows = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert [(row["method"], row["pairs"]) for row in rows] == [("good", "16"), ("poor", "12")]
    choose(page, "Table", "Plot, as PDF")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    section(page, "Add results")
    expect(page.get_by_text("starting runs need the researcher's key")).to_be_visible()

    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{server.url}/{link}")
    expect(page.locator("#ss-pair h3")).to_have_text("s2 → t1")
    expect(pair).to_contain_text("poor · meaning 0.90")
    assert "Traceback" not in server.log.read_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_run_is_watched_after_a_refresh_and_cancelled(db, server, page):
    posts = [
        Post(f"author-{number}", f"Post {index} of {number}.") for number in range(300) for index in range(8)
    ]
    save_corpus(db, "large", posts)
    open_tab(page, server.researcher_url)
    section(page, "Add results")
    choose(page, "Method to run", "copy-src")
    page.get_by_role("button", name="Run and score").click()
    status = page.locator("#ss-evaluate-status")
    expect(status).to_contain_text(re.compile(r"\([1-9]\d* of 89700\)"), timeout=JOB)
    page.reload()
    page.get_by_role("tab", name="Evaluate").click()
    expect(status).to_contain_text("Running copy-src")
    page.get_by_role("button", name="Cancel the running job").click()
    expect(status).to_contain_text("cancelled")
    section(page, "Runs")
    expect(page.locator("#ss-runs")).to_contain_text(f"written: {count_written_pairs(db, [1])[1]}")


@pytest.mark.model
@pytest.mark.slow
def test_one_click_fills_the_tab_and_then_a_file_is_imported_and_read(server, page, tmp_path):
    open_tab(page, server.url)
    page.get_by_role("button", name="Fill this tab from the demo corpus").click()
    board = page.locator("#ss-board")
    await_job(page, "Ran and scored")
    expect(board.locator("tbody tr")).to_have_count(7)
    for label, means in (("copy-src", "0.00 0.00 1.00 0.00"), ("copy-tgt", "1.00 1.00 0.00 0.00")):
        cells = board.get_by_role("row", name=label).locator("td").all_inner_texts()
        assert [cell.split()[0] for cell in cells[:4]] == means.split()
    section(page, "Identification")
    expect(page.locator("#ss-identification tbody th").first).to_have_text("Source")

    corpus = demo_corpus()
    source, target = corpus.sources[1], corpus.targets[2]
    rows = [
        {"method": "mine", "source": source, "target": target, "index": index, "output": f"{text} Zounds!"}
        for index, text in enumerate(corpus.texts[source])
    ]
    (bad := tmp_path / "bad.jsonl").write_text(jsonl_text([*rows, rows[0] | {"source": "nobody"}]), "utf-8")
    (good := tmp_path / "good.csv").write_text(csv_text(rows, list(rows[0])), "utf-8")
    open_tab(page, server.researcher_url)
    start_import(page, bad)
    expect(page.locator("#ss-evaluate-status").get_by_role("alert")).to_contain_text(
        f"bad.jsonl, line {len(rows) + 1}: 'nobody'"
    )
    start_import(page, good)
    await_job(page, "Imported 1 pair of mine")
    expect(board).to_contain_text("mine has the fewest")
    section(page, "Pairs")
    expect(page.locator(".ss-pair-list li")).to_have_count(1)
    expect(read_pair(page, source, target).locator("ins", has_text="Zounds!")).to_have_count(len(rows))


@pytest.mark.slow
@pytest.mark.model
def test_from_importing_a_peers_file_to_reading_one_of_its_pairs(server, page, shared_data, tmp_path):
    split = shared_data / "styll" / "random"
    lines = gzip.decompress((split / "outputs" / "gpt-3.5.jsonl.gz").read_bytes()).splitlines(keepends=True)
    part = tmp_path / "gpt-3.5.jsonl.gz"  # Scoring all 225 pairs would take minutes.
    part.write_bytes(gzip.compress(b"".join(line for line in lines if b'"random-s01"' in line)))
    open_tab(page, server.researcher_url)
    start_import(page, part, split / "corpus.jsonl")
    await_job(page, "Imported 15 pairs of gpt-3.5")
    expect(page.locator("#ss-board")).to_contain_text("on 15 pairs")
    pair = read_pair(page, "random-s01", "random-t01")
    page.get_by_label("Mark changes").uncheck()
    expect(pair.locator(".ss-sides")).to_have_count(16)
    expect(pair.locator(".ss-sides").first).to_contain_text("This guy: <a href=")
