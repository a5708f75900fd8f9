"""Every handler of this tab passes through `guarded`."""

from collections.abc import Callable
from functools import wraps
from html import escape
from typing import Any

import gradio as gr

from stylestudio.errors import UserError
from stylestudio.web.access import Access

QUIET = {"api_visibility": "private", "show_progress": "hidden"}


def guarded(access: Access) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Checks the key, and shows a `UserError` as a toast. The handler takes the request first."""

    def decorate(handler: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(handler)
        def checked(request: gr.Request, *values: Any) -> Any:
            try:
                access.require(request)
                return handler(request, *values)
            except UserError as error:
                raise gr.Error(escape(str(error)), print_exception=False) from error

        return checked

    return decorate
