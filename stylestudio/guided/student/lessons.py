"""What a student learns from: pairs that pass the check, given or written by a model."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace

from stylestudio.backends.runtime.memo import remember_texts
from stylestudio.checks.api import by_rules
from stylestudio.checks.meaning import MeaningCheck
from stylestudio.core.progress import stage
from stylestudio.guided.passages import Passage, passages_of_post
from stylestudio.guided.proposers.briefs import DISGUISE, NEUTRAL
from stylestudio.guided.proposers.model import Attempt, Writer
from stylestudio.guided.student.cues import style_of
from stylestudio.text.similarity import REWORDED_BELOW, word_similarity
from stylestudio.text.verbatim import Marked

Pair = tuple[str, str]

_LENGTHS = range(5, 46)  # Words.
_A_STEP = 192
_PROSE = replace(DISGUISE, keeps_negations=True)


def practice_passages(texts: Iterable[str], seed: int) -> list[Passage]:
    """In a seeded order, so that a run that asks for more starts with the same ones."""
    found = {
        each.text: Passage(0, 0, len(each.text), each.text)
        for text in texts
        for each in passages_of_post(0, Marked(text))
        if each.is_prose and len(each.text.split()) in _LENGTHS
    }
    return [found[text] for text in sorted(found, key=lambda text: shuffled(text, seed))]


def shuffled(item: object, seed: int) -> bytes:
    return hashlib.sha256(repr((seed, item)).encode()).digest()


def checked_rewrites(
    writer: Writer, passages: Sequence[Passage], attempts: Sequence[Attempt], label: str
) -> list[Pair]:
    """For each passage, the first attempt that rewords it and passes the check, if any does."""
    kept: list[Pair] = []
    for start in range(0, len(passages), _A_STEP):
        left = list(passages[start : start + _A_STEP])
        with stage(label, start, len(passages)):
            for attempt in attempts:
                answers: dict[Passage, str] = {}
                for brief, is_chat in ((_PROSE, False), (NEUTRAL, True)):
                    own = [(each, attempt) for each in left if (style_of(each.text) == "casual") == is_chat]
                    writer.write(brief, own, label="Rewriting", arrived=answers.__setitem__)
                written = [(each.as_shown, answers[each]) for each in left if answers[each]]
                sound = dict(passing([pair for pair in written if word_similarity(*pair) < REWORDED_BELOW]))
                kept += sound.items()
                left = [each for each in left if each.as_shown not in sound]
    return kept


def passing(pairs: Sequence[Pair], *, quick: bool = False) -> list[Pair]:
    """`quick` asks only the check's rules."""

    def judge(own: list[Pair]) -> list[str | None]:
        unflagged = [pair for pair in own if not by_rules(*pair)]
        doubts = [each.flags for each in check.read(unflagged)] if check else [[]] * len(unflagged)
        sound = {pair for pair, flags in zip(unflagged, doubts, strict=True) if not flags}
        return [json.dumps(pair in sound) for pair in own]

    check = None if quick else MeaningCheck()
    kept: list[Pair] = []
    for start in range(0, len(pairs), _A_STEP):
        part = pairs[start : start + _A_STEP]
        with stage("Checking pairs", start, len(pairs)):
            verdicts = remember_texts(f"passing|{check and check.models}", part, judge, step=_A_STEP)
        kept += (pair for pair, verdict in zip(part, verdicts, strict=True) if verdict == "true")
    return kept
