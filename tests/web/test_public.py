"""What a visitor without the key can reach on a public copy, over HTTP."""

import json
import re
import uuid
import zipfile
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import gradio as gr
import pytest
import requests
from gradio_client import Client
from gradio_client.exceptions import AppError

from stylestudio import UserError
from stylestudio.io import read_texts
from stylestudio.jobs import Job, Jobs
from stylestudio.web.security import limits
from stylestudio.web.security.access import KEY_HEADER, NEEDS_KEY, Access
from stylestudio.web.security.gate import handler_name
from stylestudio.web.server import build_page, extra_routes
from stylestudio.web.shared.context import Context
from tests.support import KEY, SHOUTING, Server

PUBLIC_HANDLERS = {
    "endpoints": "imitate anonymize score",
    "imitate.tab": "_rewrite _try_again _stop _next_example _shown_for",
    "imitate.presets": "_describe",
    "imitate.source_box": "_upload _pick _keep _count",
    "anonymize.tab": "_anonymize _replace _check_risk _act _filter _hide _stop _forget _overwrite "
    "_hosted_notice _read_upload _shown_for",
    "evaluate.handlers": "show export",
    "evaluate.wiring": "watch",
    "evaluate.attacks": "_show_tables _show_sentences",
    "attribute.tab": "_upload _rank _stop",
    "annotate.tab": "enter",
    "annotate.game": "<lambda>",
    "studies.tab": "switch",
}
PUBLIC_ROUTES = re.compile(
    r"/(?:|health|config/?|study(?:-assets)?/.*|x/?|(?:static|assets|svelte)/x|theme\.css|favicon\.ico|robots\.txt|manifest\.json"
    r"|gradio_api/(?:queue/(?:join|data)|(?:call|heartbeat)/.*|upload(?:_progress)?|info/?|openapi\.json|cancel"
    r"|reset/?|startup-events|app_id/?))"
)


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    folder = tmp_path_factory.mktemp("public")
    with Server(folder / "log", "--public", HOME=folder, DATABASE_URL="") as server:
        yield server


@pytest.fixture
def client(public):
    with closing(Client(public.url, verbose=False, analytics_enabled=False)) as connected:
        yield connected


@pytest.fixture
def context(db):
    return Context(db, Jobs(), Access(public=True))


def error_of(server, index, data, **headers):
    session = {"session_hash": uuid.uuid4().hex}
    body = {"fn_index": index, "data": data, "event_data": {"index": 0, "value": None}, **session}
    requests.post(f"{server.url}/gradio_api/queue/join", json=body, headers=headers).raise_for_status()
    with requests.get(f"{server.url}/gradio_api/queue/data", session, stream=True) as events:
        messages = (json.loads(line[5:]) for line in events.iter_lines() if line.startswith(b"data:"))
        return next(each for each in messages if each["msg"] == "process_completed")["output"].get("error")


def test_every_handler_off_the_public_list_refuses_a_visitor(public, context):
    handlers = {index: each for index, each in build_page(context).fns.items() if each.fn}
    served = requests.get(f"{public.url}/config").json()["dependencies"]
    assert {each["id"] for each in served if each["backend_fn"]} == set(handlers)
    answering = {
        handler_name(each.fn)
        for index, each in handlers.items()
        if error_of(public, index, [None] * len(each.inputs)) != NEEDS_KEY
    }
    assert answering == {
        (module, name) for module, names in PUBLIC_HANDLERS.items() for name in names.split()
    }
    closed = next(index for index, each in handlers.items() if each.fn.__name__ == "_list_saved")
    assert error_of(public, closed, [], **{KEY_HEADER: KEY}) is None


def test_every_route_off_the_public_list_refuses_a_visitor(public, context):
    app = gr.routes.App.create_app(build_page(context))
    described = {(path, method) for path, own in app.openapi()["paths"].items() for method in own}
    routes = [route for route in (*app.routes, *extra_routes(context)) if hasattr(route, "path")]
    described |= {
        (route.path, method) for route in routes for method in getattr(route, "methods", None) or ["GET"]
    }
    filled = {(re.sub(r"\{.*?\}", "x", path), method) for path, method in described}
    closed = [(path, method) for path, method in filled if not PUBLIC_ROUTES.fullmatch(path)]
    assert ("/gradio_api/file=x", "get") in closed
    statuses = {
        each: requests.request(each[1], public.url + each[0], allow_redirects=False).status_code
        for each in closed
    }
    assert {each[0] for each, status in statuses.items() if status != 403} == set()


@pytest.mark.model
def test_the_three_named_endpoints_work_from_gradio_client(client):
    assert set(client.view_api(return_format="dict")["named_endpoints"]) == {
        "/imitate",
        "/anonymize",
        "/score",
    }
    texts = ["The coffee is cold.", "I missed the train."]
    outputs = [each["output"] for each in client.predict(texts, SHOUTING, quick=True, api_name="/imitate")]
    assert outputs == ["THE COFFEE IS COLD", "I MISSED THE TRAIN"]
    scored = client.predict(texts, outputs, SHOUTING, api_name="/score")
    assert scored["away"] > 0.5 and scored["reading"]
    assert (
        "$400"
        in client.predict("However, we don't have the $400.", quick=True, api_name="/anonymize")["output"]
    )


def test_a_caller_that_knows_only_the_released_arguments_is_still_answered(public):
    address = f"{public.url}/gradio_api/call/imitate"
    event = requests.post(address, json={"data": [["it is late"], SHOUTING, "capi", 0, 0.6, False]}).json()
    assert "IT IS LATE" in requests.get(f"{address}/{event['event_id']}").text


@pytest.mark.parametrize(
    ("endpoint", "arguments", "message"),
    [
        ("/imitate", (["a"] * 65, SHOUTING), "the limit here is 64"),
        ("/imitate", (["a " * 5001], SHOUTING), "5,001 words"),
        ("/imitate", (["a" * 200_000], SHOUTING), "200,000 characters"),
        ("/imitate", (["a"], ["b " * 100_001]), "100,001 words"),
        ("/imitate", (["a"], SHOUTING, "strap"), "trains a model"),
        ("/imitate", (["a"], SHOUTING, "./some/model"), "some/model"),
        ("/imitate", ({"path": "notes.txt"}, SHOUTING), "list of texts"),
        ("/anonymize", ("a " * 10_001,), "10,000"),
        ("/anonymize", ("A note.", [], "mutant-x"), "candidate"),
        ("/score", (["a"] * 65, ["a"] * 65, SHOUTING), "the limit here is 64"),
    ],
)
def test_too_much_or_the_wrong_thing_is_refused_with_the_reason(client, endpoint, arguments, message):
    with pytest.raises(AppError, match=message):
        client.predict(*arguments, api_name=endpoint)


@pytest.mark.parametrize(
    ("path", "size"), [("upload", limits.UPLOAD_BYTES), ("queue/join", limits.REQUEST_BYTES)]
)
def test_a_large_request_is_refused_before_it_is_sent(public, path, size):
    with closing(HTTPConnection("127.0.0.1", public.port, timeout=60)) as connection:
        connection.request("POST", f"/gradio_api/{path}", headers={"Content-Length": str(size + 1)})
        assert connection.getresponse().status == 413


def test_one_network_s_rate_does_not_count_against_another(public):
    def upload(address):
        files, headers = {"files": ("a.txt", b"a")}, {"X-Forwarded-For": address}
        return requests.post(f"{public.url}/gradio_api/upload", files=files, headers=headers).status_code

    statuses = [upload("198.51.100.1") for _ in range(limits.RATES["uploads"].amount + 5)]
    assert (statuses[0], statuses[-1]) == (200, 429)
    assert (upload("198.51.100.7, 198.51.100.1"), upload("198.51.100.2")) == (429, 200)


def test_a_visitor_has_only_a_few_jobs_at_once():
    quotas = limits.Quotas()

    def admit(visitor):
        return quotas.admit(visitor, lambda: Job("", lambda _: None))

    first, *_ = [admit("a") for _ in range(limits.JOBS_AT_ONCE)]
    with pytest.raises(UserError, match="under way"):
        admit("a")
    assert not admit("b").finished
    first.fail(UserError("Over."))
    assert not admit("a").finished


def test_a_visitor_s_archive_unpacks_only_so_far(context, tmp_path):
    with zipfile.ZipFile(tmp_path / "posts.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", "a" * (limits.UNPACKED_BYTES + 1))
    with (
        context.reading_for(SimpleNamespace(headers={}, query_params={})),
        pytest.raises(UserError, match="20 MB"),
    ):
        read_texts(tmp_path / "posts.zip")
