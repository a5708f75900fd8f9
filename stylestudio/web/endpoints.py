"""The named endpoints, for `gradio_client` and plain HTTP. docs/api.md describes them."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any, TypeVar

import gradio as gr

from stylestudio.anonymization import api as anonymization
from stylestudio.errors import UserError
from stylestudio.evaluation.api import score
from stylestudio.imitation import api as imitation
from stylestudio.imitation.base import DEFAULT_STRENGTH
from stylestudio.web import limits
from stylestudio.web.context import Context
from stylestudio.web.following import WAITING
from stylestudio.web.imitate.inputs import check_allowed

T = TypeVar("T")


class Endpoints:
    def __init__(self, context: Context) -> None:
        self._context = context
        shared = {name: WAITING[name] for name in ("concurrency_id", "concurrency_limit")}
        for endpoint in (self.imitate, self.anonymize, self.score):
            gr.api(endpoint, api_name=endpoint.__name__, **shared)

    def imitate(
        self,
        texts: list[str],
        examples: list[str],
        method: str = imitation.DEFAULT_METHOD,
        seed: int = 0,
        strength: float = DEFAULT_STRENGTH,
        quick: bool = False,
        request: gr.Request = None,
    ) -> list[dict]:
        """Rewrite each text in the style of the examples' author. Returns one object a text."""

        def call() -> Callable[[], imitation.Imitation]:
            posts, shown = _posts(texts, "texts"), _posts(examples, "examples")
            check_allowed(self._context.access, request, posts, shown, method)
            return partial(imitation.imitate, posts, shown, method, seed=seed, strength=strength, quick=quick)

        return list(self._run(call, request).records())

    def anonymize(
        self,
        document: str,
        samples: list[str] = [],  # noqa: B006  (Gradio shows the default, and nothing changes it.)
        method: str = anonymization.DEFAULT_METHOD,
        seed: int = 0,
        strength: float = DEFAULT_STRENGTH,
        quick: bool = False,
        allow_remote: bool = False,
        request: gr.Request = None,
    ) -> dict:
        """Rewrite a document so that its style says less about its author. This is no guarantee of anonymity."""

        def call() -> Callable[[], anonymization.Anonymization]:
            anonymization.check_size(document)
            own = _posts(samples, "samples")
            if self._context.access.is_visitor(request):
                limits.check_references(own)
            options: dict[str, Any] = {"seed": seed, "strength": strength, "quick": quick}
            return partial(
                anonymization.anonymize,
                document,
                method,
                samples=own,
                allow_remote=allow_remote is True,
                **options,
            )

        return self._run(call, request).record()

    def score(
        self, texts: list[str], outputs: list[str], examples: list[str], request: gr.Request = None
    ) -> dict:
        """Score rewrites of texts against the examples' author, with the built-in meters."""

        def call() -> Callable[[], Any]:
            given = _posts(texts, "texts"), _posts(outputs, "outputs"), _posts(examples, "examples")
            if self._context.access.is_visitor(request):
                limits.check_posts(given[0])
                limits.check_references([*given[1], *given[2]])
            return partial(score, *given, encoder="builtin", meaning="fast")

        return asdict(self._run(call, request))

    def _run(self, make_call: Callable[[], Callable[[], T]], request: gr.Request) -> T:
        try:
            return self._context.submit(make_call(), request).result()
        except UserError as error:
            raise gr.Error(str(error), print_exception=False) from None


def _posts(given: Any, name: str) -> list[str]:
    if not isinstance(given, list | str):
        raise UserError(f"{name} must be a list of texts.")
    return imitation.as_posts(given, name)
