"""Rewordings by the trained rewriter, which the guide steers as it writes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

from stylestudio.backends.rewriter import Rewriter, Wish
from stylestudio.search.edits import SENTENCE, WORDING, Check, Edit, replacing
from stylestudio.search.faithfulness import claims_of, keeps_claims, lemmas_of
from stylestudio.search.features import Feature, total, words_in
from stylestudio.search.guide import Guide
from stylestudio.search.salvaging import usable_changes
from stylestudio.search.variants import alternatives_of
from stylestudio.text.casing import sentence_case
from stylestudio.text.editing import masked
from stylestudio.text.function_words import FUNCTION_WORDS, WORD, is_function_word, plain
from stylestudio.text.sentences import split_sentences

STEERING = 2.0  # Logits for each unit that the guide would gain from one more use of a word.
MOST_PENALTY = 3.0
MOST_BONUS = 0.5  # More, and it works words in where they do not belong.

_WORDS = range(5, 36)
_PROSE = re.compile(r"[A-Za-z][A-Za-z0-9 ,;'’$%-]+(?:\.\d[A-Za-z0-9 ,;'’$%-]+)*[.?!]?")
_LONG_WORD = 8
_FORMAL_SHARE = 0.12  # Of long words. Forum posts have about 0.08, and essays 0.16.


def register_of(examples: Sequence[str]) -> str:
    counts = total(examples)
    long_words = sum(
        number for (family, name), number in counts.items() if family == "topic" and len(name) >= _LONG_WORD
    )
    return "formal" if long_words >= _FORMAL_SHARE * words_in(counts) else "casual"


def wish_for(sentence: str, register: str, bonuses: Mapping[str, float]) -> Wish:
    """It may write the sentence's own words in any form, their listed alternatives, and words that claim nothing."""
    owed = [word for word in WORD.findall(sentence) if not is_function_word(word)]
    owed = [word.lower() if sentence.startswith(word) and word.istitle() else word for word in owed]
    others = set(_harmless(claims_of(sentence))).union(*(_forms(plain(word)) for word in owed)) - set(owed)
    spelt = ((re.sub(r"^i\b", "I", word), bonuses.get(word, 0.0)) for word in others)
    return Wish(sentence, register, tuple(owed), tuple(sorted(spelt)))


class Rewording:
    def __init__(self, rewriter: Rewriter, texts: Sequence[str], register: str, guide: Guide) -> None:
        """Rewrites every text's sentences now, in shared batches."""
        bonuses = _bonuses(texts, guide)
        places = [
            (text, start, end, wish_for(sentence, register, bonuses))
            for text in dict.fromkeys(texts)
            for start, end, sentence in _sentences(text)
        ]
        self._edits: dict[str, list[Edit]] = defaultdict(list)
        for (text, start, end, wish), new in zip(
            places, rewriter.rewrite([place[3] for place in places]), strict=True
        ):
            for change in usable_changes(wish.sentence, new) if new else ():
                cost = SENTENCE if change.end == len(wish.sentence) else WORDING
                last = min(start + change.end, end)  # The wish may have added a full stop.
                self._edits[text].append(
                    replacing(start + change.start, last, change.replacement, cost, Check.MEANING)
                )

    def __call__(self, text: str) -> list[Edit]:
        return self._edits[text]


def _bonuses(texts: Sequence[str], guide: Guide) -> dict[str, float]:
    counts = total(texts)

    def slope(feature: Feature) -> float:
        return -guide.gain(counts, {feature: -1}) if counts[feature] else guide.gain(counts, {feature: 1})

    slopes = {word: STEERING * slope(Feature("word", word)) for word in FUNCTION_WORDS}
    return {word: round(max(min(value, MOST_BONUS), -MOST_PENALTY), 1) for word, value in slopes.items()}


def _sentences(text: str) -> Iterator[tuple[int, int, str]]:
    sentences = split_sentences(text)
    for start, sentence in zip(accumulate(map(len, sentences), initial=0), sentences, strict=False):
        end = start + len(sentence.rstrip())
        if len(sentence.split()) in _WORDS and _PROSE.fullmatch(masked(text)[start:end]):
            yield start, end, sentence_case(text[start:end]) + "." * text[end - 1].isalnum()


@lru_cache(maxsize=2048)
def _harmless(claims: frozenset[str]) -> list[str]:
    return [word for word in FUNCTION_WORDS if keeps_claims(word, claims)]


@lru_cache(maxsize=50_000)
def _forms(word: str) -> set[str]:
    from lemminflect import getAllInflections

    lemmas = lemmas_of(word).union(*map(alternatives_of, lemmas_of(word)))
    inflections = (form for lemma in lemmas for forms in getAllInflections(lemma).values() for form in forms)
    return {form for form in (*lemmas, *inflections) if not is_function_word(form)}
