"""Choosing among the edits of a whole set of texts, by what each adds to the set's pooled style."""

import heapq
from collections.abc import Sequence
from typing import NamedTuple

from stylestudio.guided.edits import Edit
from stylestudio.guided.guides.features import difference, total
from stylestudio.guided.guides.guide import Guide
from stylestudio.text.editing import apply
from stylestudio.text.verbatim import Marked

_DOUBT_COST = 14.0  # In changes of wording.
# Each guess is another chance to be wrong, so their doubts may add up to only so much: in a text, or in so many words.
_ALL_DOUBT, _WORDS = 0.3, 80
_NEEDED = 1e6


class Candidate(NamedTuple):
    text: Marked
    reasons: tuple[str, ...] = ()  # One for each edit, in plain words.
    edits: tuple[Edit, ...] = ()  # Of its wording, by their place in the original.


def select(
    texts: Sequence[Marked], edits: Sequence[Sequence[Edit]], guide: Guide, strength: float
) -> list[Candidate]:
    """An edit is made only while it gains more for the job than it costs. New wording is worth nothing in itself.

    The search is lazy and greedy: gains mostly shrink as edits are made, so only the leader's is worked out again.
    """
    offers = [
        (index, edit)
        for index, own in enumerate(edits)
        for edit in dict.fromkeys(own)
        if edit.spares(texts[index])
    ]
    deltas = [difference(texts[index].text, edit.changes) for index, edit in offers]
    counts = total(each.text for each in texts)

    def worth(number: int) -> float:
        edit = offers[number][1]
        gain = (
            guide.wording_gain(counts, deltas[number])
            if edit.by_model
            else guide.gain(counts, deltas[number])
        )
        return _NEEDED if edit.needed else gain - cost_of(edit, guide, strength)

    chosen: list[dict[Edit, str]] = [{} for _ in texts]
    room = [_ALL_DOUBT * max(1, len(each.text.split()) / _WORDS) for each in texts]
    queue = [(-value, number) for number in range(len(offers)) if (value := worth(number)) > 0]
    heapq.heapify(queue)
    while queue:
        number = heapq.heappop(queue)[1]
        index, edit = offers[number]
        if (
            any(map(edit.collides, chosen[index]))
            or edit.doubt > room[index]
            or (value := worth(number)) <= 0
        ):
            continue
        if queue and value < -queue[0][0] - 1e-9:
            heapq.heappush(queue, (-value, number))
        else:
            chosen[index][edit] = edit.needed or guide.reason(counts, deltas[number])
            counts.update(deltas[number])
            room[index] -= edit.doubt
    return [_candidate(text, own) for text, own in zip(texts, chosen, strict=True)]


def cost_of(edit: Edit, guide: Guide, strength: float) -> float:
    """What it must gain. A unit of cost is worth 0.25 at the middle strength, and nothing at the highest."""
    price = 0.25 * ((1 - strength) / strength) ** 1.5
    return guide.UNIT * price * (edit.cost + _DOUBT_COST * edit.doubt)


def _candidate(text: Marked, reasons: dict[Edit, str]) -> Candidate:
    edits = sorted(reasons, key=lambda edit: edit.start)
    return Candidate(
        text.carried_to(apply(text.text, (change for edit in edits for change in edit.changes))),
        tuple(f"{_described(text.text, edit)}: {reasons[edit]}" for edit in edits),
        tuple(edits),
    )


def _described(text: str, edit: Edit) -> str:
    """Whole words are quoted, and none is cut short, so that a name in them can still be masked."""
    if edit.start == 0 and edit.end == len(text) and edit.changes[0].replacement.lower() == text.lower():
        return "The capitals were changed"
    described = dict.fromkeys(_change(text[start:end], new) for start, end, new in edit.changes)
    return ", ".join(described) + (" by the model" if edit.by_model else "")


def _change(before: str, after: str) -> str:
    if before.strip() != after.strip():
        before, after = before.strip(), after.strip()
    if before and after:
        return f"“{before}” was changed to “{after}”"
    return f"“{before}” was dropped" if before else f"“{after}” was added"
