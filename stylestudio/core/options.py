"""Options as typed fields. Flags, controls, endpoint arguments and a run's record are all made from these."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from stylestudio.core.errors import UserError, unknown_name

MAX_TERMS = 500


@dataclass(frozen=True)
class Option:
    default: Any  # Its type is the option's: bool, int, float or str.
    label: str
    hint: str = ""
    within: tuple[float, float] | None = None  # Every number has one.
    choices: Sequence[str] = ()
    flag: str = ""  # Where it is not the field's name. A switch that is on by default is turned off by it.
    tag: str = ""  # What a value other than the default adds to a run's label, such as "s{:g}".
    name: str = ""

    def checked(self, value: Any) -> Any:
        kind = type(self.default)
        if self.within:
            low, high = self.within
            if not isinstance(value, int | float) or not low <= value <= high or value != kind(value):
                number, given = (
                    "whole number" if kind is int else "number",
                    "empty" if value is None else value,
                )
                raise UserError(f"{self.label} must be a {number} from {low} to {high}, not {given}.")
        elif kind is str:
            value = str(value or "").replace("\0", "").strip()
        if self.choices and value not in self.choices:
            raise unknown_name(self.label.lower(), value, self.choices)
        return kind(value)


def option(default: Any, label: str, hint: str = "", **details: Any) -> Any:
    return field(default=default, metadata={Option: Option(default, label, hint, **details)})


class Configurable:
    """A frozen dataclass whose `option` fields are checked when it is made."""

    @classmethod
    def declared(cls: Any) -> list[Option]:
        return [replace(each.metadata[Option], name=each.name) for each in fields(cls) if each.metadata]

    def __post_init__(self) -> None:
        for each in self.declared():
            object.__setattr__(self, each.name, each.checked(getattr(self, each.name)))


@dataclass(frozen=True, kw_only=True)
class Options(Configurable):
    """What every method is given. One with options of its own subclasses this."""

    seed: int = 0
    models: Mapping[str, str] = field(default_factory=dict)  # By role.
    temperature: float = 0.0  # Above zero, it asks for another try: the seed must then change the result.
    keep: tuple[str, ...] = ()  # The user's own terms, which are copied as they are.

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.seed, int) or not 0 <= self.seed < 2**53:
            raise UserError(f"The seed must be a whole number from 0 to {2**53 - 1}, not {self.seed!r}.")
        terms = [self.keep] if isinstance(self.keep, str) else self.keep
        if not isinstance(terms, Collection) or not all(isinstance(term, str) for term in terms):
            raise UserError("The terms to keep must be a list of words or phrases.")
        if len(terms) > MAX_TERMS:
            raise UserError(f"There are {len(terms):,} terms to keep, and the limit is {MAX_TERMS}.")
        object.__setattr__(self, "keep", tuple(term.strip() for term in terms if term.strip()))

    @property
    def runs_models(self) -> bool:
        return True

    def recorded(self) -> dict[str, Any]:
        return {each.name: value for each in self.declared() if (value := getattr(self, each.name)) != ""}

    def tags(self) -> list[str]:
        values = ((each, getattr(self, each.name)) for each in self.declared() if each.tag)
        return [each.tag.format(value) for each, value in values if value != each.default]

    def seed_for(self, *parts: object) -> int:
        """A seed that depends on these things alone, and not on what else is rewritten or in what order."""
        return int.from_bytes(hashlib.sha256(repr((self.seed, parts)).encode()).digest()[:6])
