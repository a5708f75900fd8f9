"""From a prepared sentence that was reworded freely back to text."""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from stylestudio.anonymization.preparation import Sentence
from stylestudio.text.english.lexicon import starts_with_vowel_sound

_CLOSING, _OPENING = frozenset(",.;:!?)%-/"), frozenset("($-/")
_MAY_ADD = _CLOSING - frozenset("%-/")  # Those would change a figure, such as a phone number.


def recast(
    sentence: Sentence, before: Sequence[str], after: Sequence[str], may_write: Callable[[str], bool]
) -> str | None:
    """`before` has an entry for each of the sentence's words, which keep their spelling wherever they go.

    None if `after` has a name, a number or another word that it may not write and that the sentence cannot supply.
    """
    text, words, previous = "", sentence.words, None
    for new, source in zip(after, _sources(before, after), strict=True):
        if source is None and not (may_write(new) or new in _MAY_ADD):
            return None
        word = re.sub(r"\Ai\b", "I", new) if source is None else _spelling(sentence, source)
        if source and previous == source - 1:
            text += sentence.text[words[source - 1].end : words[source].start]
        elif text and word not in _CLOSING and text[-1] not in _OPENING:
            if article := re.search(r"\b([Aa])n?\Z", text):
                text = text[: article.end(1)] + "n" * (word.isalpha() and starts_with_vowel_sound(word))
            text += " "
        opens = not text or (source is None and bool(re.search(r"[.!?] \Z", text)))
        text += word[0].upper() + word[1:] if opens and source != 0 else word
        previous = source
    if sentence.text.isupper():
        return text.upper()
    return sentence.text[:1] + text[1:] if after[:1] == before[:1] else text


def _sources(before: Sequence[str], after: Sequence[str]) -> list[int | None]:
    """For each new word, the old one that it is."""
    sources: list[int | None] = [None] * len(after)
    for old, new, length in SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks():
        sources[new : new + length] = range(old, old + length)
    for place, word in enumerate(after):
        if sources[place] is None:
            sources[place] = next(
                (at for at, old in enumerate(before) if old == word and at not in sources), None
            )
    return sources


def _spelling(sentence: Sentence, index: int) -> str:
    word = sentence.words[index]
    own = sentence.text[word.start : word.end]
    only_opens = not index and own.istitle() and word.text[0] != "[" and not re.match(r"I\b", own)
    return own.lower() if only_opens else own
