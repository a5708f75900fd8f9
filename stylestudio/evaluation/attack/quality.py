"""What a rewrite cost: fluency, overlap and meaning, sentence by sentence."""

import re
from collections.abc import Sequence

import numpy as np
from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu

from stylestudio.backends.bertscore import BertScore
from stylestudio.backends.builtin_meaning import FastScorer
from stylestudio.backends.catalogue import Profile
from stylestudio.backends.perplexity import load_perplexity

Pairs = Sequence[tuple[str, str]]


class QualityMeters:
    def __init__(self, profile: Profile) -> None:
        self.bertscore = BertScore(profile.models["token_embedder"])
        self._perplexity, self._meaning = load_perplexity(profile.models["fluency"]), FastScorer()
        self.signature = (
            f"perplexity:{self._perplexity.signature}|bertscore:{self.bertscore.signature}"
            f"|meaning:{self._meaning.signature}"
        )

    def measure(self, pairs: Pairs) -> dict[str, list[float]]:
        same = np.array([first == second for first, second in pairs])
        measured = {
            "perplexity": self._perplexity.score([rewrite for _, rewrite in pairs]),
            "bleu": np.array([bleu(*pair) for pair in pairs]),
            "bertscore": self.bertscore.score(pairs),
            "meaning": np.where(same, 1.0, self._meaning.score(pairs)),
        }
        return {name: values.astype(float).round(5).tolist() for name, values in measured.items()}


def bleu(original: str, rewrite: str) -> float:
    """Sentence BLEU-4 on lower-cased words and marks, smoothed by adding one."""
    reference, hypothesis = (re.findall(r"\w+|\S", text.lower()) for text in (original, rewrite))
    return (
        1.0
        if reference == hypothesis
        else float(sentence_bleu([reference], hypothesis, smoothing_function=SmoothingFunction().method2))
    )
