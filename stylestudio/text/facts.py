"""The links, figures and negations in a text."""

import re

from stylestudio.text.protected import LINK

_ENTITY = re.compile(r"&#?\w+;")
NUMBER = re.compile(
    r"(?:(?<![\w)\]%-])[-−](?=\.?\d))?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?<![\w.])(?=\.\d))(?:[.:]\d+)*"
)
NEGATION = re.compile(
    r"\b(?:no|not|never|none|nothing|nobody|noone|nowhere|neither|nor|nope|nah|cannot|without|idk|dunno|\w+n['’]t"
    r"|(?:do|does|did|is|are|was|were|ca|wo|ai|has|have|had|could|would|should)nt)\b",
    re.I,
)
NUMBER_WORDS = {
    word: str(value)
    for value, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "  # noqa: SIM905
        "sixteen seventeen eighteen nineteen twenty".split()
    )
}


def links(text: str) -> list[str]:
    return list(dict.fromkeys(LINK.findall(text)))


def numbers(text: str) -> list[str]:
    """Without thousands separators, so that 1,000 and 1000 are the same fact."""
    prose = _ENTITY.sub(" ", LINK.sub(" ", text))
    found = (number.replace(",", "").replace("−", "-") for number in NUMBER.findall(prose))
    return list(dict.fromkeys(number for number in found if number))
