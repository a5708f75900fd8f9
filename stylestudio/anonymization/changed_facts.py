"""The facts that a rewrite lost, changed or invented. Any of these is grounds to refuse it."""

import re
from collections import Counter
from collections.abc import Sequence

from stylestudio.anonymization.preparation import Sentence
from stylestudio.text.fact_spans import fact_spans, quotation_spans
from stylestudio.text.facts import NUMBER_WORDS, Flag
from stylestudio.text.function_words import WORD, is_function_word, plain
from stylestudio.text.spans import Span

REORDERED = Flag("reordered", "Names or figures come in another order: check who did what, and how much")

_SAME = NUMBER_WORDS | {
    "percent": "%",
    "per cent": "%",
    "dollar": "$",
    "dollars": "$",
    "euro": "€",
    "euros": "€",
}
_QUOTE_MARKS = "\"“”„«»'‘’"


def changed_facts(sentence: Sentence, rewrite: str) -> list[Flag]:
    original, found = sentence.text, fact_spans(rewrite)
    flags = []
    for kind in ("number", "date", "link"):
        before, after = (
            Counter(_values(original, sentence.facts, kind)),
            Counter(_values(rewrite, found, kind)),
        )
        flags += _flags(kind, list(before - after), list(after - before))
    # Both ways a name needs only to be there, since a rewrite may change its case.
    names = [
        word
        for span in sentence.facts
        if span.kind not in ("number", "date", "link", "negation", "quotation")
        for word in _name_words(span.of(original))
    ]
    new_names = [word for span in found if span.kind == "name" for word in _name_words(span.of(rewrite))]
    flags += _flags("name", _absent(names, rewrite), _absent(new_names, original))
    negations = [sum(span.kind == "negation" for span in spans) for spans in (sentence.facts, found)]
    if negations[0] != negations[1]:
        flags.append(Flag("negation", f"A negation was {'lost' if negations[0] > negations[1] else 'added'}"))
    quoted = [span.of(original) for span in sentence.quotations]
    invented = len(quotation_spans(rewrite)) > max(len(quoted), len(quotation_spans(original)))
    if invented or not all(_is_quoted(quotation, rewrite) for quotation in quoted):
        flags.append(Flag("quotation", f"A quotation was {'invented' if invented else 'changed'}"))
    return flags


def reordered(sentence: Sentence, rewrite: str) -> bool:
    """ "Ann paid Bob" and "Bob paid Ann" have the same facts."""
    figures = [
        [value for value in _values(text, spans, "number") if value[-1].isdigit()]
        for text, spans in ((sentence.text, sentence.facts), (rewrite, fact_spans(rewrite)))
    ]
    names = {
        plain(word)
        for span in sentence.facts
        if span.kind in ("name", "PERSON", "ORG", "GPE", "LOC")
        for word in _name_words(span.of(sentence.text))
    }
    orders = [
        list(dict.fromkeys(word for word in map(plain, _name_words(text)) if word in names))
        for text in (sentence.text, rewrite)
    ]
    return figures[0] != figures[1] or orders[0] != orders[1]


def _values(text: str, spans: Sequence[Span], kind: str) -> list[str]:
    values = [span.of(text) for span in spans if span.kind == kind]
    return (
        values
        if kind == "link"
        else [_SAME.get(value.lower(), value.lower().replace(",", "")) for value in values]
    )


def _name_words(text: str) -> list[str]:
    words = (re.sub("['’]s$", "", word) for word in WORD.findall(text))
    return [word for word in words if word[0].isupper() or not is_function_word(word)]


def _absent(names: Sequence[str], text: str) -> list[str]:
    present = {re.sub("'s$", "", plain(word)) for word in WORD.findall(text)}
    return list(dict.fromkeys(name for name in names if plain(name) not in present and plain(name) != "the"))


def _is_quoted(quotation: str, rewrite: str) -> bool:
    """Word for word, and still inside its marks. The comma or stop at its end belongs to the sentence."""
    marks = f"[{_QUOTE_MARKS}]"
    words = re.escape(quotation.strip(_QUOTE_MARKS).rstrip(",. ").replace("’", "'"))
    opening, closing = (quotation[index] in _QUOTE_MARKS for index in (0, -1))
    return bool(
        re.search(
            f"{marks if opening else '^'}{words}[,. ]*{marks if closing else '$'}", rewrite.replace("’", "'")
        )
    )


def _flags(kind: str, lost: Sequence[str], invented: Sequence[str]) -> list[Flag]:
    parts = [
        f"{verb} {', '.join(values)}" for verb, values in (("lost", lost), ("invented", invented)) if values
    ]
    return [Flag(kind, f"A {kind} changed: {'; '.join(parts)}")] if parts else []
