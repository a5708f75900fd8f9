"""Answering the browser's questions about its view. scripts/dashboard.js asks them, and the server keeps nothing."""

import json
import time
from dataclasses import asdict, replace
from typing import Any
from urllib.parse import parse_qs

import gradio as gr
from markupsafe import escape
from pydantic import BaseModel, TypeAdapter, ValidationError

from stylestudio.core.errors import UserError
from stylestudio.evaluation.reports.results import meter_names
from stylestudio.evaluation.reports.tables import counted
from stylestudio.store.publishing import publish_runs
from stylestudio.study.side_effects import held_back_notices
from stylestudio.web.shared.context import Context
from stylestudio.web.shared.markup import notice
from stylestudio.web.tabs.evaluate import downloads, overview
from stylestudio.web.tabs.evaluate.pairs import chooser
from stylestudio.web.tabs.evaluate.reader import pair_reader
from stylestudio.web.tabs.evaluate.view import ANY_FLAG, Choices, View, run_choice, run_id_of

Updates = dict[str, Any]  # By a component's name in the layout: a panel's HTML, or properties.

_BOARD_CHOICES, _TEST_CHOICES = {"methods", "shared"}, {"first", "second"}
_LISTING_CHOICES, _PAIR_CHOICES = {"method", "metric", "order"}, {"source", "target"}
_CHOICES = TypeAdapter(Choices)
_LOCKED = (
    "Importing files and starting runs need the researcher's key. Open the link printed when the app started."
)
_MISSING = "The linked pair is not here, or needs the researcher's key. You can choose another."


class _Drawn(BaseModel):
    choices: dict[str, Any]
    visit: int
    missing: bool  # Whether a link's pair could not be shown, and no other has been chosen.


class _Question(BaseModel):
    choices: dict[str, Any] = {}
    drawn: _Drawn | None = None
    visit: int = 0
    outcome: dict[str, Any] | None = None
    link: str = ""


class Handlers:
    def __init__(self, context: Context) -> None:
        self._context = context

    def show(self, asked: str, request: gr.Request) -> str:
        question, wanted, before = _read(asked)
        drawn = question.drawn
        changed = {name for name, value in asdict(before).items() if value != getattr(wanted, name)}
        whole = not drawn or drawn.visit != question.visit or bool(changed & {"corpus", "signature"})
        answer: dict[str, Any] = {
            "asked": asked,
            "at": time.time(),
            "updates": {},
            "now": drawn and drawn.model_dump(),
        }
        if not (whole or changed):
            return json.dumps(answer)
        view = self._view(_next_choices(question, wanted, changed), request)
        missing = bool(drawn and drawn.missing and not changed & {"corpus", "method", *_PAIR_CHOICES})
        if not drawn and wanted.source:
            named = ("corpus", "signature", "method", *_PAIR_CHOICES)
            missing = any(getattr(wanted, name) not in (None, getattr(view.choices, name)) for name in named)
            answer["scroll"] = True
        updates = _controls(view, anew=not drawn or "corpus" in changed) if whole else {}
        for name, value in asdict(view.choices).items():
            if not drawn or value != getattr(wanted, name):
                updates.setdefault(name, {})["value"] = value
        if whole or changed & _BOARD_CHOICES:
            board, plot = overview.leaderboard_and_plot(view)
            updates |= {"board": board, "plot": plot, "identification": overview.identification(view)}
        if whole or changed & _TEST_CHOICES:
            updates["comparison"] = overview.paired_test(view)
        if whole or changed - _BOARD_CHOICES - _TEST_CHOICES:
            updates["chooser"] = "" if missing else chooser(view)
            updates["reader"] = notice(_MISSING, "warning") if missing else pair_reader(view)
        now = {"choices": asdict(view.choices), "visit": question.visit, "missing": missing}
        return json.dumps(answer | {"updates": updates | {"problem": ""}, "now": now})

    def export(self, asked: str, what: str | None, form: str, request: gr.Request) -> dict[str, str]:
        wanted = _read(asked)[1]
        view = self._view(wanted, request)
        if wanted.corpus not in (None, view.choices.corpus):
            raise UserError("That corpus is no longer here. Reload the page.")
        return downloads.download(view, what or "", form)

    def publish(self, corpus_id: int, runs: list[str], request: gr.Request) -> None:
        self._context.access.require(request)
        publish_runs(self._context.db, corpus_id, [run_id_of(run) for run in runs or []])
        held_back = held_back_notices(self._context.db, corpus_id=corpus_id)
        gr.Info(
            str(
                escape(
                    " ".join([f"Published: {counted(len(runs or []), 'run')} of this corpus.", *held_back])
                )
            )
        )

    def _view(self, wanted: Choices, request: gr.Request) -> View:
        access = self._context.access
        return View(
            self._context.db, wanted, researcher=access.allows(request), visitor=access.is_visitor(request)
        )


def _read(asked: str) -> tuple[_Question, Choices, Choices]:
    """With what is wanted now, and what was drawn."""
    try:
        question = _Question.model_validate_json(asked)
        if not question.drawn:
            linked = Choices.from_link(parse_qs(question.link.removeprefix("?")))
            return question, linked, linked
        _choices(question.outcome or {})
        return question, _choices(question.choices), _choices(question.drawn.choices)
    except ValidationError as error:
        raise UserError("This page is out of date. Reload it.") from error


def _choices(values: dict[str, Any]) -> Choices:
    given = {name: value for name, value in values.items() if value is not None}
    return _CHOICES.validate_python({"methods": [], "beside": []} | given)


def _next_choices(question: _Question, wanted: Choices, changed: set[str]) -> Choices:
    if question.outcome:
        return _choices(asdict(wanted.afresh()) | question.outcome)
    if "corpus" in changed:
        return wanted.afresh()
    if changed & _LISTING_CHOICES and not changed & _PAIR_CHOICES and wanted.order != "By name":
        return replace(wanted, source=None, target=None)  # The new list's first pair.
    return wanted


def _controls(view: View, *, anew: bool) -> Updates:
    scored, runs = view.anything_scored, view.results.runs
    run_choices = [(label, run_choice(run)) for label, run in runs.items()]
    offered: dict[str, Any] = {
        "corpus": [(name, corpus_id) for corpus_id, name in view.corpora.items()],
        "signature": _signature_options(view.results.signatures),
        "flag": [("all pairs", ""), ANY_FLAG, *view.flags],
        "source": view.authors(0),
        "target": view.authors(1),
        "export_what": downloads.offers(view),
        "published": run_choices,
        "managed": [("This corpus", ""), *run_choices],
    } | dict.fromkeys(("methods", "first", "second", "method", "beside"), view.ranked)
    updates: Updates = {
        name: {"choices": [each if isinstance(each, tuple) else (each, each) for each in own]}
        for name, own in offered.items()
    }
    updates["published"]["value"] = [run_choice(run) for run in runs.values() if run.published]
    updates["managed"] |= {"value": ""} if anew else {}
    updates["export_what"] |= {"value": "Leaderboard"} if anew else {}
    shown = {
        "scope": bool(view.corpora),
        "welcome": not scored and not view.visitor,
        "demo_again": scored and not view.visitor,
        "publishing": view.researcher and bool(runs),
        "managing": view.researcher and bool(view.corpora),
        "forms": view.researcher,
    }
    return (
        updates
        | {name: {"visible": visible} for name, visible in shown.items()}
        | {
            "runs": overview.runs(view),
            "locked": "" if view.researcher else notice(_LOCKED),
            "shown_corpus": {"value": view.choices.corpus},
            "shown_signature": {"value": view.choices.signature},
        }
    )


def _signature_options(signatures: dict[str, int]) -> list[tuple[str, str]]:
    """The meters' names, or the whole signature where names alone would not tell two apart."""
    names = {
        signature: " + ".join(name for role, name in meter_names(signature).items() if role != "v")
        for signature in signatures
    }
    distinct = len(set(names.values())) == len(names)
    return [
        (f"{names[signature] if distinct else signature} ({counted(runs, 'method')})", signature)
        for signature, runs in signatures.items()
    ]
