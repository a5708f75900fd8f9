"""guided against whole-document attackers on the Riddell-Juola corpus."""

import json
import random
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from reference_data import partition

from stylestudio.anonymization.api import Request, anonymize_with
from stylestudio.anonymization.changed_facts import changed_facts
from stylestudio.anonymization.preparation import split_document
from stylestudio.attribution.document_attackers import FEATURES, DocumentAttacker
from stylestudio.backends.builtin_meaning import ThoroughScorer
from stylestudio.backends.memo import remember_texts
from stylestudio.evaluation.attack.tables import standard_error
from stylestudio.evaluation.export import Table
from stylestudio.imitation.base import Options
from stylestudio.progress import stage
from stylestudio.stats.proportions import share
from stylestudio.text.document import unwrapped

HELD_OUT = 3
MEANING_SENTENCES = 100  # The thorough scorer takes about a second for each.

Sentences = list[tuple[str, str]]  # Original and output.


class Trial:
    """Attackers learn from each author's other documents. The search sees neither those nor the attackers."""

    def __init__(self, data: Path, part: str) -> None:
        texts = partition(data, "riddell_juola", part).texts
        known = [(text, author) for author, own in texts.items() for text in own[:-HELD_OUT]]
        self.held = [(text, author) for author, own in texts.items() for text in own[-HELD_OUT:]]
        self.authors = list(texts)
        self.attackers = {kind: DocumentAttacker(kind, *zip(*known, strict=True)) for kind in FEATURES}

    def anonymize(self, options: Options) -> list[tuple[str, Sentences]]:
        def compute(texts: list[str]) -> list[str | None]:
            result = anonymize_with(Request("guided", options), texts[0])
            sentences = [(unwrapped(each.input), unwrapped(each.output)) for each in result.sentences]
            return [json.dumps([result.output, sentences])]

        results = []
        for done, (text, _) in enumerate(self.held):
            with stage("Anonymizing", done, len(self.held)):
                output, sentences = json.loads(remember_texts(f"trial|{options}", [text], compute)[0] or "")
            results.append((output, list(map(tuple, sentences))))
        return results

    def accuracies(self, texts: Sequence[str]) -> list[str]:
        truth = [author for _, author in self.held]
        shares = (
            share(np.equal(attacker.predict(texts), truth), list(map(self.authors.index, truth)))
            for attacker in self.attackers.values()
        )
        return [f"{each.value:.2f} [{each.low:.2f}, {each.high:.2f}]" for each in shares]


def anonymity_table(trial: Trial, settings: Mapping[str, Options]) -> Table:
    cells = [["untouched", *trial.accuracies([text for text, _ in trial.held]), "", "", ""]]
    for label, options in settings.items():
        results = trial.anonymize(options)
        pairs = [pair for _, own in results for pair in own]
        cells.append(
            [
                label,
                *trial.accuracies([output for output, _ in results]),
                _meaning(random.Random(0).sample(pairs, MEANING_SENTENCES)),
                f"{np.mean([old != new for old, new in pairs]):.0%}",
                str(_changed_facts(trial, results)),
            ]
        )
    caption = (
        f"Accuracy on {len(trial.held)} documents by {len(trial.authors)} authors, with 95% intervals clustered by "
        f"author. Chance is {1 / len(trial.authors):.2f}. Meaning is the thorough scorer's mean over "
        f"{MEANING_SENTENCES} random sentences; an unchanged one scores 1."
    )
    header = ["", *map(str.capitalize, FEATURES), "Meaning", "Sentences changed", "Facts changed"]
    return Table(caption, header, cells, [], [])


def _meaning(pairs: Sentences) -> str:
    changed = [pair for pair in pairs if pair[0] != pair[1]]
    scores = [*ThoroughScorer().score(changed).tolist(), *[1.0] * (len(pairs) - len(changed))]
    mean, margin = np.mean(scores), 1.96 * standard_error(scores)
    return f"{mean:.2f} [{mean - margin:.2f}, {mean + margin:.2f}]"


def _changed_facts(trial: Trial, results: Sequence[tuple[str, Sentences]]) -> int:
    """Sentences that lost or gained a number, date, name, negation, quotation or link."""
    count = 0
    for (text, _), (_, pairs) in zip(trial.held, results, strict=True):
        by_text = {sentence.text: sentence for sentence in split_document(text)[1]}
        count += sum(
            bool(changed_facts(by_text.get(old) or split_document(old)[1][0], new))
            for old, new in pairs
            if old != new
        )
    return count
