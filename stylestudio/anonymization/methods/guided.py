"""guided: small checked edits, chosen together so that the document stops looking like its author's."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial

from stylestudio.anonymization.base import Anonymizer, Others
from stylestudio.anonymization.preparation import Sentence
from stylestudio.backends.generation.prompts import LanguageModel
from stylestudio.core.options import Options
from stylestudio.core.rewrites import Rewrite
from stylestudio.giveaways.habits.finding import Habits
from stylestudio.guided.disguising import Disguising, Line
from stylestudio.guided.guides.features import Counts, total
from stylestudio.guided.guides.guide import Away
from stylestudio.guided.method import GuidedMethod
from stylestudio.text.document import PROSE, sentence_spans, unwrapped


class Guided(GuidedMethod, Anonymizer):
    evens_spacing = True
    tidies_fragments = True

    def __init__(self, options: Options, others: Others) -> None:
        super().__init__(options, others)
        self._candidates = [tuple(texts) for texts in others.candidates.values()]
        self._counts = cache(_counts)

    def rewrite(self, sentences: Sequence[Sentence], samples: Sequence[str]) -> list[Rewrite]:
        texts = [each.text for each in sentences]
        habits, lines = Habits(texts, samples), []
        for index, each in enumerate(sentences):
            marks = habits.marks(index, each.marked) if self.options.runs_models else []
            left = (
                each.text[mark.start : mark.end].strip(",: ")
                for mark in marks
                if not mark.sure and each.marked.is_free(mark.start, mark.end)
            )
            lines.append(Line(each.marked, each.kind == PROSE, tuple(filter(None, left))))
        others: Counts = Counter()
        for writing in self._candidates:
            if not set(writing) & set(samples):
                others.update(self._counts(writing))
        # The seed depends on the original, which an attacker does not have.
        guide_for = partial(Away, self._counts(tuple(samples)), others, seed=self.options.seed_for(*texts))
        return self.run(Disguising(lines, guide_for))

    @property
    def reader(self) -> LanguageModel | None:
        return self.language_model


def _counts(texts: Sequence[str]) -> Counts:
    return total(unwrapped(text[start:end]) for text in texts for start, end in sentence_spans(text))
