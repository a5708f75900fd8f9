"""The way of a sentence: protect, propose, select, gate.

The task's originals come protected. Rules and the model propose edits, always of the original. `select` makes
candidates of them, and the gate takes the first that is sound as it will be exported. Nothing edits a text after that.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from stylestudio.checks.gate import Verdict, verdicts
from stylestudio.core.progress import report
from stylestudio.core.rewrites import Rewrite
from stylestudio.guided.edits import Edit
from stylestudio.guided.selection import Candidate, select
from stylestudio.guided.task import Task
from stylestudio.text.editing import apply

if TYPE_CHECKING:
    from stylestudio.checks.meaning import MeaningCheck


def rewrite(
    task: Task,
    strength: float,
    guesses: Mapping[int, Sequence[Edit]] | None = None,
    check: "MeaningCheck | None" = None,
) -> list[Rewrite]:
    """`guesses` are each text's edits that passed the check alone. `check` reads any candidate that has one."""
    results = [Rewrite(each.text, each.text) for each in task.originals]
    if not strength:
        return results
    offered = []
    for index in range(len(results)):
        report("Choosing edits", index, len(results))
        offered.append([*task.rewordings(index), *(guesses or {}).get(index, ())])
    candidates = select(task.originals, offered, task.guide, strength)
    left = list(range(len(results)))
    while left:
        for index, typed in zip(left, _typed(task, candidates, left, strength), strict=True):
            candidates[index] = typed
        fewer = {}
        for index, verdict in zip(left, _gate(task, candidates, left, check), strict=True):
            text, reasons, made = candidates[index]
            if verdict.passes:
                results[index] = replace(
                    results[index], output=text.text, reasons=reasons, doubt=verdict.doubt
                )
            elif made:
                fewer[index] = _safer(made, offered[index])
        if left := list(fewer):
            allowed = [fewer.get(index, each.edits) for index, each in enumerate(candidates)]
            again = select(task.originals, allowed, task.guide, strength)
            candidates = [again[index] if index in fewer else each for index, each in enumerate(candidates)]
    return results


def as_typed(task: Task, edits: Mapping[int, Sequence[Edit]], strength: float) -> dict[int, str]:
    """Those texts with those edits, spelt and punctuated for the job. They have not passed the gate."""
    candidates = [
        Candidate(
            text.carried_to(
                apply(text.text, (change for edit in edits.get(at, ()) for change in edit.changes))
            )
        )
        for at, text in enumerate(task.originals)
    ]
    typed = _typed(task, candidates, list(edits), strength)
    return {index: each.text.text for index, each in zip(edits, typed, strict=True)}


def _safer(made: Sequence[Edit], offered: Sequence[Edit]) -> list[Edit]:
    """What a text may use next: the surer half of its guesses, then the rules alone, then no new wording."""
    guesses = sorted((edit for edit in made if edit.is_guess), key=lambda edit: edit.doubt)
    if not guesses:
        return []
    return [*guesses[: len(guesses) // 2], *(edit for edit in offered if not edit.is_guess)]


def _typed(
    task: Task, candidates: Sequence[Candidate], indexes: Sequence[int], strength: float
) -> list[Candidate]:
    """Those candidates, spelt and punctuated for the job. The others count towards the set's style, and stay."""
    wanted = set(indexes)
    for rules in task.typing:
        texts = [each.text for each in candidates]
        edits = [
            [edit for rule in rules for edit in rule(text)] if at in wanted else []
            for at, text in enumerate(texts)
        ]
        candidates = [
            Candidate(new.text, (*old.reasons, *new.reasons), old.edits)
            for old, new in zip(candidates, select(texts, edits, task.guide, strength), strict=True)
        ]
    return [candidates[index] for index in indexes]


def _gate(
    task: Task, candidates: Sequence[Candidate], indexes: Sequence[int], check: "MeaningCheck | None"
) -> Iterable[Verdict]:
    """The rules' edits were measured beforehand, so the check's models read only what has a guess."""
    pairs = {index: (task.originals[index], candidates[index].text.text) for index in indexes}
    found: dict[int, Verdict] = {}
    for is_read in (True, False):
        own = [at for at in indexes if any(edit.is_guess for edit in candidates[at].edits) == is_read]
        found.update(zip(own, verdicts([pairs[at] for at in own], check if is_read else None), strict=True))
    for index, (original, text) in pairs.items():
        yield found[index]._replace(faults=(*found[index].faults, *task.objections(original.text, text)))
