"""Synm: a word gives way to a WordNet synonym that the author uses."""

import random
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from stylestudio.imitation.rules.editing import Change, apply, cased_like
from stylestudio.imitation.rules.parsing import end_of, is_editable, parse
from stylestudio.text.resources import wordnet

if TYPE_CHECKING:
    from spacy.tokens import Token

_WORDNET_PARTS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_BASE_FORMS = ("NN", "VB", "VBP", "JJ", "RB")
_VOWEL_SOUND = re.compile(
    r"hour|hono|honest|heir|(?!eu|ewe|on(c?e\b|e-)|uni(?![dmn])|unanim|u[bkrst][aeiou])[aeiou]"
)

_Word = tuple[str, str]  # A lemma and its WordNet part of speech.


class Synm:
    def __init__(self, examples: Sequence[str]) -> None:
        wordnet()  # Fail now if it is missing, whatever the examples hold.
        self._vocabulary = {word for example in examples for _, word in _content_words(example)}
        self._lemmas_by_sense: dict[str, list[tuple[int, str]]] = {}
        for word in sorted(self._vocabulary):
            for rank, sense in enumerate(_senses(word)):
                self._lemmas_by_sense.setdefault(sense, []).append((rank, word[0]))

    def edit(self, text: str, rng: random.Random) -> str:
        return apply(text, self.changes(text, rng))

    def changes(self, text: str, rng: random.Random) -> Sequence[Change]:
        changes = []
        for token, word in _content_words(text):
            if word in self._vocabulary or not (synonyms := self._closest_synonyms(word)):
                continue
            if form := _inflected(rng.choice(synonyms), token.tag_):
                original = text[token.idx : end_of(token)]
                changes += [
                    *_article(text, token, form),
                    Change(token.idx, end_of(token), cased_like(original, form)),
                ]
        return changes

    def _closest_synonyms(self, word: _Word) -> list[str]:
        """Those whose shared sense is the most usual for both words. WordNet lists usual senses first."""
        ranked = [
            (rank + their_rank, lemma)
            for rank, sense in enumerate(_senses(word))
            for their_rank, lemma in self._lemmas_by_sense.get(sense, ())
        ]
        best = min(ranked, default=(0, ""))[0]
        return sorted({lemma for rank, lemma in ranked if rank == best})


@lru_cache(maxsize=2048)
def _content_words(text: str) -> tuple[tuple["Token", _Word], ...]:
    return tuple(
        (token, (token.lemma_.lower(), _WORDNET_PARTS[token.pos_]))
        for token in parse(text)
        if token.pos_ in _WORDNET_PARTS and _stands_alone(text, token) and is_editable(text, token, token)
    )


def _stands_alone(text: str, token: "Token") -> bool:
    """Not a function word, a number, a piece of "well-known" or "gonna", or the verb of "give up"."""
    neighbours = text[max(token.idx - 1, 0) : token.idx] + text[end_of(token) : end_of(token) + 1]
    return (
        token.is_alpha
        and len(token) > 2
        and not (token.is_stop or token.doc.vocab[token.lemma_].is_stop or token.like_num)
        and not re.search(r"[\w/-]", neighbours)
        and not any(child.dep_ == "prt" for child in token.children)
    )


@lru_cache(maxsize=50_000)
def _senses(word: _Word) -> tuple[str, ...]:
    lemma, part = word
    return tuple(synset.name() for synset in wordnet().synsets(lemma, part) if lemma in synset.lemma_names())


@lru_cache(maxsize=50_000)
def _inflected(lemma: str, tag: str) -> str | None:
    from lemminflect import getInflection

    if tag in _BASE_FORMS:
        return lemma
    # Guessing is safe for plurals and verbs, but would give "beautifuller".
    forms = getInflection(lemma, tag, inflect_oov=tag.startswith(("N", "V")))
    return forms[0] if forms else None


def _article(text: str, token: "Token", form: str) -> Iterator[Change]:
    before = next((word for word in reversed(token.doc[: token.i]) if word.text not in '*_"“(['), None)
    if before is not None and before.lower_ in ("a", "an") and before.pos_ == "DET":
        ending = "n" if _VOWEL_SOUND.match(form) else ""
        shouted = text[before.idx : end_of(token)].isupper()
        yield Change(before.idx + 1, end_of(before), ending.upper() if shouted else ending)
