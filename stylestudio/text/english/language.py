"""Which sentences are not English. English rules damage them, and find names where there are none."""

from collections.abc import Sequence
from functools import lru_cache

from stylestudio.text.document import typed_sentences
from stylestudio.text.editing import masked
from stylestudio.text.english.function_words import WORD, has_latin_letters, plain
from stylestudio.text.spans import Span

FOREIGN = "foreign"
UNSURE = "unsure"  # Too short to tell from a name: it is searched for names, but not rewritten.

_ENGLISH = "english"
_SURE_FROM = 3  # Words of the other language, without a capital.
_COMMONER_BY = 8.0  # Times.
_RARE = 3e-7  # A word's share of English text.


def foreign_spans(text: str) -> list[Span]:
    """The sentences that are `FOREIGN`, and those that are `UNSURE`."""
    sentences = typed_sentences(text)
    verdicts = [_verdict(span.of(text)) for span in sentences]

    def length(verdict: str) -> int:
        return sum(
            end - start for (start, end, _), own in zip(sentences, verdicts, strict=True) if own == verdict
        )

    mostly_foreign = length(FOREIGN) > length(_ENGLISH) or (length(UNSURE) and not length(_ENGLISH))
    spans = []
    for (start, end, _), verdict in zip(sentences, verdicts, strict=True):
        if mostly_foreign and (verdict != _ENGLISH or len(text[start:end].split()) < 2 * _SURE_FROM):
            verdict = FOREIGN
        if verdict in (FOREIGN, UNSURE):
            spans.append(Span(start, end, verdict))
    return spans


def is_foreign(text: str) -> bool:
    """Whether most of it is."""
    return 2 * sum(end - start for start, end, _ in foreign_spans(text)) > len(text.strip())


@lru_cache(maxsize=4096)
def _verdict(sentence: str) -> str:
    """Empty where there is nothing to go by. The identifier is often wrong on a few words, so they are looked up."""
    from py3langid import classify

    words = WORD.findall(masked(sentence).lower() if sentence.isupper() else masked(sentence))
    if not words:
        return ""
    if not has_latin_letters("".join(words)):
        return FOREIGN
    language = classify(" ".join(words))[0]
    if language == "en":
        return _ENGLISH
    theirs, ours = _sorted_words(language, words)
    # A name such as "van der Hoeven" must not turn its sentence foreign, so words with a capital prove nothing.
    their_small, our_small = ({word for word in own if not word[0].isupper()} for own in (theirs, ours))
    if 2 * len(theirs) < len(words) or len(our_small) >= max(len(their_small), 1):
        return _ENGLISH
    if len(their_small) >= _SURE_FROM:
        return FOREIGN
    return UNSURE if their_small and len(words) > 2 and sentence.rstrip().endswith((".", "!", "?")) else ""


def _sorted_words(language: str, words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Those that are far commoner in that language or hardly English at all, and those far commoner in English."""
    from wordfreq import available_languages, get_frequency_dict, word_frequency

    shares = get_frequency_dict(language, "small") if language in available_languages("small") else {}
    theirs, ours = [], []
    for word in words:
        english, other = word_frequency(word, "en"), shares.get(plain(word), 0)
        if english < _RARE or other > _COMMONER_BY * english:
            theirs.append(word)
        elif english > _COMMONER_BY * other:
            ours.append(word)
    return theirs, ours
