"""guided: many small well-formed edits, chosen together so that the document stops looking like its author's."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from stylestudio.anonymization.base import Anonymizer, Others, Proposal
from stylestudio.anonymization.changed_facts import changed_facts, reordered
from stylestudio.anonymization.preparation import Sentence
from stylestudio.backends.catalogue import choose_profile
from stylestudio.imitation.base import Options
from stylestudio.progress import show_early
from stylestudio.search.features import Counts, total
from stylestudio.search.guide import Away
from stylestudio.search.search import Search
from stylestudio.text.document import sentence_spans, unwrapped

_EARLY_SENTENCES = 6


class Guided(Anonymizer):
    evens_spacing = True

    def __init__(self, options: Options, others: Others) -> None:
        super().__init__(options, others)
        adapter = choose_profile(options.models).models.get("adapter")
        self._search = Search(strength=options.strength, quick=options.quick, adapter=adapter)
        self._candidates = [tuple(texts) for texts in others.candidates.values()]
        self._counts = cache(_counts)
        self.models = self._search.models
        self.settings = {"strength": float(options.strength), "quick": bool(options.quick)}

    def rewrite(self, sentences: Sequence[Sentence], samples: Sequence[str]) -> list[Proposal]:
        if draft := self._search.draft:
            first = sentences[:_EARLY_SENTENCES]
            show_early(
                lambda: {
                    old.text: new.text
                    for old, new in zip(first, self._rewrite(first, samples, draft), strict=True)
                }
            )
        return self._rewrite(sentences, samples, self._search)

    def _rewrite(
        self, sentences: Sequence[Sentence], samples: Sequence[str], search: Search
    ) -> list[Proposal]:
        texts = [sentence.text for sentence in sentences]
        others: Counts = Counter()
        for writing in self._candidates:
            if not set(writing) & set(samples):
                others.update(self._counts(writing))
        # The seed depends on the original, which an attacker does not have.
        guide = Away(self._counts(tuple(samples)), others, texts, self.options.seed_for(*texts))

        def keeps_facts(index: int, rewrite: str) -> bool:
            return not changed_facts(sentences[index], rewrite) and not reordered(sentences[index], rewrite)

        return [
            Proposal(each.text, reasons=each.reasons) for each in search.anonymize(texts, guide, keeps_facts)
        ]


def _counts(texts: Sequence[str]) -> Counts:
    return total(unwrapped(text[start:end]) for text in texts for start, end in sentence_spans(text))
