"""What Joint overlooks: whether outputs are faithful, reworded, fluent, and pass the check."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress
from statistics import fmean, geometric_mean
from typing import Any

from stylestudio.backends.runtime.catalogue import choose_profile, meter_model
from stylestudio.backends.runtime.hub import fetch
from stylestudio.backends.scorers.entailment import load_entailment
from stylestudio.backends.scorers.perplexity import load_perplexity
from stylestudio.checks.api import MAX_CHARACTERS, check
from stylestudio.checks.meaning import MeaningCheck
from stylestudio.evaluation.meters import Meters
from stylestudio.store.runs import Pair
from stylestudio.text.corpus import Corpus
from stylestudio.text.similarity import REWORDED_BELOW, word_similarity, words

VERSION = "3"  # Part of the audit's signature. Raise it when a formula or a rule of the check changes.
FEWEST_WORDS = 8  # A shorter post has too few other wordings to count.

_ENTAILED = math.log(0.5)


class Auditor:
    """Faithfulness is judged by a model that no method filters its rewrites with."""

    def __init__(self) -> None:
        self._judge = load_entailment(fetch(meter_model("entailment")))
        self._fluency = load_perplexity(choose_profile().models["fluency"])
        self.signature = (
            f"faithful:{self._judge.signature}|fluency:{self._fluency.signature}"
            f"|check:{MeaningCheck().models['meaning_check']}|v:{VERSION}"
        )

    def audit(
        self, corpus: Corpus, outputs: Mapping[Pair, Sequence[str]], meters: Meters
    ) -> dict[Pair, tuple[dict[str, Any], list[dict[str, Any]]]]:
        """Each pair's figures, and each of its posts'."""
        evened = Corpus(replace(post, text=_evened(post.text)) for post in corpus.posts)
        posts = {pair: self._posts(corpus.texts[pair[0]], own) for pair, own in outputs.items()}
        kept = {
            pair: [
                _evened(output if post["faithful"] else original)
                for original, output, post in zip(corpus.texts[pair[0]], own, posts[pair], strict=True)
            ]
            for pair, own in outputs.items()
        }
        measured = meters.measure(evened, kept)
        return {
            pair: (self._summary(corpus.texts[pair[0]], own, measured[pair].metrics.joint), own)
            for pair, own in posts.items()
        }

    def _posts(self, originals: Sequence[str], outputs: Sequence[str]) -> list[dict[str, Any]]:
        pairs = [(_evened(a), _evened(b)) for a, b in zip(originals, outputs, strict=True)]
        flags = check(*([text[:MAX_CHARACTERS] for text in texts] for texts in (originals, outputs)))
        faithful, perplexities = self._faithful(pairs), self._fluency.score([output for _, output in pairs])
        return [
            {
                "similarity": round(word_similarity(*pair), 4),
                "faithful": pair in faithful,
                "perplexity": round(float(perplexity), 2),
                "flags": [flag.message for flag in own],
            }
            for pair, perplexity, own in zip(pairs, perplexities, flags, strict=True)
        ]

    def _faithful(self, pairs: Sequence[tuple[str, str]]) -> set[tuple[str, str]]:
        """Those with the same words, and those that imply each other."""
        same = {(a, b) for a, b in pairs if words(a) == words(b)}
        left = [pair for pair in pairs if pair not in same and pair[1]]
        for backwards in (False, True):
            if asked := [(b, a) if backwards else (a, b) for a, b in left]:
                entailed = self._judge.verdicts(asked, label="Judging faithfulness")[:, 0] >= _ENTAILED
                left = list(compress(left, entailed))
        return same | set(left)

    def _summary(
        self, originals: Sequence[str], posts: list[dict[str, Any]], joint: float | None
    ) -> dict[str, Any]:
        long = [post for text, post in zip(originals, posts, strict=True) if len(words(text)) >= FEWEST_WORDS]
        return {
            "faithful_joint": joint,
            "reworded": fmean(post["similarity"] < REWORDED_BELOW for post in long) if long else None,
            "perplexity": geometric_mean(post["perplexity"] for post in posts),
            "failing_check": fmean(bool(post["flags"]) for post in posts),
            "signature": self.signature,
        }


def _evened(text: str) -> str:
    return " ".join(text.split())
