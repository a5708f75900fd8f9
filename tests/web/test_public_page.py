"""A public copy in a browser."""

import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from stylestudio.backends.runtime.catalogue import choose_profile
from stylestudio.imitation.api import imitate, review
from stylestudio.web.tabs.imitate.examples import finished_examples
from tests.evaluation.stored import add_corpus, add_run, rising
from tests.support import SHOUTING, Server
from tests.web.pages import go_to, press

pytestmark = [pytest.mark.browser, pytest.mark.model]

SLOW = 300_000
TABS = ("Imitate", "Anonymize", "Evaluate", "Annotate", "Studies")
RECORD_CONNECTIONS = """
import sys

def record(event, details):
    if event in ("socket.connect", "socket.getaddrinfo"):
        place = details[1] if event == "socket.connect" else details
        with open({log!r}, "a") as log:
            print(place[0], place[1], file=log)

sys.addaudithook(record)
"""


@pytest.fixture(autouse=True)
def patient():
    expect.set_options(timeout=60_000)


def serious_findings(page):
    violations = Axe().run(page).response["violations"]
    return [
        (each["id"], node["html"][:200])
        for each in violations
        if each["impact"] in ("serious", "critical")
        for node in each["nodes"]
    ]


def test_the_first_screen_shows_the_default_model_s_rewrites(monkeypatch):
    monkeypatch.setenv("STYLESTUDIO_PROFILE", "cpu")
    for _, example in finished_examples():
        assert example.models["rewriter"].startswith(choose_profile().models["rewriter"])
        assert review(example[0].input, example[0].output) == []


def test_a_phone_visitor_uses_every_tab_and_nothing_leaves_the_machine(page, db, tmp_path, monkeypatch):
    imitate(["The models are fetched first."], SHOUTING)
    add_run(db, add_corpus(db), "secret method", rising(0.2))
    connections = tmp_path / "connections"
    (tmp_path / "sitecustomize.py").write_text(RECORD_CONNECTIONS.format(log=str(connections)))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.set_viewport_size({"width": 390, "height": 800})

    with Server(tmp_path / "log", "--public") as server:
        page.goto(server.url)
        output = page.locator("#imitate-results .ss-output .ss-post")
        expect(output).to_be_in_viewport()
        expect(output).to_have_text(finished_examples()[0][1][0].output)
        press(page, "Another example")
        expect(output).to_have_text(finished_examples()[1][1][0].output)
        page.get_by_role("textbox", name="Your text").fill("i dont like the <b>new</b> timetable")
        press(page, "Rewrite")
        expect(output).to_contain_text("</b>", timeout=SLOW)
        expect(page.get_by_role("button", name="Save", exact=True)).to_be_hidden()

        go_to(page, "Anonymize")
        page.get_by_label("Your document").fill("However, we don't think that the 12 reports were read.")
        press(page, "Anonymize")
        expect(page.locator("#anonymize-summary")).to_contain_text("of 1. Still in your words", timeout=SLOW)

        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            for tab in TABS:
                go_to(page, tab)
                expect(page.get_by_text("Loading results")).to_be_hidden()
                page.wait_for_timeout(1000)  # Colours fade in.
                assert page.evaluate("document.documentElement.scrollWidth") <= 390
                assert serious_findings(page) == [], (scheme, tab)
                assert "secret method" not in page.content()

    assert [url for url in requested if not url.startswith((server.url, "data:", "blob:"))] == []
    assert set(connections.read_text().splitlines()) == {f"127.0.0.1 {server.port}"}


@pytest.mark.slow
def test_visitors_see_exactly_the_published_runs(browser, page, db, tmp_path):
    corpus = add_corpus(db)
    for label in ("shown method", "secret method"):
        add_run(db, corpus, label, rising(0.2))
    with Server(tmp_path / "log", "--public") as server:
        page.goto(server.researcher_url)
        go_to(page, "Evaluate")
        page.get_by_role("tab", name="Runs").click()
        page.get_by_role("checkbox", name="shown method").last.check()
        press(page, "Publish exactly these")
        expect(page.get_by_text("Published: 1 run")).to_be_visible()

        visitor = browser.new_page()
        visitor.goto(server.url)
        go_to(visitor, "Evaluate")
        expect(visitor.locator("#ss-evaluate table").first).to_contain_text("shown method")
        assert "secret method" not in visitor.content()
        visitor.close()
