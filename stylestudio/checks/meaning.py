"""Whether a rewrite says the same, in correct and natural English: the part of the check that needs a model."""

import html
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file
from scipy.special import expit

from stylestudio.backends.runtime.catalogue import meter_model
from stylestudio.backends.runtime.hub import digest, fetch
from stylestudio.backends.runtime.memo import remember_vectors
from stylestudio.backends.scorers.differences import Differences, load_differences
from stylestudio.checks.alignment import matching_passages
from stylestudio.core.paths import shipped
from stylestudio.core.rewrites import Flag
from stylestudio.text.conventions.casing import sentence_case
from stylestudio.text.conventions.chat_words import without_chat
from stylestudio.text.editing import MASK, masked
from stylestudio.text.english.function_words import is_function_word
from stylestudio.text.similarity import words

MEANING = Flag("meaning", "It may not mean the same")
DROPPED = Flag("meaning", "It may not mean the same: something seems to be left out")
GARBLED = Flag("fluency", "It may not be correct and natural English")

# The most doubt that `check` lets pass, and the most that the gate does, which can always keep the original.
MOST_DOUBT, WARY_DOUBT = 0.6, 0.2


class Reading(NamedTuple):
    doubt: float  # The chance that a careful reader would not accept the rewrite.
    flags: list[Flag]


def weights_file() -> Path:
    return shipped("models") / "check" / "judge.safetensors"


def load_reader() -> Differences:
    return load_differences(fetch(meter_model("quick_entailment")))


class MeaningCheck:
    """It uses none of the models that the evaluation judges meaning or fluency with."""

    def __init__(self) -> None:
        self._reader, self._judge = load_reader(), load_file(weights_file())
        self.models = {"meaning_check": f"{self._reader.signature}+{digest(weights_file())}"}

    def read(self, pairs: Sequence[tuple[str, str]], *, wary: bool = False) -> list[Reading]:
        """A long text is as doubtful as its worst passage. `wary` also refuses what is only probably right."""
        passages = [passages_of(*pair) for pair in pairs]
        distinct = list(dict.fromkeys(passage for own in passages for passage in own))
        found = dict(zip(distinct, self._readings(distinct, WARY_DOUBT if wary else MOST_DOUBT), strict=True))
        return [
            Reading(
                max((found[each].doubt for each in own), default=0.0),
                list(dict.fromkeys(flag for each in own for flag in found[each].flags)),
            )
            for own in passages
        ]

    def _readings(self, passages: list[tuple[str, str]], most: float) -> list[Reading]:
        readings = []
        for passage, (doubt, grammar, implied) in zip(passages, self._scores(passages), strict=True):
            if implied < 0.5:
                readings.append(Reading(max(doubt, 1 - implied), [MEANING]))
            elif doubt > most:
                readings.append(
                    Reading(
                        doubt, [GARBLED if grammar > 0.5 else DROPPED if _is_shorter(*passage) else MEANING]
                    )
                )
            else:
                readings.append(Reading(doubt, []))
        # What was left out shows best when the rewrite is asked to imply the original.
        shorter = [at for at, each in enumerate(readings) if not each.flags and _is_shorter(*passages[at])]
        for at, (_, _, implied) in zip(
            shorter, self._scores([passages[at][::-1] for at in shorter]), strict=True
        ):
            if implied < 0.5:
                readings[at] = Reading(max(readings[at].doubt, 1 - implied), [DROPPED])
        return readings

    def _scores(self, passages: list[tuple[str, str]]) -> list[list[float]]:
        """The chances that it is unsound; that if so, grammar is the cause; and that the original implies it."""

        def compute(own: list[tuple[str, str]]) -> np.ndarray:
            vectors = self._reader.vectors(own)
            return np.column_stack(
                [expit(vectors[:, :-1] @ self._judge["weights"] + self._judge["biases"]), vectors[:, -1]]
            )

        if not passages:
            return []
        signature = f"judge|{self.models['meaning_check']}"
        return remember_vectors(signature, passages, compute, label="Checking the meaning", step=32).tolist()


def passages_of(original: str, rewrite: str) -> list[tuple[str, str]]:
    """Those whose wording differs, as the model reads them."""
    read = ((for_models(a), for_models(b)) for a, b in matching_passages(original, rewrite))
    return [(a, b) for a, b in read if words(a) != words(b)]


def for_models(text: str) -> str:
    """Style is no evidence about meaning, so as much of it as rules can is taken out."""
    text = re.sub(r"\S{12,}", lambda part: "link" if set(masked(part[0])) == {MASK} else part[0], text)
    text = sentence_case(" ".join(re.sub(r"[*_~]+", "", without_chat(html.unescape(text))).split()))
    return f"{text}." if text[-1:].isalnum() else text


def _is_shorter(original: str, rewrite: str) -> bool:
    before, after = (sum(not is_function_word(word) for word in words(text)) for text in (original, rewrite))
    return after < before
