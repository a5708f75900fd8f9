"""Starting jobs from the page. Each handler checks the key itself, and returns the id of its job."""

from dataclasses import replace
from functools import partial
from typing import Any

import gradio as gr

from stylestudio.backends.runtime.catalogue import chosen_models
from stylestudio.core.errors import UserError
from stylestudio.core.plugins import plugins
from stylestudio.evaluation.datasets.stored import find_corpus
from stylestudio.evaluation.reports.results import meter_names
from stylestudio.imitation.registry import METHODS
from stylestudio.jobs import evaluation as workflows
from stylestudio.store import housekeeping
from stylestudio.web.shared.context import Context
from stylestudio.web.tabs.evaluate.activity import Activity, Uploads
from stylestudio.web.tabs.evaluate.view import run_id_of

AUTOMATIC = "automatic"
ENCODERS = ("luar", "style", "builtin")
MEANINGS = ("mis", "fast", "thorough")


class Actions:
    def __init__(self, context: Context) -> None:
        self._db, self.access = context.db, context.access
        self.activity = Activity(context.jobs)

    def fill_from_demo(self) -> str:
        call = partial(workflows.fill_from_demo, self._db)
        return self.activity.start("Filling the tab from the demo corpus", call, public=True).job.id

    def import_files(
        self,
        request: gr.Request,
        corpus_id: int | None,
        signature: str | None,
        encoder: str,
        meaning: str,
        corpus_file: str | None,
        name: str | None,
        outputs: list[str] | None,
    ) -> str:
        self.access.require(request)
        if not corpus_file and not outputs:
            raise UserError("Choose a corpus file, outputs files, or both.")
        uploads = Uploads()
        corpus = uploads.keep(corpus_file) if corpus_file else self._stored(corpus_id)
        meters = _meters(None if corpus_file else signature, encoder, meaning)
        files = [uploads.keep(path) for path in outputs or ()]
        call = partial(workflows.import_and_score, self._db, corpus, files, meters, name=(name or "").strip())
        return self.activity.start("Importing", call, uploads=uploads).job.id

    def run_method(
        self,
        request: gr.Request,
        corpus_id: int | None,
        signature: str | None,
        encoder: str,
        meaning: str,
        method: str,
        targets_per_source: float | None,
        seed: float | None,
        models: str | None,
        *values: Any,
    ) -> str:
        self.access.require(request)
        given = dict(zip(METHODS.declared(), values, strict=False))
        options: dict[str, Any] = {
            "targets_per_source": _whole(targets_per_source, "Targets per source") or None,
            "seed": _whole(seed, "The seed"),
            "settings": {name: given[name] for name in METHODS.declared(method)}
            | {"models": chosen_models(filter(None, map(str.strip, (models or "").split(","))))},
        }
        meters = _meters(signature, encoder, meaning)
        call = partial(workflows.run_and_score, self._db, self._stored(corpus_id), method, meters, **options)
        return self.activity.start(f"Running {method}", call).job.id

    def score_all(
        self, request: gr.Request, corpus_id: int | None, signature: str | None, encoder: str, meaning: str
    ) -> str:
        self.access.require(request)
        call = partial(
            workflows.score_all, self._db, self._stored(corpus_id), _meters(signature, encoder, meaning)
        )
        return self.activity.start("Scoring", call).job.id

    def audit_all(
        self, request: gr.Request, corpus_id: int | None, signature: str | None, encoder: str, meaning: str
    ) -> str:
        self.access.require(request)
        meters = replace(_meters(signature, encoder, meaning), audit=True)
        call = partial(workflows.score_all, self._db, self._stored(corpus_id), meters)
        return self.activity.start("Auditing", call).job.id

    def identify(
        self,
        request: gr.Request,
        corpus_id: int | None,
        signature: str | None,
        encoder: str,
        meaning: str,
        pool: list[str] | None,
    ) -> str:
        self.access.require(request)
        uploads = Uploads()
        files = [uploads.keep(path) for path in pool or ()]
        meters = _meters(signature, encoder, meaning)
        call = partial(workflows.identify_all, self._db, self._stored(corpus_id), files, meters)
        return self.activity.start("Identification", call, uploads=uploads).job.id

    def cancel(self, request: gr.Request, watched: list[str]) -> None:
        self.access.require(request)
        self.activity.cancel(watched)

    def rename(self, request: gr.Request, corpus_id: int, run: str | None, name: str | None) -> None:
        self._require_idle(request)
        if run:
            housekeeping.rename_run(self._db, corpus_id, run_id_of(run), name or "")
        else:
            housekeeping.rename_corpus(self._db, corpus_id, name or "")

    def delete(self, request: gr.Request, corpus_id: int | None, run: str | None) -> None:
        """Without a corpus, the question was answered with no."""
        self._require_idle(request)
        if corpus_id and run:
            housekeeping.delete_run(self._db, corpus_id, run_id_of(run))
        elif corpus_id:
            housekeeping.delete_corpus(self._db, corpus_id)

    def _require_idle(self, request: gr.Request) -> None:
        self.access.require(request)
        if not all(task.job.finished for task in self.activity.visible(researcher=True, watched=())):
            raise UserError("A job is under way. Wait for it, or cancel it.")

    def _stored(self, corpus_id: int | None) -> int:
        return find_corpus(self._db, corpus_id or 0)


def _meters(signature: str | None, encoder: str | None, meaning: str | None) -> workflows.MeterNames:
    """Automatic follows the meters on show, so that new results land in the same table."""
    shown = meter_names(signature or "")

    def resolve(chosen: str | None, role: str, known: tuple[str, ...]) -> str | None:
        if chosen and chosen.strip() not in ("", AUTOMATIC):
            return chosen.strip()
        return shown[role] if shown.get(role) in (*known, *plugins(role)) else None

    return workflows.MeterNames(resolve(encoder, "encoder", ENCODERS), resolve(meaning, "meaning", MEANINGS))


def _whole(value: float | None, name: str) -> int:
    if value and not (0 <= value < 2**32 and value == int(value)):
        raise UserError(f"{name} must be a whole number from 0 to {2**32 - 1}, not {value:g}.")
    return int(value or 0)
