"""Misspelt words, and regional spellings. A rare word looks like a slip, so a correction is only ever suggested."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from stylestudio.giveaways.habits.marks import Mark
from stylestudio.text.editing import cased_like
from stylestudio.text.english.dictionary import american, commonness, is_ordinary, is_spelt_right
from stylestudio.text.english.function_words import WORD
from stylestudio.text.english.resources import wordnet

_CANDIDATES = 50_000
_COMMONER_BY = (
    1.0  # On the Zipf scale. A word that is nearly as common as its neighbour is jargon, not a slip.
)
_SHORT = 6
_REGULAR = re.compile(r"(?<=\w\w)our|(?<=\w{3})[iy]s(?=ation|e|ing)|tre(?=s?$)|(?<=e)ll(?=ed$|ing$|ers?$)")


def spelling_marks(text: str) -> Iterator[Mark]:
    for match in WORD.finditer(text):
        word, lower = match[0], match[0].lower()
        touches = text[max(match.start() - 1, 0) : match.start()] + text[match.end() : match.end() + 1]
        # A capital marks a name, unless it opens the sentence.
        if (
            not word.isascii()
            or any(map(str.isdigit, touches))
            or not (word[1:] if not match.start() else word).islower()
        ):
            continue
        if (standard := american(lower)) != lower:
            is_regular = bool(_REGULAR.search(lower)) and not is_spelt_right(lower)
            yield Mark(*match.span(), "regional spelling", cased_like(word, standard), sure=is_regular)
        elif meant := correction(lower):
            yield Mark(*match.span(), "misspelling", cased_like(word, meant))


def _is_term(word: str) -> bool:
    """WordNet has "muon" and "pyrolysis", which Hunspell lacks. Its stemmer would let "occured" through."""
    return any(wordnet().lemmas(form) for form in (word, re.sub("(?<![sh])s$", "", word)))


@cache
def _by_first_letter() -> dict[str, list[str]]:
    from wordfreq import top_n_list

    words: dict[str, list[str]] = {}
    for word in filter(str.isalpha, top_n_list("en", _CANDIDATES)):
        words.setdefault(word[0], []).append(word)
    return words


@lru_cache(maxsize=10_000)
def correction(word: str) -> str | None:
    """The likeliest reading of a word in lower case that no dictionary has. Habitual slips sound like it."""
    from jellyfish import damerau_levenshtein_distance, metaphone

    if len(word) <= 3 or is_ordinary(word) or is_spelt_right(word.title()):
        return None
    ranked = []
    for other in _by_first_letter().get(word[0], ()):
        edits = damerau_levenshtein_distance(word, other) if abs(len(other) - len(word)) <= 2 else 3
        if 0 < edits <= 2 and is_ordinary(other) and commonness(other) >= commonness(word) + _COMMONER_BY:
            alike = metaphone(word) == metaphone(other) or sorted(word) == sorted(other)
            if edits == 1 or (alike and len(word) > _SHORT):
                ranked.append((edits - 0.9 * alike - 0.15 * commonness(other), other))
    return american(min(ranked)[1]) if ranked and not _is_term(word) else None
