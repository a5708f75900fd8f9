"""What in a text speaks for the person who is named."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from wordfreq import word_frequency

from stylestudio.attribution.result import Evidence
from stylestudio.attribution.shared_passages import SharedPassage, blanked
from stylestudio.attribution.verification.verifier import Verifier
from stylestudio.text.english.function_words import WORD, is_function_word, plain

_TOPIC_WORDS = 8
_LEAST_RATIO = 2
_RAREST = 1e-5


class EvidenceFinder:
    def __init__(self, verifier: Verifier) -> None:
        self._verifier = verifier

    def find(self, text: str, shared: Sequence[SharedPassage], candidate: int) -> tuple[Evidence, ...]:
        own_text, author = blanked(text, shared), self._verifier.authors[candidate]
        habits = [
            Evidence(
                "style",
                f"{each.habit}: {each.own_rate:.1f} in 1,000 of {author}'s words, against {each.others_rate:.1f}",
                each.spans,
            )
            for each in self._verifier.giveaways(own_text, candidate)
        ]
        as_style = {plain(text[start:end]) for each in habits for start, end in each.spans}
        return (*habits, *(each for each in self._topic(own_text, candidate) if each.what not in as_style))

    def _topic(self, text: str, candidate: int) -> list[Evidence]:
        """Content words that the candidate uses far more than the others do, and than English does."""
        own, everyone = self._words[candidate], self._all_words
        places: dict[str, list[tuple[int, int]]] = {}
        for match in WORD.finditer(text):
            if not is_function_word(match[0]) and plain(match[0]) in own:
                places.setdefault(plain(match[0]), []).append(match.span())
        own_total, others_total = own.total(), max(everyone.total() - own.total(), 1)
        weights = {}
        for word in places:
            usual = max((everyone[word] - own[word]) / others_total, word_frequency(word, "en"), _RAREST)
            if (ratio := own[word] / own_total / usual) >= _LEAST_RATIO:
                weights[word] = math.sqrt(own[word]) * math.log(ratio)
        heaviest = sorted(weights, key=lambda word: -weights[word])[:_TOPIC_WORDS]
        return [Evidence("topic", word, tuple(places[word])) for word in heaviest]

    @cached_property
    def _words(self) -> list[Counter[str]]:
        return [Counter(map(plain, WORD.findall("\n".join(own.texts)))) for own in self._verifier.writing]

    @cached_property
    def _all_words(self) -> Counter[str]:
        everyone: Counter[str] = Counter()
        for own in self._words:
            everyone.update(own)
        return everyone
