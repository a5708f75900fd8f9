"""wordnet (Mansoorizadeh et al.): in each sentence, one of the author's frequent words gives way to a synonym."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence

from stylestudio.anonymization.base import Anonymizer, Others, Proposal
from stylestudio.anonymization.preparation import Sentence
from stylestudio.backends.catalogue import choose_profile
from stylestudio.backends.masked import Gap, load_masked_model
from stylestudio.imitation.base import Options
from stylestudio.progress import report
from stylestudio.text.editing import Change, apply
from stylestudio.text.fact_spans import fact_spans
from stylestudio.text.function_words import WORD, is_function_word, plain
from stylestudio.text.lexicon import Lemma, content_words, inflected, senses, swap
from stylestudio.text.parsing import end_of
from stylestudio.text.resources import wordnet

FREQUENT_WORDS = 200

_WORDS_TRIED = 3  # In a sentence, most frequent first.
_USUAL_SENSES = 3
_UNRELATED = 0.1  # Wu-Palmer similarity, where WordNet gives none.


class WordNet(Anonymizer):
    def __init__(self, options: Options, others: Others) -> None:
        super().__init__(options, others)
        wordnet()
        self._model = load_masked_model(choose_profile(options.models).models["masked_model"])
        self.models = {"masked_model": self._model.signature}
        self.settings = {"frequent_words": FREQUENT_WORDS, "temperature": options.temperature}

    def rewrite(self, sentences: Sequence[Sentence], samples: Sequence[str]) -> list[Proposal]:
        counts = Counter(
            plain(word) for text in samples for word in WORD.findall(text) if not is_function_word(word)
        )
        frequent = dict(counts.most_common(FREQUENT_WORDS))
        proposals = []
        for done, sentence in enumerate(sentences):
            report("Rewriting", done, len(sentences))
            rng, noise = random.Random(self.options.seed_for(sentence.text)), 3 * self.options.temperature
            options = [
                (score - noise * math.log(rng.expovariate(1)), own)
                for score, own in self._swaps(sentence, frequent)
            ]
            proposals.append(Proposal(apply(sentence.text, max(options)[1]) if options else sentence.text))
        return proposals

    def _swaps(self, sentence: Sentence, frequent: dict[str, int]) -> Iterator[tuple[float, list[Change]]]:
        """Each scored by its similarity to the word, times its probability in that place."""
        text = sentence.text
        words = [
            (token, lemma)
            for token, lemma in content_words(text)
            if token.lower_ in frequent
            and sentence.is_editable(token.idx, end_of(token))
            and _synonyms(lemma)
        ]
        for token, lemma in sorted(words, key=lambda word: -frequent[word[0].lower_])[:_WORDS_TRIED]:
            forms = {
                form: similarity
                for synonym, similarity in _synonyms(lemma).items()
                if (form := inflected(synonym, token.tag_)) and frequent.get(form, 0) < frequent[token.lower_]
            }
            fits = self._model.log_probabilities(Gap(text[: token.idx], text[end_of(token) :], list(forms)))
            for (form, similarity), fit in zip(forms.items(), fits, strict=True):
                if math.isfinite(fit) and not fact_spans(form):
                    yield fit + math.log(similarity), swap(text, token, form)


def _synonyms(word: Lemma) -> dict[str, float]:
    """With the Wu-Palmer similarity between the two words' most usual senses."""
    own = [wordnet().synset(name) for name in senses(word)[:_USUAL_SENSES]]
    names = {name for sense in own for name in sense.lemma_names() if name.isalpha() and name.islower()}
    return {
        name: own[0].wup_similarity(wordnet().synset(theirs[0])) or _UNRELATED
        for name in sorted(names - {word[0]})
        if (theirs := senses((name, word[1])))
    }
