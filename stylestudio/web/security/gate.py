"""The two places that every request from a visitor to a public copy passes: one for routes, one for handlers."""

import inspect
import re
from collections.abc import Callable
from html import escape
from typing import Any

import gradio as gr
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from stylestudio.core.errors import StoreUnavailable, UserError
from stylestudio.web.security import limits
from stylestudio.web.security.access import NEEDS_KEY, Access
from stylestudio.web.security.sessions import LeanBlocks
from stylestudio.web.shared.context import Context

# A handler that is not named here needs the key, so a new one is closed until someone opens it.
_PUBLIC_HANDLERS = {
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
    "endpoints": "imitate anonymize score",
}
# Of Gradio's own routes. The others serve files, fetch addresses or show what other people ran.
_PUBLIC_ROUTES = re.compile(
    r"/gradio_api/(?:queue/(?:join|data)|(?:heartbeat|call)/.+|upload(?:_progress)?|info/?|openapi\.json"
    r"|cancel|reset/?|startup-events|app_id/?)"
)
_CLOSED_ROUTES = (
    "/gradio_api/",
    "/monitoring",
    "/profiling",
    "/dev/",
    "/login",
    "/logout",
    "/pwa_icon",
    "/openapi.json",
)


def handler_name(handler: Callable[..., Any]) -> tuple[str, str]:
    return handler.__module__.removeprefix("stylestudio.web.").removeprefix("tabs."), handler.__name__


class GuardedBlocks(LeanBlocks):
    access: Access

    async def process_api(
        self, block_fn: Any, inputs: list[Any], state: Any = None, request: Any = None, **rest: Any
    ) -> Any:
        called = self.fns[block_fn] if isinstance(block_fn, int) else block_fn
        if (handler := called.fn) and handler_name(handler)[0] == "endpoints":
            # A caller from before an option was added sends fewer arguments.
            defaults = [each.default for each in inspect.signature(handler).parameters.values()]
            inputs = [*inputs, *defaults[len(inputs) : len(called.inputs)]]
        if self.access.is_visitor(request):
            module, name = handler_name(handler) if handler else ("", "")
            if name not in _PUBLIC_HANDLERS.get(module, "").split():
                raise gr.Error(NEEDS_KEY, print_exception=False)
        if _names_address(inputs):
            raise gr.Error("A file must be uploaded. This server fetches no address.", print_exception=False)
        try:
            return await super().process_api(block_fn, inputs, state, request, **rest)
        except StoreUnavailable as error:  # Any handler may meet it.
            raise gr.Error(escape(str(error)), duration=None, print_exception=False) from None


def _names_address(value: Any) -> bool:
    """Gradio downloads a file whose path is an address."""
    if isinstance(value, dict):
        return bool(re.match(r"(?i)\s*https?:", str(value.get("path")))) or _names_address(
            list(value.values())
        )
    return isinstance(value, list) and any(map(_names_address, value))


class VisitorGate:
    """ASGI middleware. It refuses from the headers alone, before any of the body is read."""

    def __init__(self, app: ASGIApp, context: Context) -> None:
        self._app, self._context = app, context

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope) if scope["type"] == "http" else None
        if (
            request is not None
            and self._context.access.is_visitor(request)
            and (refusal := self._refusal(request))
        ):
            status, message = refusal
            headers = {"Retry-After": "60"} if status == 429 else None
            await JSONResponse({"error": message, "detail": message}, status, headers)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _refusal(self, request: Request) -> tuple[int, str] | None:
        path = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
        if path.startswith(_CLOSED_ROUTES) and not _PUBLIC_ROUTES.fullmatch(path):
            return 403, NEEDS_KEY
        if request.method in ("GET", "HEAD", "OPTIONS"):
            return None
        upload = path == "/gradio_api/upload"
        most = limits.UPLOAD_BYTES if upload else limits.REQUEST_BYTES
        if "transfer-encoding" in request.headers:
            return 411, "A request must state its length."
        if int(request.headers.get("content-length", 0)) > most:
            return 413, f"That is too large: the limit here is {most / 1e6:g} MB."
        try:
            self._context.quotas.count("uploads" if upload else "requests", limits.visitor_address(request))
        except UserError as error:
            return 429, str(error)
        return None
