"""Misspelt words, and regional spellings."""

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
_CLEAR_LEAD = 0.3  # Over the next reading: a word a hundred times as common has it.
_SHORT = 6
_SELDOM_TYPED = 2.0  # On the Zipf scale.
_PREFIXES = ("re", "un", "de", "non", "pre", "sub", "mis")
_SUFFIXES = ("s", "ed", "ing", "er", "ers", "ly", "less", "ness")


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
            yield Mark(*match.span(), "regional spelling", cased_like(word, standard))
        elif (
            len(word) > 3
            and not (is_ordinary(word) or is_spelt_right(word.title()))
            and (found := _correction(lower))
            and not _is_term(lower)
        ):
            yield Mark(*match.span(), "misspelling", cased_like(word, found[0]), found[1])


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
def _correction(word: str) -> tuple[str, bool] | None:
    """With whether it is sure: habitual misspellings sound like the word that was meant."""
    from jellyfish import damerau_levenshtein_distance, metaphone

    ranked = []
    for other in _by_first_letter().get(word[0], ()):
        edits = damerau_levenshtein_distance(word, other) if abs(len(other) - len(word)) <= 2 else 3
        if 0 < edits <= 2 and is_ordinary(other) and commonness(other) >= commonness(word) + _COMMONER_BY:
            alike = metaphone(word) == metaphone(other) or sorted(word) == sorted(other)
            ranked.append((edits - 0.9 * alike - 0.15 * commonness(other), edits, alike, other))
    if not ranked:
        return None
    (cost, edits, alike, best), *others = sorted(ranked)
    if edits > 1 and not (alike and len(word) > _SHORT):
        return None
    # A dropped letter is the commonest slip, however the result sounds: "futher" is seldom "father".
    has_rival = any(
        own < cost + _CLEAR_LEAD or (own_edits == 1 and len(other) > len(word) >= len(best))
        for own, own_edits, _, other in others
        if american(other) != american(best)
    )
    return american(best), not has_rival and _is_slip_for(word, best, edits, alike)


def _is_slip_for(word: str, meant: str, edits: int, alike: bool) -> bool:
    """The dictionary lacks many real words, and "de facto" must not become "de fact"."""
    if word.endswith("'s"):
        return False
    if _undoubled(word) == _undoubled(meant):
        return True
    if _is_coined(word, meant):
        return False
    if sorted(word) == sorted(meant):
        return True
    if edits > 1:
        return _shape(word) == _shape(meant)
    if len(word) == len(meant) and not alike:
        return False
    if word[:-1] == meant:
        return commonness(word) < _SELDOM_TYPED and len(word) > _SHORT
    return len(word) > _SHORT or (alike and (len(word) == _SHORT or commonness(word) < _SELDOM_TYPED))


def _is_coined(word: str, meant: str) -> bool:
    """Whether it is built of real words. "occured" is too, but what was meant has the same stem and ending."""

    def is_stem(part: str) -> bool:
        return len(part) > 3 and is_spelt_right(part)

    for suffix in filter(word.endswith, _SUFFIXES):
        stem = word.removesuffix(suffix)
        if is_stem(stem) or (suffix[0] in "ei" and is_stem(stem + "e")):
            return not (meant.startswith(stem[:-1]) and meant.endswith(suffix) and len(meant) > len(stem))
    return any(
        (word[:cut] in _PREFIXES or is_stem(word[:cut])) and is_stem(word[cut:]) for cut in range(len(word))
    )


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)


def _shape(word: str) -> str:
    """Its syllables: "maintanence" has those of "maintenance", and "bourses" not those of "bruises"."""
    return re.sub("[^a]", "b", re.sub("[aeiouy]+", "a", _undoubled(word)))


def is_misspelt(word: str) -> bool:
    return bool((found := _correction(word)) and found[1])
