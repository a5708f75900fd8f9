"""Checks that a rewrite kept the links, numbers and negation of its input, and invented none."""

import re
from dataclasses import dataclass

_LINK = re.compile(
    r"(?:https?://|www\.)(?:[^\s<>()\[\]\"]|\([^\s()]*\))+|(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+", re.I
)
_ENTITY = re.compile(r"&#?\w+;")
NUMBER = re.compile(
    r"(?:(?<![\w)\]%-])[-−](?=\.?\d))?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?<![\w.])(?=\.\d))(?:[.:]\d+)*"
)
NEGATION = re.compile(
    r"\b(?:no|not|never|none|nothing|nobody|nowhere|neither|nor|nope|nah|cannot|without|idk|dunno|\w+n['’]t"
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
_ORDINAL_WORDS = {"first": "1", "second": "2", "third": "3", "fourth": "4", "fifth": "5", "tenth": "10"}


@dataclass(frozen=True)
class Flag:
    """Something about a rewrite that its reader should check."""

    kind: str
    message: str


def check_facts(original: str, rewrite: str) -> list[Flag]:
    flags = []
    for verb, has, lacks in (("lost", original, rewrite), ("invented", rewrite, original)):
        other_links, other_numbers = set(links(lacks)), {*numbers(lacks), *_spelled_numbers(lacks)}
        for noun, missing in (
            ("link", [link for link in links(has) if link not in other_links]),
            ("number", [number for number in numbers(has) if number not in other_numbers]),
        ):
            if missing:
                plural = "s" if len(missing) > 1 else ""
                flags.append(
                    Flag(f"{noun}-{verb}", f"{verb.capitalize()} {noun}{plural}: {', '.join(missing)}")
                )
    if (negated := bool(NEGATION.search(original))) != bool(NEGATION.search(rewrite)):
        verb = "lost" if negated else "invented"
        flags.append(
            Flag(f"negation-{verb}", f"A negation was {'lost' if negated else 'added'}: check the meaning")
        )
    return flags


def links(text: str) -> list[str]:
    return list(dict.fromkeys(link.rstrip(".,;:!?'*") for link in _LINK.findall(text)))


def numbers(text: str) -> list[str]:
    """Without thousands separators, so that 1,000 and 1000 are the same fact."""
    prose = _ENTITY.sub(" ", _LINK.sub(" ", text))
    found = (number.replace(",", "").replace("−", "-") for number in NUMBER.findall(prose))
    return list(dict.fromkeys(number for number in found if number))


def _spelled_numbers(text: str) -> set[str]:
    """Writing "3" as "three" loses nothing."""
    spelled = NUMBER_WORDS | _ORDINAL_WORDS
    return {spelled[word] for word in re.findall(r"[a-z]+", text.lower()) if word in spelled}
