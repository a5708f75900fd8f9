"""Raised and lowered text, written so that 10⁴ never reads as 104."""

_RAISED = dict(zip("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ", strict=True))
_LOWERED = dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))


def moved(text: str, place: str | None) -> str:
    """`place` is "superscript" or "subscript". Word raises the end of "14th" by itself, which is no power."""
    bare = text.strip()
    if place not in ("superscript", "subscript") or bare in ("", "st", "nd", "rd", "th", "®", "™", "*", "†"):
        return text
    table, sign = (_RAISED, "^") if place == "superscript" else (_LOWERED, "_")
    return text.replace(
        bare, "".join(map(table.__getitem__, bare)) if set(bare) <= set(table) else f"{sign}({bare})"
    )
