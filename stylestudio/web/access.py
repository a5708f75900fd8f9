"""The researcher's key. Gradio lets anyone call any handler, so each guarded handler checks it itself."""

import os
import secrets

import gradio as gr

from stylestudio.errors import UserError


class Access:
    def __init__(self) -> None:
        self.key = os.environ.get("STYLESTUDIO_KEY") or secrets.token_urlsafe(24)

    def allows(self, request: gr.Request) -> bool:
        offered = dict(request.query_params).get("key", "")
        return secrets.compare_digest(offered.encode(), self.key.encode())

    def require(self, request: gr.Request) -> None:
        if not self.allows(request):
            raise UserError("This needs the researcher's key. Open the link printed when the app started.")
