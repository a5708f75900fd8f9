"""STRAP: fine-tune a model to turn paraphrases back into the author's posts, then apply it to paraphrased text."""

from collections.abc import Sequence
from functools import lru_cache

from stylestudio.backends import finetuning
from stylestudio.backends.catalogue import choose_profile
from stylestudio.backends.hub import fetch
from stylestudio.backends.prompts import LanguageModel, Prompt
from stylestudio.errors import UserError
from stylestudio.imitation import roles
from stylestudio.imitation.base import Imitator, Method, Options, Rewrite
from stylestudio.imitation.faults import find_fault
from stylestudio.imitation.neutral import NOT_PARAPHRASED
from stylestudio.imitation.pieces import Edit, Splitter

_TRAINING = finetuning.Training(epochs=3, learning_rate=5e-5, batch_size=2)
_EXTRA_TOKENS = 10  # STRAP ends an output this far past the length of its input.

# The same author at another top_p needs no second fine-tuning.
_fine_tune = lru_cache(maxsize=1)(finetuning.fine_tune)


class Strap(Method):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.paraphraser = roles.diverse_paraphraser(options)
        self.splitter = Splitter(self.paraphraser.count_tokens, self.paraphraser.piece_tokens)
        self._base = fetch(choose_profile(options.models).models["strap_base"])
        self.models = {"diverse_paraphraser": self.paraphraser.signature, "strap_base": self._base.signature}
        self.settings = {**self.paraphraser.settings, "top_p": float(options.top_p)}
        self.notices = self.paraphraser.notices

    def prepare(self, texts: Sequence[str]) -> None:
        self.paraphraser.paraphrase(self.splitter.pieces(texts))

    def fit(self, examples: Sequence[str]) -> Imitator:
        pieces = self.splitter.pieces(examples)
        if not pieces:
            raise UserError(
                "The examples hold no words to learn from, only links, code or symbols. Add some posts."
            )
        paraphrases = self.paraphraser.paraphrase(pieces)
        pairs = tuple(
            (_prompt(plain or piece), f" {piece}") for plain, piece in zip(paraphrases, pieces, strict=True)
        )
        return _InverseParaphraser(self, _fine_tune(self._base, pairs, _TRAINING, self.options.seed), pieces)


class _InverseParaphraser(Imitator):
    def __init__(self, method: Strap, model: LanguageModel, examples: list[str]) -> None:
        self._method = method
        self._model = model
        self._examples = examples

    def rewrite(self, texts: Sequence[str]) -> list[Rewrite]:
        method = self._method
        pieces = method.splitter.pieces(texts)
        paraphrases = method.paraphraser.paraphrase(pieces)
        inputs = [plain or piece for plain, piece in zip(paraphrases, pieces, strict=True)]
        prompts = [
            Prompt(
                _prompt(text),
                max_tokens=self._model.count_tokens(text) + _EXTRA_TOKENS,
                temperature=1.0,
                top_p=method.options.top_p,
                seed=method.options.seed_for(self._examples, text),
            )
            for text in inputs
        ]
        edits = {}
        completions = self._model.generate(prompts, label="Rewriting")
        for piece, plain, text, completion in zip(pieces, paraphrases, inputs, completions, strict=True):
            # Faults are flagged and not repaired: how STRAP fails on few examples is the paper's finding.
            faults = (
                find_fault(completion, [piece, text], self._examples),
                None if plain else NOT_PARAPHRASED,
            )
            edits[piece] = Edit(completion.text.strip(), tuple(fault for fault in faults if fault), text)
        return method.splitter.join(texts, edits)


def _prompt(paraphrase: str) -> str:
    return f"{paraphrase} =>"
