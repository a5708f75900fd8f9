"""guided: many small well-formed edits, chosen together so that the set comes to look like the author's."""

import re
from collections.abc import Sequence

from stylestudio.backends.catalogue import choose_profile
from stylestudio.imitation.base import Imitator, Method, Options, Rewrite
from stylestudio.imitation.faults import runs, words
from stylestudio.progress import show_early
from stylestudio.search.guide import Towards
from stylestudio.search.letter_case import QUOTED_LINE
from stylestudio.search.search import Search
from stylestudio.text.fact_spans import quotation_spans
from stylestudio.text.facts import check_facts

LIFTED_WORDS = 5

_EARLY_POSTS = 8


class Guided(Method):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        adapter = choose_profile(options.models).models.get("adapter")
        self._search = Search(strength=options.strength, quick=options.quick, adapter=adapter)
        self.models = self._search.models
        self.settings = {"strength": float(options.strength), "quick": bool(options.quick)}

    def fit(self, examples: Sequence[str]) -> Imitator:
        return _Fitted(self._search, examples, self.options.seed or None)


class _Fitted(Imitator):
    def __init__(self, search: Search, examples: Sequence[str], scatter_seed: int | None) -> None:
        self._search, self._examples, self._scatter_seed = search, examples, scatter_seed
        self._theirs = {run for example in examples for run in runs(words(example), LIFTED_WORDS)}

    def rewrite(self, texts: Sequence[str]) -> list[Rewrite]:
        if draft := self._search.draft:
            show_early(
                lambda: {each.input: each.output for each in self._rewrite(texts[:_EARLY_POSTS], draft)}
            )
        return self._rewrite(texts, self._search)

    def _rewrite(self, texts: Sequence[str], search: Search) -> list[Rewrite]:
        guide = Towards(self._examples, texts, self._scatter_seed)
        found = search.imitate(texts, self._examples, guide, lambda at, new: self._allows(texts[at], new))
        return [
            Rewrite(text, each.text, reasons=each.reasons) for text, each in zip(texts, found, strict=True)
        ]

    def _allows(self, original: str, rewrite: str) -> bool:
        lifted = self._theirs.intersection(runs(words(rewrite), LIFTED_WORDS)) - set(
            runs(words(original), LIFTED_WORDS)
        )
        return not lifted and not check_facts(original, rewrite) and _quoted(original) == _quoted(rewrite)


def _quoted(text: str) -> list[str]:
    """Other people's words: a quoted line with its marks, and a quotation in any case."""
    lines = [line.strip() for line in QUOTED_LINE.findall(text)]
    return [*lines, *(re.sub("[\"'“”‘’]", "", span.of(text).lower()) for span in quotation_spans(text))]
