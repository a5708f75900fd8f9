import json
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from stylestudio import UserError, imitate
from stylestudio.cli import main
from stylestudio.core.methods import MethodEntry
from stylestudio.core.progress import Progress
from stylestudio.core.settings import settings
from stylestudio.imitation.registry import METHODS
from stylestudio.io.saving import save_jsonl
from stylestudio.store.runs import load_outputs, runs_of
from stylestudio.web.server import Access, Context, build_page
from tests.support import SHOUTING, free_port
from tests.web.pages import press


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setitem(
        METHODS, "toy", MethodEntry("Exclaims", "tests.core.toy:Toy", "tests.core.toy:ToyOptions")
    )


def test_a_new_method_s_option_is_a_flag_and_is_recorded_with_its_runs(toy, db, tmp_path, capsys):
    corpus = tmp_path / "corpus.jsonl"
    save_jsonl(corpus, [{"author": "ann", "text": "Hi"}, {"author": "bob", "text": "Ho"}])
    chosen = ["--examples", str(corpus), "--source", "ann", "--target", "bob", "--json"]
    assert main(["imitate", str(corpus), *chosen, "--method", "toy", "--bangs", "3"]) == 0
    assert json.loads(capsys.readouterr().out)["output"] == "Hi!!!"
    assert main(["run", str(corpus), "--method", "toy", "--bangs", "1", "--bangs", "2"]) == 0
    runs = runs_of(db, 1)
    assert [(run.label, run.settings) for run in runs] == [("toy", {"bangs": 1}), ("toy-b2", {"bangs": 2})]
    assert load_outputs(db, runs[1].id)["ann", "bob"][0].text == "Hi!!"


@pytest.mark.browser
def test_it_is_a_control_on_the_page_and_an_argument_of_the_endpoint(toy, db, page):
    def at_once(call, words):
        return SimpleNamespace(result=call, wait=bool, cancel=int, early={}, progress=Progress(""))

    app = build_page(Context(db, SimpleNamespace(submit=at_once), Access()))
    parameters = app.get_api_info()["named_endpoints"]["/imitate"]["parameters"]
    assert [each["parameter_name"] for each in parameters[-2:]] == ["bangs", "keep"]
    assert sum(getattr(each, "label", "") == "Exclamation marks" for each in app.blocks.values()) == 2
    try:
        page.goto(app.launch(server_name="127.0.0.1", server_port=free_port(), prevent_thread_lock=True)[1])
        page.get_by_role("button", name="Options").click()
        page.get_by_label("Method", exact=True).click()
        page.get_by_role("option", name="toy").click()
        page.get_by_label("Exclamation marks").fill("4")
        page.get_by_role("textbox", name="Your text").fill("Hi")
        press(page, "Rewrite")
        expect(page.locator(".ss-output .ss-post")).to_have_text("Hi!!!!", timeout=60_000)
    finally:
        app.close()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bangs": 1.5}, "whole number from 0 to 9"),
        ({"bngs": 1}, "Did you mean 'bangs'"),
        ({"top_p": 2}, "0 to 1"),
    ],
)
def test_a_wrong_option_is_named(toy, options, message):
    with pytest.raises(UserError, match=message):
        imitate("Hi", SHOUTING, "toy", **options)


@pytest.mark.parametrize("name", ["STYLESTUDIO_API_TIMEOUT", "STYLESTUDIO_PUBLIC", "GRADIO_SERVER_PORT"])
def test_a_wrong_setting_is_named(monkeypatch, name):
    monkeypatch.setenv(name, "soon")
    with pytest.raises(UserError, match=f"{name} cannot be 'soon'"):
        settings()
