"""Reasons to doubt that a rewrite still means the same, though its facts are all there."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from stylestudio.anonymization.changed_facts import REORDERED, reordered
from stylestudio.anonymization.preparation import Sentence
from stylestudio.backends.catalogue import meter_model
from stylestudio.backends.entailment import load_entailment
from stylestudio.backends.hub import fetch
from stylestudio.backends.masked import Gap, load_masked_model
from stylestudio.progress import report
from stylestudio.search.faithfulness import covers, is_faithful
from stylestudio.text.diff import aligned_pieces
from stylestudio.text.facts import Flag
from stylestudio.text.function_words import WORD, is_function_word, plain
from stylestudio.text.resources import wordnet

MEANING = Flag("meaning", "It may not mean the same")

_ENTAILED = 0.5
_USUAL_SENSES = 4
_POOR_FIT = 7.0  # How much lower the new word's log probability must be: about a thousand times.
_PRONOUNS = [
    set(group.split())
    for group in (
        "i me my mine",
        "we us our ours",
        "you your yours",
        "he him his",
        "she her hers",
        "they them their theirs",
    )
]


class Doubter:
    def __init__(self, masked_model: str) -> None:
        wordnet()
        self._entailment = load_entailment(fetch(meter_model("quick_entailment")))
        self._masked = load_masked_model(masked_model)

    def doubts(self, pairs: Sequence[tuple[Sentence, str]]) -> list[list[Flag]]:
        if not pairs:
            return []
        entailed = self._entailment.probabilities(
            [(sentence.text, rewrite) for sentence, rewrite in pairs]
        ).min(1)
        found = []
        for done, ((sentence, rewrite), probability) in enumerate(zip(pairs, entailed, strict=True)):
            report("Checking the changed words", done, len(pairs))
            # In a faithful rewording, words that line up may only have moved.
            swaps = () if is_faithful(sentence.text, rewrite) else self._swaps(sentence.text, rewrite)
            flags = [*swaps, *_stutters(sentence.text, rewrite)]
            found.append(
                flags + [REORDERED] * reordered(sentence, rewrite) + [MEANING] * bool(probability < _ENTAILED)
            )
        return found

    def _swaps(self, original: str, rewrite: str) -> Iterator[Flag]:
        """One wrong word, as in "golden taste" for "golden share", barely moves a score for the whole sentence."""
        position = 0
        for old, new in aligned_pieces(original, rewrite):
            olds, news = (list(WORD.finditer(text)) for text in (old, new))
            for before, after in (
                zip(olds, news, strict=True) if old != new and len(olds) == len(news) <= 3 else ()
            ):
                gap = Gap(
                    original[: position + before.start()],
                    original[position + before.end() :],
                    [before[0], after[0]],
                )
                if reason := self._reason(gap):
                    yield Flag("word", f"“{before[0]}” became “{after[0]}”, which {reason}")
            position += len(old)

    def _reason(self, gap: Gap) -> str | None:
        old, new = map(plain, gap.words)
        if old == new or any({old, new} <= group for group in _PRONOUNS):
            return None
        if all(any(word in group for group in _PRONOUNS) for word in (old, new)):
            return "is someone else"
        if not is_function_word(old) and covers([new], old):
            return None
        if not (is_function_word(old) and is_function_word(new)) and not _near_senses(old) & _senses(new):
            return "may mean something else"
        before, after = self._masked.log_probabilities(gap)
        return "fits badly here" if math.isfinite(before) and before - after > _POOR_FIT else None


def _senses(word: str) -> set[str]:
    return {sense.name() for part in "nvar" for sense in wordnet().synsets(word, part)[:_USUAL_SENSES]}


@lru_cache(maxsize=10_000)
def _near_senses(word: str) -> set[str]:
    own = [wordnet().synset(name) for name in _senses(word)]
    return {other.name() for sense in own for other in (sense, *sense.similar_tos(), *sense.verb_groups())}


def _stutters(original: str, rewrite: str) -> Iterator[Flag]:
    before, after = (
        {a for a, b in pairwise(map(plain, WORD.findall(text))) if a == b} for text in (original, rewrite)
    )
    yield from (Flag("repeated", f"“{word}” is now there twice in a row") for word in sorted(after - before))
