"""Synonyms from WordNet, beyond the listed ones. They are wrong more often, so they cost more."""

from collections.abc import Iterator
from functools import lru_cache

from stylestudio.search.crowd import crowd_rates
from stylestudio.search.edits import WORDING, Check, Edit
from stylestudio.search.features import Feature
from stylestudio.text.lexicon import Lemma, content_words, inflected, senses, swap
from stylestudio.text.resources import wordnet

_USUAL_SENSES = 2


def synonyms(text: str) -> Iterator[Edit]:
    for token, word in content_words(text):
        for other in _near(word) if token.text.islower() else ():
            if form := inflected(other, token.tag_):
                yield Edit(tuple(swap(text, token, form)), 2 * WORDING, Check.FIT)


@lru_cache(maxsize=20_000)
def _near(word: Lemma) -> list[str]:
    """Everyday words whose commonest sense is one of this word's usual ones."""
    return sorted(
        {
            name
            for sense in senses(word)[:_USUAL_SENSES]
            for name in wordnet().synset(sense).lemma_names()
            if name != word[0]
            and Feature("topic", name) in crowd_rates()
            and sense in senses((name, word[1]))[:_USUAL_SENSES]
        }
    )
