"""Whether a rewrite has each negation of its original, and no other."""

import re
from collections.abc import Iterator

from stylestudio.core.rewrites import Flag
from stylestudio.text.facts import NEGATION
from stylestudio.text.similarity import words

# They look like negations, but deny nothing of their own.
_IDLE = re.compile(
    r"\bnot (?:only|to mention)\b|\bor not\b|\bnot? (?:more|less|fewer) than\b|\bno (?:doubt|matter)\b|\bnor\b"
    r"|(?:\A|(?<=[.!?]\s))\W*(?:oh,? )?(?:no|nope|nah)[,.!]+(?=\s+\S)"
    r"|, \w+n['’]?t (?:it|you|he|she|they|we|there)\b\W*\?",
    re.I,
)
_IMPLIED = re.compile(
    r"(?:un(?!der|i[tvqof]|til)|in(?=[acdefs].{3,}(?:ble|te|ent|ive|ct|ane))|im(?=p.*(?:ble|per|ite))|dis(?=[ahlot])"
    r"|irre|illeg|non).+|.{3,}less|fail.*|lack.*|refus.*|declin.*|avoid.*|forg[eo]t.*|doubt.*|den(?:y|ie).*|absen.*"
    r"|hardly|barely|scarcely|rarely|seldom|few|little|only|zero|wrong|bad|poor.*|neglig.*|refrain.*|stop.*|prohibit.*|forbid.*|yet|free"
)


def count_negations(text: str) -> int:
    return len(NEGATION.findall(text))


def negation_change(original: str, rewrite: str) -> Iterator[Flag]:
    """ "Not able" may become "unable"."""
    if count_negations(original) == count_negations(rewrite):
        return
    lost = count_negations(_IDLE.sub(" ", original)) - count_negations(_IDLE.sub(" ", rewrite))
    fuller, barer = (original, rewrite) if lost > 0 else (rewrite, original)
    if abs(lost) > sum(bool(_IMPLIED.fullmatch(word)) for word in set(words(barer)) - set(words(fuller))):
        kind, verb = ("lost", "lost") if lost > 0 else ("invented", "added")
        yield Flag(f"negation-{kind}", f"A negation was {verb}: check the meaning")
