"""guided: a language model's checked rewrites, chosen together so that the document stops looking like its author's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from stylestudio.anonymization.base import Anonymizer, Others
from stylestudio.anonymization.preparation import Sentence
from stylestudio.backends.generation.prompts import LanguageModel
from stylestudio.checks.api import by_rules
from stylestudio.core.options import Options
from stylestudio.core.rewrites import Rewrite
from stylestudio.giveaways.habits.finding import Habits
from stylestudio.guided.disguising import Disguising, Fixed
from stylestudio.guided.guides.features import Counts, total
from stylestudio.guided.guides.guide import Away
from stylestudio.guided.method import GuidedMethod
from stylestudio.text.document import sentence_spans, unwrapped


class Guided(GuidedMethod, Anonymizer):
    evens_spacing = True

    def __init__(self, options: Options, others: Others) -> None:
        super().__init__(options, others)
        self._candidates = [tuple(texts) for texts in others.candidates.values()]
        self._counts = cache(_counts)

    def rewrite(self, sentences: Sequence[Sentence], samples: Sequence[str]) -> list[Rewrite]:
        if not self.options.strength:
            return [Rewrite(each.text, each.text) for each in sentences]
        habits = Habits([each.text for each in sentences], samples, [each.kept for each in sentences])
        kinds = {mark.kind for index, each in enumerate(sentences) for mark in habits.marks(index, each.text)}
        texts, reasons = zip(
            *(habits.removed(index, each.text) for index, each in enumerate(sentences)), strict=True
        )
        # What no rule can put right is left to the model.
        fixed = [
            Fixed(
                each.names,
                each.quoted,
                tuple(text[start:end].strip(", ") for start, end, *_ in habits.marks(index, text)),
            )
            for index, (each, text) in enumerate(zip(sentences, texts, strict=True))
        ]
        others: Counts = Counter()
        for writing in self._candidates:
            if not set(writing) & set(samples):
                others.update(self._counts(writing))
        # The seed depends on the original, which an attacker does not have.
        guide_for = partial(Away, self._counts(tuple(samples)), others, seed=self.options.seed_for(*texts))
        rewrites = []
        for index, each in enumerate(self.pipeline.run(Disguising(texts, fixed, guide_for))):
            output = habits.removed(index, each.output, kinds)[
                0
            ]  # The model or a rule may have put one back.
            output = each.output if by_rules(each.input, output) else output
            rewrites.append(replace(each, output=output, reasons=(*reasons[index], *each.reasons)))
        return rewrites

    @property
    def reader(self) -> LanguageModel | None:
        return self.pipeline.language_model


def _counts(texts: Sequence[str]) -> Counts:
    return total(unwrapped(text[start:end]) for text in texts for start, end in sentence_spans(text))
