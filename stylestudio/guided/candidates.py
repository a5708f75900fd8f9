"""The model's rewrites of each passage, checked as they arrive."""

import re
import time
from collections import defaultdict
from collections.abc import Callable

from stylestudio.checks.meaning import ADDED, MeaningCheck
from stylestudio.checks.roles import people
from stylestudio.core.progress import listening
from stylestudio.core.rewrites import Flag
from stylestudio.guided.passages import Passage
from stylestudio.guided.task import Task
from stylestudio.text.sentences import asks
from stylestudio.text.similarity import REWORDED_BELOW, word_similarity, words

UNFINISHED = Flag("looping", "The model wrote nothing, or did not stop")
GENDERED = Flag("person", "It guesses at someone's gender")
ANSWERED = Flag("meaning", "A question became a statement")
UNADDRESSED = Flag("person", "A question lost the person whom it asks about")

_GENDERED_NOUN = re.compile(
    r"(?i)\b(?:\w*(?:mother|father|daughter|girl|boy|woman)\w*|m[ou]m|dad|gran(?:dma|dpa|dad)?|son|sister|brother|wife"
    r"|husband|aunt|uncle|niece|nephew|man|guy|lady|mrs?|ms)\b"
)
_POLITE_REQUEST = re.compile(r"(?i)^(?:\w+[,!.]? )?(?:please|kindly)\b|\bplease\W*$|\bif you (?:c|w)ould\b")
# A call to the entailment model costs as much as several pairs, so they wait for each other a little.
_WAITING_SECONDS = 4.0


class Candidates:
    def __init__(
        self, task: Task, check: MeaningCheck, checked: Callable[[list[Passage]], None] | None
    ) -> None:
        """`checked` is told which passages have a new survivor. Without it, all are checked in one go."""
        self._task, self._check, self._checked = task, check, checked
        self.survivors: dict[Passage, list[str]] = defaultdict(list)
        self.refusals: dict[Passage, list[Flag]] = defaultdict(list)
        self._waiting: dict[tuple[Passage, str], None] = {}
        self._seen: set[tuple[Passage, str]] = set()
        self._last_check = 0.0

    def add(self, passage: Passage, answer: str) -> None:
        rewrite = answer and self._task.tidied(passage, passage.restored(answer))
        if rewrite != passage.text and (passage, rewrite) not in self._seen:
            self._seen.add((passage, rewrite))
            if flags := self._objections(passage, rewrite):
                self.refusals[passage] += flags
            else:
                self._waiting[passage, rewrite] = None
        if self._checked and self._waiting and time.monotonic() - self._last_check > _WAITING_SECONDS:
            with listening(lambda _: None):  # The progress on show is the writing's.
                self.check_waiting()

    def _objections(self, passage: Passage, rewrite: str) -> list[Flag]:
        if not rewrite:
            return [UNFINISHED]
        if (
            asks(passage.text)
            and "?" not in rewrite
            and not asks(rewrite)
            and not _POLITE_REQUEST.search(rewrite)
        ):
            return [ANSWERED]
        if (
            len(words(rewrite)) > 1.6 * len(words(passage.for_model)) + 5
            or sum(word in rewrite for word in passage.foreign_words) > 1
        ):
            return [ADDED]
        if asks(passage.text) and "?" in rewrite and "you" in people(passage.text) - people(rewrite):
            return [UNADDRESSED]
        around = " ".join(self._task.texts[max(passage.index - 2, 0) : passage.index + 1])
        if (people(rewrite) - people(around)) & {"he", "she"} and not _GENDERED_NOUN.search(around):
            return [GENDERED]
        return self._task.objections(passage.index, passage.text, rewrite)

    def check_waiting(self) -> None:
        waiting, self._waiting = list(self._waiting), {}
        doubts = self._check.doubts([(passage.text, rewrite) for passage, rewrite in waiting], wary=True)
        for (passage, rewrite), flags in zip(waiting, doubts, strict=True):
            self.refusals[passage] += flags
            # Sorted, so that the result does not depend on which came first.
            self.survivors[passage] = sorted([*self.survivors[passage], *[rewrite] * (not flags)])
        if self._checked:
            self._checked([passage for (passage, _), flags in zip(waiting, doubts, strict=True) if not flags])
        self._last_check = time.monotonic()

    def best(self, passage: Passage) -> list[str]:
        """The survivors that keep the fewest of the writer's habits."""
        kept = {rewrite: passage.habits_in(rewrite) for rewrite in self.survivors[passage]}
        return [rewrite for rewrite, count in kept.items() if count == min(kept.values())]

    def are_all_refused(self, passage: Passage) -> bool:
        return bool(self.refusals[passage]) and not self.survivors[passage]

    def is_reworded(self, passage: Passage) -> bool:
        return any(
            word_similarity(passage.text, each) < REWORDED_BELOW and not passage.habits_in(each)
            for each in self.survivors[passage]
        )
