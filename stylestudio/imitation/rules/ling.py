"""Ling: all five rules, one after another."""

import random
from collections.abc import Sequence

from stylestudio.imitation.rules.capi import Capi
from stylestudio.imitation.rules.cont import Cont
from stylestudio.imitation.rules.emoj import Emoj
from stylestudio.imitation.rules.punc import Punc
from stylestudio.imitation.rules.synm import Synm
from stylestudio.text.editing import apply


class Ling:
    def __init__(self, examples: Sequence[str]) -> None:
        self._word_rules = (Synm(examples), Cont(examples))
        self._surface_rules = (Punc(examples), Capi(examples), Emoj(examples))

    def edit(self, text: str, rng: random.Random) -> str:
        # Both word rules read the original, which parses best and is parsed once for all authors.
        text = apply(text, [change for rule in self._word_rules for change in rule.changes(text, rng)])
        for rule in self._surface_rules:
            text = rule.edit(text, rng)
        return text
