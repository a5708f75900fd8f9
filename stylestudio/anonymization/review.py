"""Deciding what becomes of each proposed rewrite."""

import re
from collections.abc import Sequence

from stylestudio.anonymization.base import Proposal
from stylestudio.anonymization.changed_facts import changed_facts
from stylestudio.anonymization.preparation import Sentence
from stylestudio.anonymization.result import Status
from stylestudio.backends.catalogue import choose_profile
from stylestudio.imitation.base import Options
from stylestudio.text.facts import Flag
from stylestudio.text.hidden import remove_hidden

Verdict = tuple[Status, str, tuple[Flag, ...]]  # With the proposal's clean text.


def review(sentences: Sequence[Sentence], proposals: Sequence[Proposal], options: Options) -> list[Verdict]:
    """A changed fact refuses a rewrite. A doubt about its meaning flags it."""
    from stylestudio.anonymization.doubts import Doubter

    verdicts = [
        _by_facts(sentence, proposal) for sentence, proposal in zip(sentences, proposals, strict=True)
    ]
    if sound := [index for index, (status, _, _) in enumerate(verdicts) if status == "rewritten"]:
        doubter = Doubter(choose_profile(options.models).models["masked_model"])
        for index, doubts in zip(
            sound, doubter.doubts([(sentences[at], verdicts[at][1]) for at in sound]), strict=True
        ):
            _, text, flags = verdicts[index]
            verdicts[index] = "flagged" if doubts else "rewritten", text, (*flags, *doubts)
    return verdicts


def _by_facts(sentence: Sentence, proposal: Proposal) -> Verdict:
    text = re.sub(r"\s*\n\s*", " ", remove_hidden(proposal.text)[0]).strip()
    if text.split() == sentence.text.split():
        return "unchanged", sentence.text, proposal.flags
    faults = changed_facts(sentence, text) if text else [Flag("empty", "The rewrite is empty")]
    return "refused" if faults else "rewritten", text, (*proposal.flags, *faults)
