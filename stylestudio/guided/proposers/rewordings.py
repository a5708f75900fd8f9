"""Edits that are checked one by one: a model's whole answer, each phrase that it changed, and the job's own guesses."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from stylestudio.checks.gate import Verdict, faults, verdicts
from stylestudio.checks.meaning import MeaningCheck
from stylestudio.giveaways.habits.spelling import correction
from stylestudio.guided.edits import WORDING, Edit
from stylestudio.guided.guides.features import difference, total
from stylestudio.guided.passages import Passage
from stylestudio.guided.selection import cost_of, select
from stylestudio.guided.task import Task
from stylestudio.text.conventions.chat_words import FACE, LAUGHTER, is_chat_word
from stylestudio.text.diff import separate_changes
from stylestudio.text.editing import Change, apply
from stylestudio.text.english.dictionary import is_ordinary
from stylestudio.text.english.function_words import WORD
from stylestudio.text.sentences import asks
from stylestudio.text.similarity import words
from stylestudio.text.verbatim import Marked

# A model cannot know whether the news is good, or whether the writer is asking.
_NEVER_ADDED = [re.compile(pattern) for pattern in (FACE, LAUGHTER, "!", r"\?")]
_ROUNDS, _USUAL_DOUBT = 2, 0.08


class Rewordings:
    def __init__(self, task: Task, check: MeaningCheck, strength: float) -> None:
        self._task, self._check, self._strength = task, check, strength
        self._counts = total(each.text for each in task.originals)
        self.edits: dict[int, list[Edit]] = defaultdict(list)  # By text: those that passed.
        self.doubtful: dict[
            Passage, tuple[Edit, Verdict]
        ] = {}  # The largest that kept the facts, and did not pass.
        self.served: set[Passage] = set()  # Those that have an edit of the model's.
        self._waiting: list[tuple[Passage, Edit]] = []
        self._seen: set[tuple[Passage, str]] = set()

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def add(self, passage: Passage, answer: str) -> None:
        """Only an edit that would gain something for the job is worth the check's time."""
        for changes in _parts(passage.text, " ".join(passage.restored(answer).split())) if answer else ():
            rewrite = apply(passage.text, changes)
            placed = tuple(
                Change(passage.start + start, passage.start + end, new) for start, end, new in changes
            )
            habit = next((each for each in passage.habits if each.lower() not in rewrite.lower()), None)
            edit = Edit(
                placed,
                WORDING * len(changes),
                is_guess=True,
                by_model=True,
                needed=f"“{habit}” could mark you" if habit else "",
            )
            if edit.needed or self._is_worth_reading(passage, edit):
                self._offer(passage, edit)

    def try_guesses(self, passages: Sequence[Passage]) -> None:
        """There are too many to read. Those that would be chosen are read first, and then the next best."""
        task, by_index = self._task, {passage.index: passage for passage in passages}
        left: list[list[Edit]] = [[] for _ in task.originals]
        for index, passage in by_index.items():
            if not (guesses := list(task.guesses(index))):
                continue
            sure = {apply(task.originals[index].text, edit.changes) for edit in task.rewordings(index)}
            left[index] = [edit for edit in guesses if _applied(passage, edit) not in sure]
        for _ in range(_ROUNDS if any(left) else 0):
            hoped = [
                [*self.edits[index], *(edit._replace(doubt=_USUAL_DOUBT) for edit in own)]
                for index, own in enumerate(left)
            ]
            for index, candidate in enumerate(select(task.originals, hoped, task.guide, self._strength)):
                for edit in (
                    each._replace(doubt=0.0) for each in candidate.edits if each not in self.edits[index]
                ):
                    left[index].remove(edit)
                    self._offer(by_index[index], edit)
            self.check_waiting()

    def _offer(self, passage: Passage, edit: Edit) -> None:
        rewrite = _applied(passage, edit)
        if (passage, rewrite) not in self._seen:
            self._seen.add((passage, rewrite))
            if _is_fit(self._original(passage), rewrite) and not self._task.objections(passage.text, rewrite):
                self._waiting.append((passage, edit))

    def check_waiting(self) -> list[int]:
        """Returns the texts that have a new edit."""
        waiting, self._waiting = self._waiting, []
        pairs = [(self._original(passage), _applied(passage, edit)) for passage, edit in waiting]
        changed = set()
        for (passage, edit), verdict in zip(waiting, verdicts(pairs, self._check), strict=True):
            if verdict.passes:
                # Sorted, so that the result does not depend on which answer came first.
                own = [*self.edits[passage.index], edit._replace(doubt=verdict.doubt)]
                self.edits[passage.index] = sorted(own, key=lambda each: (each.cost, each.changes))
                if edit.by_model:
                    self.served.add(passage)
                changed.add(passage.index)
            elif edit.by_model and (
                passage not in self.doubtful or _rank(edit) > _rank(self.doubtful[passage][0])
            ):
                self.doubtful[passage] = edit, verdict
        return sorted(changed)

    def _original(self, passage: Passage) -> Marked:
        return Marked(
            passage.text, self._task.originals[passage.index].part(passage.start, passage.end).fixed
        )

    def _is_worth_reading(self, passage: Passage, edit: Edit) -> bool:
        guide, text = self._task.guide, self._task.originals[passage.index].text
        cost = cost_of(edit._replace(doubt=_USUAL_DOUBT), guide, self._strength)
        return guide.wording_gain(self._counts, difference(text, edit.changes)) > cost


def _parts(original: str, answer: str) -> Iterator[list[Change]]:
    """Each change of words alone, and then all the changes together."""
    changes = separate_changes(original, answer)
    worded = [change for change in changes if words(apply(original, [change])) != words(original)]
    yield from ([change] for change in worded)
    if worded:
        yield changes


def _applied(passage: Passage, edit: Edit) -> str:
    return apply(
        passage.text, (Change(a - passage.start, b - passage.start, new) for a, b, new in edit.changes)
    )


def _rank(edit: Edit) -> tuple[float, tuple[Change, ...]]:
    return edit.cost, edit.changes


def _is_fit(original: Marked, rewrite: str) -> bool:
    if any(len(sign.findall(rewrite)) > len(sign.findall(original.text)) for sign in _NEVER_ADDED):
        return False
    if "?" in original.text and "?" not in rewrite and not asks(rewrite):
        return False
    return _keeps_strange_words(original, rewrite) and not faults(original, rewrite)


def _keeps_strange_words(original: Marked, rewrite: str) -> bool:
    """A word that no dictionary has is a term or a slip. It changes only where the speller and the model agree."""
    kept = set(words(rewrite))
    lost = (word.lower() for word in WORD.findall(original.visible) if not kept.issuperset(words(word)))
    return all(is_ordinary(word) or is_chat_word(word) or correction(word) in kept for word in lost)
