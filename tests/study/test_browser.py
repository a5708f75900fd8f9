"""The real app in Chromium. Requests to any other host are answered here and never leave the machine."""

import re
import zipfile

import httpx
import pytest
from playwright.sync_api import expect

from stylestudio.store.database import Database
from stylestudio.store.study_tables import Participant, Step
from stylestudio.study.analysis.records import load_records
from stylestudio.study.studies import study_named
from tests.study.helpers import Person, make_study, rows, store_corpus
from tests.support import KEY, Server

pytestmark = pytest.mark.browser

PID = "5f1a2b3c4d5e6f7a8b9c0d1e"

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """One server for the module, since it takes a while to start."""
    folder = tmp_path_factory.mktemp("studies")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STYLESTUDIO_DATABASE_URL", f"sqlite:///{folder / 'store.sqlite3'}")
        patch.setenv("STYLESTUDIO_HOME", str(folder))
        patch.setenv("STYLESTUDIO_PROFILE", "tiny")
        server = Server(folder / "server.log")
        server.db = Database()
        server.start()
    yield server
    server.kill()
    server.db.engine.dispose()
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def visit(browser, app):
    contexts = []

    def open_page(address, phone=False):
        size = {"width": 390, "height": 844} if phone else {"width": 1280, "height": 900}
        context = browser.new_context(viewport=size, is_mobile=phone, has_touch=phone)
        contexts.append(context)
        context.route(
            lambda url: not url.startswith(app.url), lambda route: route.fulfill(body="Intercepted")
        )
        page = context.new_page()
        page.goto(app.url + address)
        return page

    yield open_page
    for context in contexts:
        context.close()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def heading(page):
    return page.get_by_role("heading", level=1)


def started(visit, study, name):
    page = visit(f"/study/{study.code}?id={name}")
    button(page, "I agree").click()
    button(page, "Start").click()
    expect(heading(page)).to_contain_text("Question 1 of")
    return page


def answers(app, study):
    return load_records(app.db, study.code).judgments


def test_a_prolific_participant_completes_a_study_on_a_phone(app, visit):
    study = make_study(
        app.db, "phone", methods=("real", "shouting"), practice=2, checks=2, completion_code="DONE"
    )
    page = visit(f"/study/{study.code}?PROLIFIC_PID={PID}&STUDY_ID=st1&SESSION_ID=se1", phone=True)
    replies = []
    page.on("response", lambda response: app.url in response.url and replies.append(response.text()))
    button(page, "I agree").tap()
    button(page, "Start the practice").tap()
    for number in (1, 2):
        expect(heading(page)).to_contain_text(f"Practice {number} of 2")
        page.get_by_role("radio", name="Author A").tap()
        button(page, "Check").tap()
        expect(page.locator("#feedback")).to_contain_text(re.compile("Author [AB] wrote it"))
        page.wait_for_timeout(400)  # Sooner, it would be a double tap.
        button(page, "Next").tap()
    for number in range(1, 9):
        expect(heading(page)).to_contain_text(f"Question {number} of 8")
        if number == 4:
            text = page.locator("#text").inner_text()
            page.reload()
            expect(page.locator("#text")).to_have_text(text)
        expect(page.get_by_role("progressbar")).to_have_attribute("value", str(number - 1))
        expect(page.locator("#text")).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        instructed = re.search("choose (Author [AB])", heading(page).inner_text())
        page.get_by_role("radio", name=instructed[1] if instructed else "Author B").tap()
        expect(page.get_by_text("How sure are you?")).to_be_visible()
        button(page, "Fairly sure").tap()
        button(page, "Next").tap()
    expect(heading(page)).to_have_text("That was the last one")
    page.wait_for_timeout(400)
    assert len(replies) > 10
    assert not re.search("writer|shouting|DONE", "".join(replies))
    button(page, "Finish").tap()
    expect(page.locator("#code")).to_have_text("DONE")
    page.wait_for_url("https://app.prolific.com/submissions/complete?cc=DONE")

    records = load_records(app.db, study.code)
    [person] = records.people
    assert (person.external_id, person.platform_study, person.platform_session) == (PID, "st1", "se1")
    assert [(one.chose_left, one.confidence, one.seconds > 0) for one in records.counted] == [
        (False, 2, True)
    ] * 6
    assert records.checks_passed[person.id] == 2


def test_the_keyboard_alone_works_and_a_held_key_answers_once(app, visit):
    study = make_study(app.db, "keyboard", platform="generic")
    page = visit(f"/study/{study.code}")
    page.get_by_label("Your participant ID").fill("no spaces")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("An ID has")
    page.get_by_label("Your participant ID").fill("typist")
    page.keyboard.press("Enter")
    for title in ("Before you start", "How it works"):
        expect(heading(page)).to_have_text(title)
        expect(heading(page)).to_be_focused()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    expect(heading(page)).to_contain_text("Question 1 of 6")
    for _ in range(20):
        page.keyboard.down("a")
        page.keyboard.down("Enter")
        page.wait_for_timeout(30)
    page.keyboard.up("a")
    page.keyboard.up("Enter")
    expect(heading(page)).to_contain_text("Question 2 of 6")
    page.keyboard.press("Backspace")
    expect(page.get_by_role("radio", name="Author A")).to_be_checked()
    for key in ("b", "3", "Enter"):
        page.keyboard.press(key)
    expect(heading(page)).to_contain_text("Question 2 of 6")
    assert [(one.chose_left, one.confidence, one.changes) for one in answers(app, study)] == [(False, 3, 1)]


def test_a_lost_reply_and_a_second_tab_store_one_answer(app, visit):
    study = make_study(app.db, "tabs")
    first = started(visit, study, "tabber")
    second = visit(f"/study/{study.code}?id=tabber")
    button(second, "Start").click()

    def lose_reply(route):
        route.fetch()
        route.abort()

    first.route("**/answer", lose_reply, times=2)
    first.get_by_role("radio", name="Author A").click()
    button(first, "Next").click()
    expect(first.get_by_role("alert")).to_contain_text("Cannot reach the server")
    expect(heading(first)).to_contain_text("Question 2 of 6")
    second.get_by_role("radio", name="Author B").click()
    button(second, "Next").click()
    expect(second.get_by_role("alert")).to_contain_text("Your earlier answer stands")
    expect(second.locator("#text")).to_have_text(first.locator("#text").inner_text())
    assert [one.chose_left for one in answers(app, study)] == [True]


def test_declining_a_full_study_and_withdrawing(app, visit):
    study = make_study(app.db, "exits", quota=1, full_code="FULL", no_consent_code="NOPE")
    shy = visit(f"/study/{study.code}?PROLIFIC_PID=shy")
    button(shy, "I do not agree").click()
    expect(shy.get_by_role("link", name="Return to Prolific")).to_have_attribute(
        "href", re.compile("cc=NOPE$")
    )
    page = started(visit, study, "leaver")
    shy.reload()
    expect(shy.get_by_role("link", name="Return to Prolific")).to_have_attribute(
        "href", re.compile("cc=FULL$")
    )
    page.get_by_role("radio", name="Author A").click()
    button(page, "Next").click()
    expect(heading(page)).to_contain_text("Question 2")
    stranger = visit(f"/study/{study.code}?id=leaver")
    button(stranger, "Withdraw from the study").click()
    button(stranger, "Delete my answers").click()
    expect(heading(stranger)).to_have_text("Your request is with the researcher")
    assert len(answers(app, study)) == 1
    button(page, "Withdraw from the study").click()
    button(page, "Delete my answers").click()
    expect(heading(page)).to_have_text("You have withdrawn")
    assert answers(app, study) == []


def test_a_visitor_plays_the_game_and_sees_no_study(app, visit):
    study = make_study(app.db, "hidden-name")
    before = len(rows(app.db, Step)), len(rows(app.db, Participant))
    page = visit("/?key=wrong")
    page.get_by_role("tab", name="Studies").click()
    expect(page.get_by_text("It needs the researcher's key")).to_be_visible()
    page.get_by_role("tab", name="Annotate").click()
    button(page, "Author A").click()
    expect(page.locator("#game-status")).to_contain_text(re.compile(r"wrote it\. You have [01] of 1"))
    button(page, "Next text").click()
    expect(page.locator("#game-status")).to_contain_text("Text 2 of 8")
    assert "hidden-name" not in page.content()
    assert (len(rows(app.db, Step)), len(rows(app.db, Participant))) == before
    page.get_by_text("Taking part in a study?").click()
    page.get_by_label("Study link or code").fill(study.code)
    button(page, "Open the study").click()
    expect(page.get_by_label("Your participant ID")).to_be_visible()


def test_the_game_takes_no_guess_before_it_is_dealt(visit):
    page = visit("/")
    page.route("**/gradio_api/queue/join*", lambda route: None)
    page.reload()
    page.get_by_role("tab", name="Annotate").click()
    expect(button(page, "Author A")).to_be_disabled()
    expect(button(page, "Author B")).to_be_disabled()


def test_a_handler_called_over_http_needs_the_key(app):
    study = make_study(app.db, "called directly")
    with httpx.Client(base_url=app.url, trust_env=False, timeout=60) as client:
        [launch] = [
            event["id"]
            for event in client.get("/config").json()["dependencies"]
            if event["api_name"] == "_launch"
        ]

        def call(key):
            session = {"session_hash": f"session-{key}"}
            client.post(
                "/gradio_api/queue/join",
                params={"key": key},
                json={"fn_index": launch, "data": [study.code], **session},
            )
            return client.get("/gradio_api/queue/data", params=session).text

        assert study.settings["completion_code"] in call(KEY)
        refused = call("wrong")
    assert "needs the researcher" in refused
    assert study.settings["completion_code"] not in refused


def test_a_researcher_designs_watches_and_exports_a_study(app, visit):
    store_corpus(app.db)
    page = visit(f"/?key={KEY}")
    expect(page).to_have_url(f"{app.url}/")
    page.reload()
    page.get_by_role("tab", name="Studies").click()
    page.get_by_role("tab", name="New study").click()
    with page.expect_file_chooser() as chooser:
        button(page, "Upload a corpus").click()
    posts = b'{"author": "ann", "text": "One."}\n{"author": "bob", "text": "Two."}\n'
    chooser.value.set_files({"name": "corpus.jsonl", "mimeType": "text/plain", "buffer": posts})
    expect(page.get_by_role("combobox", name="Corpus")).to_have_value("Corpus of 2 authors")
    page.get_by_role("combobox", name="Corpus").click()
    page.get_by_role("option", name="made up").click()
    page.get_by_role("checkbox", name="reversed").check()
    page.get_by_label("Items", exact=True).fill("10")
    button(page, "Check the design").click()
    expect(page.locator("#study-plan")).to_contain_text("more than 8 distinct posts")
    page.get_by_label("Examples shown per author").fill("3")
    button(page, "Check the design").click()
    expect(page.locator("#study-plan")).to_contain_text("30 (10 items × 3)")
    page.get_by_label("Study name").fill("from the page")
    button(page, "Create the study").click()
    expect(page.locator("#study-progress")).to_contain_text("0 of 30 judgments")
    study = study_named(app.db, "from the page")
    expect(page.locator("#study-launch")).to_contain_text(f"{app.url}/study/{study.code}?PROLIFIC_PID=")
    assert KEY not in page.content()

    for name in ("one", "two"):
        Person(app.db, study, name).complete()
    expect(page.locator("#study-progress")).to_contain_text("20 of 30 judgments")
    expect(page.locator("#study-statistics")).to_contain_text("It sees the same examples", timeout=120_000)
    page.get_by_label("Annotator's pseudonym or ID").fill("two")
    button(page, "Exclude").click()
    expect(page.locator("#study-annotators")).to_contain_text("finished, excluded")
    button(page, "Reinstate").click()
    expect(page.locator("#study-progress")).to_contain_text("20 of 30 judgments")
    with page.expect_download() as download:
        button(page, "Download results").click()
    assert len(zipfile.ZipFile(download.value.path()).read("judgments.csv").splitlines()) == 21


def test_the_designer_fits_the_kind_and_the_results_name_the_winner(app, visit):
    store_corpus(app.db)
    page = visit(f"/?key={KEY}")
    page.get_by_role("tab", name="Studies").click()
    page.get_by_role("tab", name="New study").click()
    page.get_by_role("combobox", name="Corpus").click()
    page.get_by_role("option", name="made up").click()
    expect(page.get_by_role("checkbox", name="reversed")).to_be_visible()
    page.get_by_role("button", name="Consent, codes and exits").click()
    consent = page.get_by_label("Consent text")
    consent.fill(f"{consent.input_value()} Approval 17.")
    expect(page.get_by_label("return address")).to_be_hidden()
    page.get_by_role("radio", name="Meaning").check()
    expect(page.get_by_text("rate from 1 to 5 how much of the meaning")).to_be_visible()
    expect(page.get_by_role("checkbox", name="Real posts")).to_be_hidden()
    expect(page.get_by_label("Examples shown per author")).to_be_hidden()
    page.get_by_role("radio", name="Preference").check()
    expect(consent).to_have_value(re.compile("which of two rewrites.*Approval 17.", re.DOTALL))
    for method in ("copy-src", "copy-tgt"):
        page.get_by_role("checkbox", name=method).uncheck()
    page.get_by_label("Items", exact=True).fill("9")
    page.get_by_label("Study name").fill("which")
    button(page, "Create the study").click()
    expect(page.locator("#study-progress")).to_contain_text("0 of 27 judgments")
    expect(page.locator("#study-launch")).to_contain_text(re.compile(r"It costs about [\d.]+ USD"))
    study = study_named(app.db, "which")
    annotator = visit(f"/study/{study.code}?id=wide")
    button(annotator, "I agree").click()
    button(annotator, "Start the practice").click()
    original, first, second = (annotator.locator(".cards .card").nth(at).bounding_box() for at in range(3))
    assert first["y"] == second["y"] < original["y"] + original["height"] + 20
    for name in ("wide", "two", "three"):
        Person(app.db, study, name).complete(
            lambda p: "target" if p.step.kind == "item" and p.item.method == "reversed" else "source"
        )
    statistics = page.locator("#study-statistics")
    expect(statistics).to_contain_text("shouting is better than reversed: people chose shouting in 27 of 27")
    expect(statistics.get_by_role("img")).to_contain_text("Win rate")


@pytest.mark.parametrize(
    ("kind", "question", "answer"),
    [
        ("meaning", "meaning does the rewrite keep", "4: Most"),
        ("fluency", "How natural", "3: Awkward"),
        ("preference", "Which rewrite is better", "Rewrite B"),
    ],
)
def test_the_other_kinds_on_a_phone(app, visit, kind, question, answer):
    methods = ("shouting", "reversed")
    study = make_study(
        app.db,
        kind,
        kind=kind,
        methods=methods,
        items=4,
        per_annotator=2,
        practice=1,
        checks=1,
        platform="generic",
    )
    page = visit(f"/study/{study.code}?id=phone-{kind}", phone=True)
    expect(page.locator("#terms")).not_to_contain_text("which of two authors")
    button(page, "I agree").tap()
    expect(page.locator("ol")).not_to_contain_text("Author A")
    button(page, "Start the practice").tap()
    expect(heading(page)).to_contain_text(question)
    page.get_by_label(answer).tap()
    button(page, "Check").tap()
    expect(page.locator("#feedback")).to_contain_text("We would")
    for number in (1, 2, 3):
        page.wait_for_timeout(400)  # Or it counts as a double tap.
        button(page, "Next").tap()
        expect(heading(page)).to_contain_text(f"Question {number} of 3")
        asked = re.search("“(.+)”", heading(page).inner_text())
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert not re.search("shouting|reversed|writer", page.locator("main").inner_text())
        page.get_by_label(asked[1] if asked else answer).tap()
    button(page, "Next").tap()
    button(page, "Finish").tap()
    expect(heading(page)).to_have_text("Thank you")
    records = load_records(app.db, study.code)
    assert (records.checks_passed.total(), records.checks_failed.total()) == (1, 0)
    given = [each.choice if kind != "preference" else "AB"[not each.chose_left] for each in records.counted]
    assert given == ["B" if kind == "preference" else answer[0]] * 2
