"""A study's settings. The command line and the page both build their controls from these fields."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from stylestudio.core.errors import UserError, unknown_name
from stylestudio.core.options import Configurable, option
from stylestudio.study.design.kinds import ATTRIBUTION, KINDS, PREFERENCE, WITH_REAL_POSTS

REAL = "real"  # Stands for real posts in a list of methods.
PLATFORMS = ("prolific", "generic")

DEFAULT_CONSENT = """\
This is a research study about writing style. You will read short texts and say which of two authors you \
think wrote each one. Some texts may have been changed by a computer program. The texts are not moderated \
and may contain strong language.

We store your participant ID, your answers and how long they took. Results are reported under a random \
pseudonym. Your ID is used to pay you and to keep you from being shown the same text twice.

Taking part is voluntary. You can stop at any time. To have your answers deleted, during the study or after \
it, open this link again and choose Withdraw. A cookie lets this browser delete them at once. From any other \
browser, the researcher first checks that the request is yours.

By agreeing, you confirm that you are at least 18 years old and have read the above."""


@dataclass(frozen=True, kw_only=True)
class Settings(Configurable):
    methods: tuple[str, ...] = (REAL,)
    platform: str = "prolific"
    scripted: bool = False  # Programs answer it, and every result says so.
    attack: int | None = (
        None  # The evaluation whose anonymized sentences are judged, in place of a corpus's runs.
    )

    kind: str = option(ATTRIBUTION, "What people judge", choices=tuple(KINDS))
    items: int = option(675, "Items", within=(1, 5000))
    quota: int = option(3, "Annotators per item", within=(1, 25))
    per_annotator: int = option(25, "Items per annotator", within=(1, 1000))
    examples: int = option(8, "Examples shown per author", within=(1, 32))
    seed: int = option(0, "Seed", within=(0, 2**32 - 1))
    practice: int = option(2, "Practice items", within=(0, 8))
    checks: int = option(2, "Attention checks", within=(0, 10))
    lease_minutes: float = option(30.0, "Idle minutes before items are released", within=(0.01, 10080))

    seconds_per_item: float = option(0.0, "Seconds per item", "0: guess from length", within=(0, 3600))
    hourly_pay: float = option(12.0, "Pay per hour", within=(0, 1000))
    currency: str = option("USD", "Currency of the pay", "A code of three letters, such as USD, GBP or EUR")
    fee_percent: float = option(33.3, "Platform fee in percent", within=(0, 200))

    completion_code: str = option("", "Completion code", "Empty: generated")
    full_code: str = option("", "Code for study full", "Empty: generated")
    no_consent_code: str = option("", "Code for no consent or withdrawal", "Empty: generated")
    redirect: str = option("", "Generic platform's return address, with {code} and {id}")
    contact: str = option("", "Contact shown to annotators")
    consent: str = option(DEFAULT_CONSENT, "Consent text")

    def __post_init__(self) -> None:
        object.__setattr__(self, "methods", tuple(dict.fromkeys(self.methods)))
        super().__post_init__()
        object.__setattr__(self, "consent", consent_for(self.kind, self.consent))
        object.__setattr__(self, "currency", self.currency.upper())
        if not re.fullmatch(r"[A-Z]{3}", self.currency):
            raise UserError(
                f"The currency '{self.currency}' is not a code of three letters, such as USD or GBP."
            )
        if self.kind != ATTRIBUTION:
            object.__setattr__(self, "practice", min(self.practice, len(KINDS[self.kind].practice)))
        if self.kind not in WITH_REAL_POSTS and REAL in self.methods:
            raise UserError(f"A study of {self.kind} judges rewrites. Choose methods, and not real posts.")
        if self.kind == PREFERENCE and len(self.methods) < 2:
            raise UserError("A study of preference needs two methods or more.")
        if self.kind == ATTRIBUTION and self.attack:
            raise UserError(
                "Anonymized sentences have no target author. Study their meaning, fluency or preference."
            )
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


def consent_for(kind: str, consent: str) -> str:
    """A text that describes only another kind's task describes this one's instead. All else in it stays."""
    if KINDS[kind].task not in consent:
        for other in KINDS.values():
            consent = consent.replace(other.task, KINDS[kind].task)
    return consent


def _is_web_address(text: str) -> bool:
    try:
        address = urlsplit(text)
    except ValueError:
        return False
    return address.scheme in ("http", "https") and bool(address.netloc)
