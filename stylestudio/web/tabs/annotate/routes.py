"""A study link is a light page of its own with JSON calls, so that it never waits in Gradio's queue."""

import hashlib
import json
import logging
import secrets
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from anyio import CapacityLimiter, to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from stylestudio.core.errors import StoreUnavailable, UserError
from stylestudio.store.database import Database
from stylestudio.study.assignment import participation
from stylestudio.study.assignment.platforms import identify
from stylestudio.study.assignment.screens import Screen
from stylestudio.study.studies import NoSuchStudy

logger = logging.getLogger(__name__)

_STATIC = Path(__file__).parent / "static"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_MOST_BYTES = 10_000
_COOKIE, _COOKIE_SECONDS = "study_browser", 365 * 24 * 3600
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",  # The address holds the participant's ID.
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_ACTIONS = {
    "consent": participation.consent,
    "decline": participation.decline,
    "back": participation.go_back,
    "finish": participation.finish,
    "withdraw": participation.withdraw,
}


def annotator_routes(db: Database) -> list[BaseRoute]:
    threads = CapacityLimiter(8)  # Their own: handlers that wait for a model can use up Gradio's.

    async def act(request: Request) -> Response:
        code, action = request.path_params["code"], request.path_params["action"]
        held = request.cookies.get(_COOKIE)
        secret = held or secrets.token_hex(16)
        # A browser that keeps no cookie answers as none in particular, so that it can still go back.
        browser = hashlib.sha256(secret.encode()).hexdigest() if held or action == "consent" else None
        try:
            work = partial(_perform, db, code, action, browser, await _json_object(request))
            status, reply = 200, await to_thread.run_sync(work, limiter=threads)
        except StoreUnavailable as error:  # The page keeps the answer, and sends it again.
            logger.warning("An annotator's request failed. %s", error)
            status, reply = 503, {"error": "The server is busy. Trying again."}
        except UserError as error:
            status, reply = 404 if isinstance(error, NoSuchStudy) else 400, {"error": str(error)}
        response = JSONResponse(reply, status, _HEADERS)
        if not held:  # Without a path, it goes to this study's link alone, also behind a proxy.
            response.set_cookie(_COOKIE, secret, max_age=_COOKIE_SECONDS, path=None, httponly=True)
        return response

    async def without_slash(request: Request) -> Response:
        return RedirectResponse(f"../{request.path_params['code']}?{request.url.query}")

    return [
        _file("/study/{code}", "study.html"),
        Route("/study/{code}/", without_slash),
        Route("/study/{code}/{action}", act, methods=["POST"]),
        *(
            _file(f"/study-assets/{name}", name)
            for name in ("study.css", "study.js", "server.js", "clock.js")
        ),
    ]


def _file(path: str, name: str) -> Route:
    content = (_STATIC / name).read_bytes()

    async def send(_: Request) -> Response:
        return Response(content, headers=_HEADERS, media_type=_TYPES[Path(name).suffix])

    return Route(path, send)


async def _json_object(request: Request) -> dict[str, Any]:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > _MOST_BYTES:
                raise ValueError
        parsed = json.loads(body)
    except (ValueError, RecursionError, ClientDisconnect):
        parsed = None
    if not isinstance(parsed, dict) or not isinstance(parsed.get("query"), dict):
        raise UserError("That request was not understood. Reload the page and try again.")
    return parsed


def _perform(db: Database, code: str, action: str, browser: str | None, body: dict[str, Any]) -> Screen:
    visitor = identify({name: value for name, value in body["query"].items() if isinstance(value, str)})
    if visitor is not None:
        visitor = replace(visitor, browser=browser)
    if action == "look" or visitor is None:
        return participation.look(db, code, visitor)
    if action == "answer":
        parts: list[Any] = [body.get(name) for name in ("token", "revision", "side", "confidence", "seconds")]
        return participation.answer(db, code, visitor, participation.Answer(*parts))
    if action not in _ACTIONS:
        raise UserError("That request was not understood. Reload the page and try again.")
    return _ACTIONS[action](db, code, visitor)
