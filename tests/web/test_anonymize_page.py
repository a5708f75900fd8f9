import re
import urllib.error
import urllib.request
import zipfile
from pathlib import Path

import docx
import pytest
from playwright.sync_api import expect

from stylestudio.io import read_document
from stylestudio.io.demo import demo_corpus
from stylestudio.text.facts import numbers
from tests.anonymization.memo import memo
from tests.support import Server
from tests.web.pages import go_to, press, upload

pytestmark = [pytest.mark.browser, pytest.mark.model]

SLOW = 300_000
MARKER = "zqxmarkerzqx"


def test_a_long_memo_is_reviewed_checked_and_exported_and_leaves_no_trace(page, tmp_path, monkeypatch):
    expect.set_options(timeout=60_000)
    served = tmp_path / "home"
    (served / "tmp").mkdir(parents=True)
    monkeypatch.setenv("TMPDIR", str(served / "tmp"))
    document = memo(7).replace("the depot", f"the {MARKER} de\u200bpot")
    (tmp_path / "memo.txt").write_text(document, encoding="utf-8")
    (tmp_path / "mine.txt").write_text(
        "\n\n".join([MARKER, *demo_corpus().texts["Professor Semicolon"]]), encoding="utf-8"
    )
    (tmp_path / "colleague.txt").write_text(
        "\n\n".join([MARKER, *demo_corpus().texts["Baron von Aside"]]), encoding="utf-8"
    )
    sessions = set()
    page.on("request", lambda request: sessions.update(re.findall(r"session_hash=(\w+)", request.url)))

    with Server(served / "server.log") as server:
        page.goto(server.url)
        page.get_by_role("tab", name="Anonymize", exact=True).click()
        upload(page, "Upload a document", tmp_path / "memo.txt")
        expect(page.get_by_label("Your document")).to_have_value(document)
        expect(page.locator("#anonymize-hosted")).to_have_text("")
        press(page, "Anonymize")
        expect(page.locator("#anonymize-status progress")).to_be_visible()
        drafts = page.locator("#anonymize-early .ss-draft")
        expect(drafts.first).to_contain_text("Draft")
        expect(page.locator("#anonymize-early")).not_to_contain_text("Whitlock")
        page.locator("#anonymize-cancel").click()
        expect(page.locator("#anonymize-status")).to_have_text("Cancelled.")
        expect(page.locator("#anonymize-early")).to_contain_text("unfinished and unreviewed")
        page.get_by_role("checkbox", name="Quick").locator("visible=true").check()
        press(page, "Anonymize")
        summary = page.locator("#anonymize-summary")
        expect(summary).to_contain_text("of 38. Still in your words", timeout=SLOW)
        expect(summary).to_contain_text("1 × zero width space")

        page.get_by_role("radio", name="In order").check()
        number = page.locator(".ss-rewritten").first.get_attribute("aria-label").split()[1]
        card = page.get_by_label(f"Sentence {number}", exact=True)
        press(card, "Accept")
        expect(card).to_contain_text("Accepted")
        press(card, "Revert")
        expect(card).to_contain_text("Reverted: still in your words")
        press(card, "Retry")
        expect(card.locator("ins").first).to_be_visible()
        card = page.get_by_label("Sentence 3", exact=True)
        press(card, "Edit")
        page.get_by_label("Edit sentence 3").fill(f"<b>Managers</b> looked away, {MARKER}.")
        press(page, "Save the edit")
        expect(card).to_contain_text("Edited by you")
        press(page, "Later")
        expect(page.get_by_label("Sentence 31", exact=True)).to_be_visible()

        page.get_by_role("tab", name="Names").click()
        for name in ("Dana Whitlock", "tips@example.org"):
            expect(page.get_by_role("switch", name=name)).to_be_checked()
        page.get_by_role("switch", name="tips@example.org").click()
        expect(page.get_by_role("switch", name="tips@example.org")).not_to_be_checked()

        page.get_by_role("tab", name="Risk").click()
        press(page, "Check my risk")
        expect(page.locator("#anonymize-risk")).to_contain_text("Add at least 300 words")
        page.get_by_role("button", name="Your other writing").click()
        upload(page, "Upload samples", tmp_path / "mine.txt")
        expect(page.get_by_label("Samples of your own writing")).to_have_value(re.compile(MARKER))
        upload(page, "Upload candidates", tmp_path / "colleague.txt")
        expect(page.get_by_text("Candidates: colleague.")).to_be_visible()
        press(page, "Check my risk")
        expect(page.locator("#anonymize-risk")).to_contain_text("likeliest of 2 people", timeout=SLOW)

        page.get_by_role("tab", name="Export").click()
        with page.expect_download() as download:
            press(page, "Download the text")
        exported = Path(download.value.path()).read_text(encoding="utf-8")
        assert download.value.url.startswith("blob:")
        assert set(numbers(document.replace("202-555-0143", ""))) <= set(numbers(exported))
        assert "Call [PHONE 1] after" in exported
        assert (exported.count("\n"), exported.count("March"), exported.count("[PERSON 1]")) == (
            document.count("\n"),
            7,
            7,
        )
        assert "<b>Managers</b> looked away" in exported and "tips@example.org" in exported
        assert "Whitlock" not in exported and "\u200b" not in exported

        assert sessions
        for session in sessions:
            with pytest.raises(urllib.error.HTTPError, match="404"):
                urllib.request.urlopen(f"{server.url}/gradio_api/deep_link?session_hash={session}")
        in_browser = page.evaluate(
            "JSON.stringify([{...localStorage}, {...sessionStorage}, history.state, location.href])"
        )
        assert MARKER not in in_browser + str(page.context.storage_state(indexed_db=True))
        files = [file for file in served.rglob("*") if file.is_file()]
        assert {"store.sqlite3", "server.log"} <= {file.name for file in files}
        assert (served / "tmp" / "gradio").is_dir()
        assert [file for file in files if MARKER.encode() in file.read_bytes()] == []

        page.on("dialog", lambda dialog: dialog.accept())
        press(page, "Clear everything")
        expect(page.get_by_label("Your document")).to_have_value("")
        expect(summary).to_be_hidden()
        page.set_extra_http_headers({"X-Forwarded-For": "192.0.2.1"})
        page.reload()
        page.get_by_role("tab", name="Anonymize", exact=True).click()
        expect(page.locator("#anonymize-hosted")).to_contain_text("run it on your own machine")


@pytest.mark.slow
def test_a_word_memo_goes_through_review_to_a_clean_export(server, page, tmp_path):
    expect.set_options(timeout=60_000)
    document = docx.Document()
    document.core_properties.author = "Secret Author"
    document.add_heading("MEMORANDUM")
    paragraph = document.add_paragraph("Dana Whitlock definately signed the reports. ")
    paragraph.add_run("Remember my dentist. ").font.hidden = True
    paragraph.add_run("I am the only welder on nights. The vans were late. Call Whitlock on 202-555-0143.")
    document.add_table(1, 2).cell(0, 0).text = "Ms. Whitlock"
    document.save(tmp_path / "memo.docx")

    def edit(number, text):
        press(page.get_by_label(f"Sentence {number}", exact=True), "Edit")
        page.get_by_label(f"Edit sentence {number}").fill(text)

    page.goto(server.url)
    go_to(page, "Anonymize")
    upload(page, "Upload a document", tmp_path / "memo.docx")
    status = page.locator("#anonymize-status")
    expect(status).to_contain_text("Hidden text in memo.docx was left out: “Remember my dentist.”")
    page.get_by_role("checkbox", name="Quick").locator("visible=true").check()
    press(page, "Anonymize")
    expect(page.locator("#anonymize-summary")).to_contain_text("under Giveaways: 1.", timeout=SLOW)
    go_to(page, "Names")
    press(page, "Hide all")
    expect(page.get_by_role("switch", name="Dana Whitlock")).to_be_checked()

    go_to(page, "Sentences")
    card = page.get_by_label("Sentence 4", exact=True)
    edit(4, "Dana and Kwame Boateng knew.")
    page.keyboard.press("Escape")  # It asks, and an unanswered question counts as no.
    assert page.get_by_role("button", name="Save the edit").bounding_box()["height"] >= 44
    press(page, "Save the edit")
    expect(card.locator(".ss-diff")).to_contain_text("[PERSON 2]")
    expect(card.locator(".ss-diff")).not_to_contain_text("Dana")
    press(card, "Revert")
    expect(card).to_contain_text("Reverted")
    press(card, "Undo")
    expect(card).to_contain_text("Edited by you")

    go_to(page, "Giveaways")
    press(page.get_by_label("Disclosure in sentence 3"), "Remove the sentence")
    expect(page.locator("#anonymize-summary")).not_to_contain_text("may identify you")
    go_to(page, "Export")
    expect(page.locator("#anonymize-export").get_by_role("status")).to_have_count(0)
    with page.expect_download() as download:
        press(page, "Download as Word")
    download.value.save_as(tmp_path / "clean.docx")
    with zipfile.ZipFile(tmp_path / "clean.docx") as archive:
        whole = b"".join(map(archive.read, archive.namelist())).decode()
    assert not re.search("Dana|Whitlock|Boateng|0143|dentist|welder|definately|Secret|docProps", whole)
    text = read_document(tmp_path / "clean.docx")[0]
    assert (
        text.startswith("# MEMORANDUM\n\n[PERSON 1] ")
        and "[PERSON 1] and [PERSON 2] knew. Call [PERSON 1] on" in text
    )
    assert "| Ms. [PERSON 1] |  |" in text

    go_to(page, "Sentences")
    press(page, "Anonymize")
    expect(status).to_contain_text("This would replace the sentences")
    expect(card).to_contain_text("Edited by you")
    page.get_by_label("Your document").fill("Another memo. Dana Whitlock wrote it. It is short. It ends.")
    expect(page.locator("#anonymize-stale")).to_contain_text("Out of date")
    edit(2, "Meant for the first document.")
    page.get_by_role("button", name="Discard my review").dispatch_event("click")
    expect(card).not_to_contain_text("Edited by you")
    press(page, "Save the edit")
    expect(status).to_contain_text("nothing was changed. You had typed: Meant for the first document.")
    expect(page.get_by_label("Sentence 2", exact=True).locator(".ss-diff")).to_contain_text("[PERSON 1]")
