"""Methods against whole-document attackers on the Riddell-Juola corpus."""

import json
import random
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from reference_data import partition

from stylestudio.anonymization.api import Request, anonymize_with
from stylestudio.attribution.attackers.documents import FEATURES, DocumentAttacker
from stylestudio.backends.runtime.memo import remember_texts
from stylestudio.backends.scorers.builtin_meaning import ThoroughScorer
from stylestudio.core.progress import stage
from stylestudio.evaluation.attack.tables import standard_error
from stylestudio.io.tables import Table
from stylestudio.stats.proportions import share
from stylestudio.text.document import sentence_spans, unwrapped
from stylestudio.text.facts import NEGATION, numbers
from stylestudio.text.similarity import REWORDED_BELOW, word_similarity

HELD_OUT = 3
MEANING_SENTENCES = 100  # The thorough scorer takes about a second for each.
STYLE_ATTACKERS = ("function words", "masked n-grams")

Sentences = list[tuple[str, str]]  # Original and output.


class Trial:
    """Attackers learn from each author's other documents. A method sees neither those nor the attackers."""

    def __init__(self, data: Path, part: str, documents: int) -> None:
        """Of each author's held-out documents, the last `documents` are rewritten."""
        texts = partition(data, "riddell_juola", part).texts
        self._known = [(text, author) for author, own in texts.items() for text in own[:-HELD_OUT]]
        self.held = [
            (own[-back], author) for back in range(1, documents + 1) for author, own in texts.items()
        ]
        self.authors = list(texts)
        self.attackers = {kind: DocumentAttacker(kind, *zip(*self._known, strict=True)) for kind in FEATURES}

    def anonymize(self, request: Request) -> list[tuple[str, Sentences]]:
        def compute(texts: list[str]) -> list[str | None]:
            result = anonymize_with(request, texts[0], mask=[])
            sentences = [(unwrapped(each.input), unwrapped(each.output)) for each in result.sentences]
            return [json.dumps([result.output, sentences])]

        results = []
        signature = f"trial|{request.options}|{dict(request.load().models)}"
        for done, (text, _) in enumerate(self.held):
            with stage("Anonymizing", done, len(self.held)):
                output, sentences = json.loads(remember_texts(signature, [text], compute)[0] or "")
            results.append((output, list(map(tuple, sentences))))
        return results

    def accuracies(self, texts: Sequence[str]) -> list[str]:
        truth = [author for _, author in self.held]
        return [self._share(attacker.predict(texts), truth) for attacker in self.attackers.values()]

    def retrained_accuracies(self, texts: Sequence[str]) -> list[str]:
        """On each half of a text, by an attacker that has also learned from the other halves, with their authors."""
        truth, cuts = [author for _, author in self.held], [_middle(text) for text in texts]
        halves = [[text[:cut] for text, cut in zip(texts, cuts, strict=True)]]
        halves.append([text[cut:] for text, cut in zip(texts, cuts, strict=True)])

        def guesses(kind: str, learned: list[str], tested: list[str]) -> list[str]:
            known, authors = zip(*self._known, strict=True)
            return DocumentAttacker(kind, [*known, *learned], [*authors, *truth]).predict(tested)

        return [
            self._share(guesses(kind, *halves) + guesses(kind, *halves[::-1]), truth * 2)
            for kind in STYLE_ATTACKERS
        ]

    def _share(self, guesses: Sequence[str], truth: Sequence[str]) -> str:
        found = share(np.equal(guesses, truth), list(map(self.authors.index, truth)))
        return f"{found.value:.2f} [{found.low:.2f}, {found.high:.2f}]"


def anonymity_table(trial: Trial, requests: Mapping[str, Request]) -> Table:
    originals = [text for text, _ in trial.held]
    cells = [["untouched", *trial.accuracies(originals), *trial.retrained_accuracies(originals), "", "", ""]]
    for label, request in requests.items():
        results = trial.anonymize(request)
        outputs, pairs = [output for output, _ in results], [pair for _, own in results for pair in own]
        cells.append(
            [
                label,
                *trial.accuracies(outputs),
                *trial.retrained_accuracies(outputs),
                _meaning(random.Random(0).sample(pairs, MEANING_SENTENCES)),
                f"{np.mean([word_similarity(*pair) < REWORDED_BELOW for pair in pairs]):.0%}",
                f"{sum(_loses_fact(*pair) for pair in pairs)} of {len(pairs)}",
            ]
        )
    caption = (
        f"Accuracy on {len(trial.held)} documents by {len(trial.authors)} authors, with 95% intervals clustered by "
        f"author. Chance is {1 / len(trial.authors):.2f}. Meaning is the thorough scorer's mean over "
        f"{MEANING_SENTENCES} random sentences; an unchanged one scores 1."
    )
    attackers = [*map(str.capitalize, FEATURES), *(f"Retrained, {kind}" for kind in STYLE_ATTACKERS)]
    return Table(caption, ["", *attackers, "Meaning", "Reworded", "Lost a number or negation"], cells, [], [])


def _middle(text: str) -> int:
    return min((end for _, end in sentence_spans(text)), key=lambda end: abs(2 * end - len(text)))


def _meaning(pairs: Sentences) -> str:
    changed = [pair for pair in pairs if pair[0] != pair[1]]
    scores = [*ThoroughScorer().score(changed).tolist(), *[1.0] * (len(pairs) - len(changed))]
    mean, margin = np.mean(scores), 1.96 * standard_error(scores)
    return f"{mean:.2f} [{mean - margin:.2f}, {mean + margin:.2f}]"


def _loses_fact(original: str, output: str) -> bool:
    fewer_negations = len(NEGATION.findall(output)) < len(NEGATION.findall(original))
    return fewer_negations or not set(numbers(original)) <= set(numbers(output))
