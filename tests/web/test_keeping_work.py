"""Typed work outlives a broken connection, a slow one, and a slip of the hand."""

import pytest
from playwright.sync_api import expect

from tests.support import SHOUTING
from tests.web.pages import go_to, press, upload
from tests.web.test_imitate_page import choose

pytestmark = pytest.mark.browser


@pytest.fixture
def questions(server, page):
    """The page, with a method that needs no model. Every question is answered with no."""
    expect.set_options(timeout=30_000)
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message or dialog.type), dialog.dismiss()))
    page.goto(server.url)
    page.get_by_role("button", name="Options").click()
    choose(page, "Method", "capi")
    return asked


def boxes(page):
    return (
        page.get_by_role("textbox", name="Your text"),
        page.get_by_role("textbox", name="The author's posts"),
        page.locator("#imitate-results .ss-output .ss-post"),
    )


def test_from_a_chat_of_two_to_one_sender_s_style(questions, page, tmp_path):
    text, posts, output = boxes(page)
    lines = [f"Max: Quite so, number {number}." for number in range(2)] + [f"Jo: {each}" for each in SHOUTING]
    (tmp_path / "chat.txt").write_text("".join(f"3/1/25, 9:02 - {line}\n" for line in lines))
    upload(page, "Upload examples", tmp_path / "chat.txt")
    choose(page, "The file has several authors. Whose examples?", "Jo (6 posts)")
    expect(posts).to_have_value("\n\n".join(SHOUTING))
    page.get_by_role("button", name="Choose which examples").click()
    page.get_by_label(SHOUTING[0]).uncheck()
    expect(posts).to_have_value("\n\n".join(SHOUTING[1:]))
    text.fill("it is late")
    press(page, "Rewrite")
    expect(output).to_have_text("IT IS LATE")
    assert questions == []


def test_a_break_in_the_connection_and_a_slow_one(questions, page):
    text, _, output = boxes(page)
    page.evaluate("window.sameLoad = true; Object.defineProperty(navigator, 'clipboard', {})")
    page.context.set_offline(True)
    text.fill("typed while offline")
    expect(page.locator("html.ss-offline")).to_have_count(1)
    page.wait_for_timeout(3000)
    page.context.set_offline(False)
    expect(page.get_by_text("1 post, 3 words")).to_be_visible()

    held = []
    page.route("**/queue/join*", lambda route: held.append(route))
    choose(page, "Author to imitate", "Captain Capslock")
    press(page, "Rewrite")
    text.fill("changed during the run")
    page.wait_for_timeout(500)
    page.unroute("**/queue/join*")
    expect(output).to_have_text("TYPED WHILE OFFLINE")
    expect(page.locator("#imitate-results")).to_contain_text("Author: Captain Capslock")
    expect(page.locator("#imitate-stale")).to_contain_text("Out of date")
    text.fill("typed while offline")
    expect(page.locator("#imitate-stale")).to_have_text("")

    press(page, "Copy")
    text.press("Control+a")
    text.press("Control+v")
    expect(text).to_have_value("TYPED WHILE OFFLINE")
    assert page.evaluate("window.sameLoad") and questions == []


def test_nothing_typed_is_replaced_unasked(questions, page, tmp_path):
    text, posts, output = boxes(page)
    posts.fill("MY OWN POST")
    choose(page, "Author to imitate", "Professor Semicolon")
    expect(posts).not_to_have_value("MY OWN POST")
    choose(page, "Author to imitate", "My own examples")
    expect(posts).to_have_value("MY OWN POST")
    text.fill("mine")
    press(page, "Rewrite")
    expect(output).to_have_text("MINE")

    (tmp_path / "other.txt").write_text("other")
    upload(page, "Upload texts", tmp_path / "other.txt")
    press(page, "Another example")
    go_to(page, "Anonymize")
    expect(page.get_by_label("Your document")).not_to_be_empty()
    page.wait_for_timeout(1000)  # Nobody types into a tab while it is still being drawn.
    page.get_by_label("Your document").fill("My memo.")
    press(page, "Clear everything")
    page.evaluate("setTimeout(() => location.reload())")
    page.wait_for_timeout(1000)
    assert [each.split()[0] for each in questions] == ["Replace", "Replace", "Clear", "beforeunload"]
    expect(page.get_by_label("Your document")).to_have_value("My memo.")
    go_to(page, "Imitate")
    expect(text).to_have_value("mine")
    expect(output).to_have_text("MINE")
