"""Reading settings from the environment."""

import math
import os
from contextlib import suppress

from stylestudio.errors import UserError


def number_setting(name: str, default: float, *, least: float | None = None) -> float:
    if not (value := os.environ.get(name, "").strip()):
        return default
    with suppress(ValueError):
        if 0 < (number := float(value)) < math.inf and number >= (least or 0):
            return number
    raise UserError(
        f"{name} must be a number {f'of {least:g} or more' if least else 'above 0'}, not {value!r}."
    )


def switch_setting(name: str, default: bool) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value not in ("", "1", "true", "0", "false"):
        raise UserError(f"{name} must be 1 or 0, not {value!r}.")
    return value in ("1", "true") if value else default
