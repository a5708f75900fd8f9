"""A study's settings. The command line and the page both build their controls from these fields."""

import re
from dataclasses import dataclass, field, fields
from typing import Any
from urllib.parse import urlsplit

from stylestudio.errors import UserError, unknown_name

REAL = "real"  # Stands for real posts in a list of methods.
PLATFORMS = ("prolific", "generic")

DEFAULT_CONSENT = """\
This is a research study about writing style. You will read short texts and say which of two authors you \
think wrote each one. Some texts may have been changed by a computer program. The texts are not moderated \
and may contain strong language.

We store your participant ID, your answers and how long they took. Results are reported under a random \
pseudonym. Your ID is used to pay you and to keep you from being shown the same text twice.

Taking part is voluntary. You can stop at any time. To have your answers deleted, during the study or after \
it, open this link again and choose Withdraw.

By agreeing, you confirm that you are at least 18 years old and have read the above."""


def _number(default: float, label: str, low: float, high: float, whole: bool = True) -> Any:
    return field(default=default, metadata={"label": label, "range": (low, high), "whole": whole})


def _text(default: str, label: str) -> Any:
    return field(default=default, metadata={"label": label})


@dataclass(frozen=True, kw_only=True)
class Settings:
    methods: tuple[str, ...] = (REAL,)
    platform: str = "prolific"
    scripted: bool = False  # Programs answer it, and every result says so.

    items: int = _number(675, "Items", 1, 5000)
    quota: int = _number(3, "Annotators per item", 1, 25)
    per_annotator: int = _number(25, "Items per annotator", 1, 1000)
    examples: int = _number(8, "Examples shown per author", 1, 32)
    seed: int = _number(0, "Seed", 0, 2**32 - 1)
    practice: int = _number(2, "Practice items", 0, 8)
    checks: int = _number(2, "Attention checks", 0, 10)
    lease_minutes: float = _number(30.0, "Idle minutes before items are released", 0.01, 10080, whole=False)

    seconds_per_item: float = _number(0.0, "Seconds per item (0: guess from length)", 0, 3600, whole=False)
    hourly_pay: float = _number(12.0, "Pay per hour", 0, 1000, whole=False)
    fee_percent: float = _number(33.3, "Platform fee in percent", 0, 200, whole=False)

    completion_code: str = _text("", "Completion code (empty: generated)")
    full_code: str = _text("", "Code for study full (empty: generated)")
    no_consent_code: str = _text("", "Code for no consent or withdrawal (empty: generated)")
    redirect: str = _text("", "Generic platform's return address, with {code} and {id}")
    contact: str = _text("", "Contact shown to annotators")
    consent: str = _text(DEFAULT_CONSENT, "Consent text")

    def __post_init__(self) -> None:
        object.__setattr__(self, "methods", tuple(dict.fromkeys(self.methods)))
        for setting in ADJUSTABLE:
            object.__setattr__(self, setting.name, _checked(setting, getattr(self, setting.name)))
        if not self.methods:
            raise UserError("Choose real posts or at least one method to draw the texts from.")
        if self.items < len(self.methods):
            raise UserError(f"{len(self.methods)} methods need at least {len(self.methods)} items.")
        if self.platform not in PLATFORMS:
            raise unknown_name("platform", self.platform, PLATFORMS)
        if not self.consent:
            raise UserError("The consent text is empty. Annotators must be told what they agree to.")
        self._check_exits()

    def _check_exits(self) -> None:
        codes = [code for code in (self.completion_code, self.full_code, self.no_consent_code) if code]
        for code in codes:
            if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}", code):
                raise UserError(f"The code '{code}' is not usable. Give just the code: letters and digits.")
        if len(set(codes)) < len(codes):
            raise UserError("Each outcome needs a code of its own, or declining would count as finishing.")
        if self.redirect and self.platform == "prolific":
            raise UserError(
                "Prolific has its own return address. Remove yours, or choose the generic platform."
            )
        if self.redirect and not _is_web_address(self.redirect):
            raise UserError(f"The return address '{self.redirect}' must start with https:// or http://.")


ADJUSTABLE = [setting for setting in fields(Settings) if setting.metadata]


def _checked(setting: Any, value: Any) -> Any:
    label = setting.metadata["label"].split(" (")[0]
    if "range" not in setting.metadata:
        return str(value or "").replace("\0", "").strip()
    low, high = setting.metadata["range"]
    whole = setting.metadata["whole"]
    if not isinstance(value, int | float) or not low <= value <= high or (whole and value != int(value)):
        given = "empty" if value is None else value
        raise UserError(f"{label} must be a {'whole ' * whole}number from {low} to {high}, not {given}.")
    return int(value) if whole else float(value)


def _is_web_address(text: str) -> bool:
    try:
        address = urlsplit(text)
    except ValueError:
        return False
    return address.scheme in ("http", "https") and bool(address.netloc)
