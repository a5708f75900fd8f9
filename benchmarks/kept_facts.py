"""Whether a rewrite has its original's figures, initialisms, names and quotations. It shares no code with the check."""

import re
from collections import Counter

_KINDS = {
    "figure": r"[$€£]?\d+(?:[.,:/-]\d+)*(?:%|[A-Za-z]+)?",
    "initialism": r"\b(?:[A-Z]\.){2,}|\b[A-Z]{2,}\b",
    "quotation": r'"\S[^"\n]*"|“[^”\n]*”',
}
_NAME = r"(?<=[a-z,] )[A-Z][a-z]+\b"


def changed(original: str, rewrite: str) -> list[str]:
    """Each thing that one of them has more often than the other."""
    original, rewrite = (" ".join(text.split()) for text in (original, rewrite))
    found = []
    for kind, pattern in _KINDS.items():
        before, after = (Counter(re.findall(pattern, text)) for text in (original, rewrite))
        found += [f"{kind} {each}" for each in (before - after) + (after - before)]
    # A name may move to the start of its sentence, where its capital no longer tells it from another word.
    for text, other in ((original, rewrite), (rewrite, original)):
        for name, count in Counter(re.findall(_NAME, text)).items():
            if len(re.findall(rf"\b{name}\b", other)) < count:
                found.append(f"name {name}")
    return found
