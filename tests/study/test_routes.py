import io
import re
import zipfile
from importlib.resources import files
from inspect import signature

import gradio as gr
import pytest
from hatchling.builders.wheel import WheelBuilder
from sqlalchemy.exc import OperationalError
from starlette.applications import Starlette
from starlette.testclient import TestClient

from stylestudio.core.errors import UserError
from stylestudio.jobs import Jobs
from stylestudio.study.assignment import participation
from stylestudio.web.security.access import KEY_HEADER, Access
from stylestudio.web.shared.context import Context
from stylestudio.web.shared.place import Place
from stylestudio.web.tabs.annotate.game import ROUNDS, Game
from stylestudio.web.tabs.annotate.routes import annotator_routes
from stylestudio.web.tabs.annotate.tab import study_path
from stylestudio.web.tabs.studies.downloads import download_routes
from stylestudio.web.tabs.studies.tab import add_studies_tab
from tests.study.helpers import Person, judgments, make_study


@pytest.fixture
def context(db):
    return Context(db, Jobs(), Access())


@pytest.fixture
def client(context):
    return TestClient(Starlette(routes=[*annotator_routes(context.db), *download_routes(context)]))


def test_the_wheel_carries_the_study_page(pytestconfig):
    packed = {
        file.distribution_path for file in WheelBuilder(str(pytestconfig.rootpath)).recurse_included_files()
    }
    needed = {
        f"stylestudio/web/tabs/annotate/static/{file.name}"
        for file in (files("stylestudio.web.tabs.annotate") / "static").iterdir()
    }
    assert len(needed) >= 3
    assert needed | {"stylestudio/_data/db/versions/0002_studies.py"} <= packed


def test_the_page_loads_only_its_own_files(client):
    page = client.get("/study/anything/?id=ann")
    assert (page.url.path, page.url.query) == ("/study/anything", b"id=ann")
    assert page.headers["referrer-policy"] == "no-referrer"
    assets = re.findall(r'(?:src|href)="(?!data:)([^"]+)"', page.text)
    assert [client.get(str(page.url.join(asset))).status_code for asset in assets] == [200, 200]


@pytest.mark.parametrize(
    "change",
    [
        {"side": "C"},
        {"side": None},
        {"confidence": 4},
        {"confidence": True},
        {"revision": "0"},
        {"seconds": "1"},
        {"seconds": 10**400},
        {"token": []},
        {"query": []},
        {"extra": "x" * 20_000},
    ],
)
def test_a_malformed_answer_is_refused_and_stores_nothing(db, client, change):
    study = make_study(db)
    answer = {"query": {"id": "ann"}, **vars(Person(db, study, "ann").do("consent").prepare())}
    assert client.post(f"/study/{study.code}/answer", json=answer | change).status_code == 400
    assert judgments(db) == []
    assert client.post(f"/study/{study.code}/answer", json=answer).json()["saved"]


def test_only_the_browser_that_gave_the_answers_deletes_them(db, client):
    def post(browser, action, **details):
        return browser.post(f"/study/{study.code}/{action}", json={"query": {"id": "ann"}, **details}).json()

    study, stranger = make_study(db), TestClient(client.app)
    post(client, "look")
    post(client, "answer", token=post(client, "consent")["token"], revision=0, side="A")
    for action in ("withdraw", "look", "consent", "withdraw"):
        reply = post(stranger, action)
    assert (reply["screen"], len(judgments(db))) == ("requested", 1)
    assert (post(client, "withdraw")["screen"], judgments(db)) == ("withdrawn", [])


def test_a_browser_without_cookies_can_still_go_back(db, client):
    def post(action, **details):
        client.cookies.clear()
        return client.post(f"/study/{study.code}/{action}", json={"query": {"id": "ann"}, **details}).json()

    study = make_study(db)
    post("answer", token=post("consent")["token"], revision=0, side="A")
    assert post("back")["side"] == "A"
    assert (post("withdraw")["screen"], len(judgments(db))) == ("requested", 1)


def test_an_unknown_link_says_so(client):
    reply = client.post("/study/nope/look", json={"query": {}})
    assert (reply.status_code, reply.json()["error"][:20]) == (404, "There is no study at")


def test_a_store_that_is_down_asks_the_browser_to_retry(client, monkeypatch):
    def down(db, *_):
        with db.read():
            raise OperationalError("", None, OSError())

    monkeypatch.setattr(participation, "look", down)
    assert client.post("/study/any/look", json={"query": {}}).status_code == 503


def test_downloads_need_the_key(db, context, client):
    study = make_study(db)
    Person(db, study, "ann").complete()
    for name in ("results.zip", "payments.csv"):
        for headers in ({}, {KEY_HEADER: "wrong"}):
            assert client.get(f"/study-data/{study.code}/{name}", headers=headers).status_code == 403
    client.headers[KEY_HEADER] = context.access.key
    assert "\nann," in client.get(f"/study-data/{study.code}/payments.csv").text
    assert (
        "judgments.csv"
        in zipfile.ZipFile(io.BytesIO(client.get(f"/study-data/{study.code}/results.zip").content)).namelist()
    )


def test_every_handler_of_the_studies_tab_checks_the_key(db, context):
    study = make_study(db, "secret-name")
    with gr.Blocks() as page, gr.Tabs():
        add_studies_tab(context, Place(page, "studies"))
    assert "secret-name" not in str(page.get_config_file())
    stranger = gr.Request(query_params={"key": "wrong"}, headers={})
    handlers = [event.fn for event in page.fns.values() if event.fn]
    [switch] = [handler for handler in handlers if handler.__name__ == "switch"]
    assert [type(component) for component in switch(stranger, "studies", study.code, 0, "meaning")] == [
        gr.Timer
    ]
    assert len(handlers) > 10
    for handler in set(handlers) - {switch}:
        with pytest.raises(gr.Error, match="researcher"):
            handler(stranger, *[study.code] * (len(signature(handler).parameters) - 1))


def test_a_generated_key_is_printed_as_a_link_and_a_chosen_one_is_not(monkeypatch):
    access = Access()
    assert access.announcement("http://127.0.0.1:1/").endswith(f" http://127.0.0.1:1/?key={access.key}")
    assert access.key != Access().key
    monkeypatch.setenv("STYLESTUDIO_KEY", "chosen-é")
    assert "chosen" not in Access().announcement("http://127.0.0.1:1/")
    assert Access().allows(gr.Request(query_params={"key": "chosen-é"}))
    assert Access().allows(gr.Request(query_params={}, headers={KEY_HEADER: "chosen-%C3%A9"}))
    assert not Access().allows(gr.Request(query_params={}))
    assert not Access().allows(None)


def test_a_pasted_link_opens_on_this_server_without_the_key(db):
    code = make_study(db).code
    assert study_path(db, f" {code.upper()} ") == f"study/{code}"
    assert study_path(db, f"https://example.org/study/{code}/?key=SECRET&id=ann") == f"study/{code}?id=ann"
    with pytest.raises(UserError, match="no study at this link"):
        study_path(db, "")


def test_the_game_scores_each_round_once():
    game = Game(seed=3)
    for _ in range(ROUNDS - 1):
        game = game.advanced().advanced()
        game = game.guessed(game.solution).guessed(game.solution)
    game = game.advanced()
    game = game.guessed({"A": "B", "B": "A"}[game.solution]).guessed(game.solution)
    assert (game.number + 1, game.score) == (ROUNDS, ROUNDS - 1)
    assert game.advanced().score == 0
