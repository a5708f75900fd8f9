"""Arriving from a crowd platform and going back to it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote

from stylestudio.core.errors import UserError
from stylestudio.study.design.settings import Settings

Outcome = Literal["complete", "full", "declined", "withdrawn"]

_PROLIFIC_RETURN = "https://app.prolific.com/submissions/complete?cc={code}"
_PROLIFIC_QUERY = "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}"
_ID = re.compile(r"\w[\w.@+-]{0,99}")
_SHORT_STUDY_MINUTES = 5


@dataclass(frozen=True)
class Visitor:
    id: str
    platform_study: str = ""
    platform_session: str = ""
    # A digest of the browser's secret. Anyone can give an ID, but only one browser has this.
    browser: str | None = None

    @property
    def identity(self) -> str:
        return self.id.casefold()


def identify(query: Mapping[str, str]) -> Visitor | None:
    """From a link's parameters. None if it has no ID, or a placeholder that the platform did not fill in."""
    values = {name.lower(): value.strip() for name, value in query.items()}
    offered = [values.get(name, "") for name in ("id", "prolific_pid")]
    given = next((value for value in offered if value and "{" not in value), None)
    if given is None:
        return None
    if not _ID.fullmatch(given):
        raise UserError(
            "An ID has up to 100 letters, digits and . _ @ + - and no spaces. Please check yours."
        )
    extras = [values.get(name, "") for name in ("study_id", "session_id")]
    return Visitor(given, *(extra if _ID.fullmatch(extra) else "" for extra in extras))


def study_link(address: str, code: str, settings: Settings) -> str:
    """What the researcher gives to the platform. The address's query, which may hold the key, is dropped."""
    base = re.split(r"[?#]", address)[0].rstrip("/")
    return f"{base}/study/{code}{_PROLIFIC_QUERY if settings.platform == 'prolific' else ''}"


def exit_code(settings: Settings, outcome: Outcome) -> str:
    return {"complete": settings.completion_code, "full": settings.full_code}.get(
        outcome, settings.no_consent_code
    )


def exit_address(settings: Settings, outcome: Outcome, visitor: Visitor) -> str | None:
    template = _PROLIFIC_RETURN if settings.platform == "prolific" else settings.redirect
    return template.replace("{code}", exit_code(settings, outcome)).replace("{id}", quote(visitor.id)) or None


def failures_to_reject(planned_minutes: float) -> int:
    """Prolific's rule: one failed attention check is enough only in a study of under five minutes."""
    return 1 if planned_minutes < _SHORT_STUDY_MINUTES else 2
