"""The named endpoints, for `gradio_client` and plain HTTP. docs/api.md describes them."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial, wraps
from typing import Any

import gradio as gr

from stylestudio.anonymization import api as anonymization
from stylestudio.core.errors import UserError
from stylestudio.core.options import Option
from stylestudio.evaluation.api import score
from stylestudio.imitation import api as imitation
from stylestudio.web.security import limits
from stylestudio.web.shared.context import Context
from stylestudio.web.shared.job_view import WAITING
from stylestudio.web.tabs.imitate.inputs import check_allowed


class Endpoints:
    """A method's options are arguments too, and lists of terms follow them. Those named here come first."""

    def __init__(self, context: Context) -> None:
        self._context = context
        _offer(self.imitate, imitation.METHODS.declared(), lists=["keep"])
        _offer(self.anonymize, anonymization.METHODS.declared(), lists=["keep", "mask", "show"])
        _offer(self.score, {})

    def imitate(
        self, request: gr.Request, texts: list[str], examples: list[str], method: str = "guided", seed: int = 0,
        **options: Any,
    ) -> list[dict]:  # fmt: skip
        """Rewrite each text in the style of the examples' author. Returns one object a text."""
        posts, shown = _posts(texts, "texts"), _posts(examples, "examples")
        check_allowed(self._context.access, request, posts, shown, method)
        call = partial(imitation.imitate, posts, shown, method, seed=seed, **options)
        words = imitation.METHODS.model_words(method, imitation.METHODS.options(method, **options), posts)
        return list(self._context.submit(call, request, words).result().records())

    def anonymize(
        self, request: gr.Request, document: str, samples: list[str] = [], method: str = "guided",  # noqa: B006
        seed: int | None = None, strength: float = 0, quick: bool = False, allow_remote: bool = False, **options: Any,
    ) -> dict:  # fmt: skip
        """Rewrite a document so that its style says less about its author. This is no guarantee of anonymity."""
        anonymization.check_size(document)
        options |= {"seed": seed, "strength": strength, "quick": quick}
        methods = anonymization.METHODS
        masking = {name: options.pop(name) for name in ("mask", "show") if name in options}
        words = methods.model_words(method, methods.options(method, **options), [document])
        options |= masking | {"samples": _posts(samples, "samples")}
        if self._context.access.is_visitor(request):
            limits.check_references(options["samples"])
        call = partial(
            anonymization.anonymize, document, method, allow_remote=allow_remote is True, **options
        )
        return self._context.submit(call, request, words).result().record()

    def score(self, request: gr.Request, texts: list[str], outputs: list[str], examples: list[str]) -> dict:
        """Score rewrites of texts against the examples' author, with the built-in meters."""
        given = _posts(texts, "texts"), _posts(outputs, "outputs"), _posts(examples, "examples")
        if self._context.access.is_visitor(request):
            limits.check_posts(given[0])
            limits.check_references([*given[1], *given[2]])
        return asdict(
            self._context.submit(partial(score, *given, encoder="builtin", meaning="fast"), request).result()
        )


def _offer(endpoint: Callable[..., Any], options: dict[str, Option], lists: Sequence[str] = ()) -> None:
    own = inspect.signature(endpoint)
    request, *named = (each for each in own.parameters.values() if each.kind is not each.VAR_KEYWORD)
    parameters = {each.name: each for each in named} | {
        name: request.replace(name=name, default=each.default, annotation=type(each.default))
        for name, each in options.items()
    }
    parameters |= {
        name: request.replace(name=name, default=None, annotation=list[str] | None) for name in lists
    }
    parameters["request"] = request.replace(default=None)

    @wraps(endpoint)
    def handler(*values: Any) -> Any:
        try:
            given = zip(parameters, values, strict=True)
            return endpoint(
                **{name: value for name, value in given if name not in lists or value is not None}
            )
        except UserError as error:
            raise gr.Error(str(error), print_exception=False) from None

    handler.__signature__ = own.replace(parameters=list(parameters.values()))  # type: ignore[attr-defined]
    handler.__annotations__ = {name: each.annotation for name, each in parameters.items()}
    handler.__annotations__["return"] = own.return_annotation
    shared = {name: WAITING[name] for name in ("concurrency_id", "concurrency_limit")}
    gr.api(handler, api_name=endpoint.__name__, **shared)


def _posts(given: Any, name: str) -> list[str]:
    if not isinstance(given, list | str):
        raise UserError(f"{name} must be a list of texts.")
    return imitation.as_posts(given, name)
