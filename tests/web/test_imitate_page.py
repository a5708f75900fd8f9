import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from stylestudio.store.saved import load_saved
from tests.support import SHOUTING
from tests.web.pages import press, upload

pytestmark = pytest.mark.browser

SLOW = 240_000


@pytest.fixture(autouse=True)
def patient():
    expect.set_options(timeout=60_000)


def choose(page, label, option):
    page.get_by_label(label, exact=True).click()
    page.get_by_role("option", name=option).click()


@pytest.mark.model
@pytest.mark.slow
def test_cancel_rewrite_edit_descriptors_try_again_and_save(server, page, db):
    page.goto(server.url)
    page.get_by_role("button", name="Options").click()
    choose(page, "Method", "styll")
    press(page, "Rewrite")
    expect(page.get_by_role("progressbar")).to_be_visible()
    press(page, "Cancel")
    expect(page.get_by_text("Cancelled.")).to_be_visible()

    page.get_by_role("textbox", name="The author's posts").fill("\n".join(SHOUTING))
    page.get_by_role("textbox", name="Your text").fill("The coffee is cold.")
    expect(page.get_by_label("Author to imitate")).to_have_value("My own examples")
    page.get_by_label("Author to imitate").click()  # Opening the list and leaving it must keep the posts.
    page.get_by_role("textbox", name="Your text").click()
    press(page, "Rewrite")
    results = page.locator("#imitate-results")
    expect(results.locator(".ss-output")).to_contain_text("COFFEE", timeout=SLOW)
    expect(results.locator("del").first).to_be_visible()
    expect(results.locator("details .ss-post").last).to_be_hidden()
    results.get_by_text("Neutral paraphrase").click()
    expect(results.locator("details .ss-post").last).to_contain_text("coffee")

    descriptors = page.get_by_role("textbox", name="Style descriptors")
    expect(descriptors).not_to_have_value("")
    descriptors.fill("loud, short")
    press(page, "Try again")
    expect(results).to_contain_text("seed 1", timeout=SLOW)
    assert load_saved(db) == []
    press(page, "Save")
    expect(page.get_by_text("Saved on this server")).to_be_visible()
    (saved,) = load_saved(db)
    assert (saved["method"], saved["seed"], saved["settings"]["descriptors"]) == ("styll", 1, "loud, short")
    assert "SmolLM2" in saved["models"]["rewriter"]
    press(page, "Saved rewrites ▼")
    expect(page.get_by_text("shown only with the researcher's link")).to_be_visible()


def test_uploads_errors_copy_and_download_on_a_phone(server, page, tmp_path):
    page.set_viewport_size({"width": 390, "height": 800})
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(server.url)
    (tmp_path / "broken.json").write_text('{"text": ')
    upload(page, "Upload examples", tmp_path / "broken.json")
    expect(page.get_by_role("alert")).to_contain_text("broken.json")

    (tmp_path / "two.csv").write_bytes(
        "Author;Text\r\nann;café is shut\r\nbob;GO HOME\r\nbob;STOP IT\r\n".encode("cp1252")
    )
    upload(page, "Upload examples", tmp_path / "two.csv")
    expect(page.get_by_role("textbox", name="The author's posts")).to_have_value("café is shut")
    choose(page, "The file has several authors. Whose examples?", "bob (2 posts)")
    expect(page.get_by_text("2 posts, 4 words")).to_be_visible()

    page.get_by_role("button", name="Options").click()
    choose(page, "Method", "capi")
    page.get_by_role("textbox", name="Your text").fill("")
    press(page, "Rewrite")
    expect(page.get_by_role("alert")).to_contain_text("no text to rewrite")

    page.get_by_role("textbox", name="Your text").fill('<b>one</b> "two"\n\n=second post')
    press(page, "Rewrite")
    outputs = page.locator(".ss-output .ss-post")
    expect(outputs).to_have_text(['<B>ONE</B> "TWO"', "=SECOND POST"], ignore_case=True)
    press(page, "Copy all")
    assert page.evaluate("navigator.clipboard.readText()") == "\n\n".join(outputs.all_inner_texts())
    with page.expect_download() as download:
        press(page, "Download JSONL")
    assert json.loads(Path(download.value.path()).read_text().splitlines()[1])["output"] == "=SECOND POST"
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    page.get_by_role("textbox", name="Language model").fill("some/model")
    press(page, "Rewrite")
    expect(page.get_by_role("alert")).to_contain_text("researcher's key")
    expect(outputs).to_have_count(2)


@pytest.mark.model
def test_one_click_gives_a_draft_to_copy_and_then_the_model_s_result(server, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(server.url)
    press(page, "Rewrite")
    draft = page.locator("#imitate-early .ss-draft .ss-post")
    drafted = draft.inner_text()
    press(page, "Copy the draft")
    assert page.evaluate("navigator.clipboard.readText()") == drafted != ""
    expect(page.locator("#imitate-results .ss-made-by")).to_contain_text("SmolLM2-135M", timeout=SLOW)
    expect(draft).to_have_count(0)
