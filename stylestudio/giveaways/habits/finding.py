"""Finding one writer's habits in a document."""

import re
from collections.abc import Collection, Iterator, Sequence

from stylestudio.giveaways.habits.favourites import Favourites
from stylestudio.giveaways.habits.listed import listed_marks
from stylestudio.giveaways.habits.marks import Habit, Mark
from stylestudio.giveaways.habits.spelling import spelling_marks
from stylestudio.text.editing import MASK, Change, apply
from stylestudio.text.english.dictionary import commonness, is_ordinary
from stylestudio.text.english.lexicon import starts_with_vowel_sound
from stylestudio.text.verbatim import OPENING, Marked

_CLOSING_LINES = 4
_SHOUTED = re.compile(r"(?<=[a-z] )[A-Z]{3,}\b(?![ -][A-Z\d])")
# A figure's format, a shout and an odd first word are the writer's own, though only the writer may change them.
_WRITER_S_OWN = ("number", "date", "initialism", OPENING)


def sure_marks(text: Marked) -> Iterator[Mark]:
    """Those whose fix is safe to make unasked."""
    found = (*listed_marks(text.visible), *spelling_marks(text.visible))
    return (mark for mark in found if mark.sure and text.is_free(mark.start, mark.end))


class Habits:
    def __init__(self, sentences: Sequence[str], samples: Sequence[str]) -> None:
        own = {sentence for sentence in sentences if len(sentence) > 40}
        others = [sample for sample in samples if 2 * sum(each in sample for each in own) <= len(own) > 0]
        self._favourites, self._count = Favourites(sentences, others), len(sentences)

    def marks(self, index: int, text: Marked) -> list[Mark]:
        """In order, and not overlapping. `text` is that sentence, or a rewrite of it."""
        visible = Marked(
            text.text, tuple(span for span in text.fixed if span.kind not in _WRITER_S_OWN)
        ).visible
        closes = self._count > _CLOSING_LINES and index >= self._count - _CLOSING_LINES
        found = [*listed_marks(visible), *spelling_marks(visible), *_shouts(visible)]
        marks: list[Mark] = []
        for mark in (*found, *self._favourites.marks(visible, closes=closes)):
            free = all(mark.end <= each.start or each.end <= mark.start for each in marks)
            if free and MASK not in visible[mark.start : mark.end]:
                marks.append(mark)
        return sorted(marks, key=lambda mark: mark.start)

    def remaining(self, index: int, text: Marked, kinds: Collection[str]) -> Iterator[Habit]:
        for mark in self.marks(index, text):
            if mark.kind in kinds:
                yield Habit(_shown(text.text, mark), mark.kind, index, _suggested(text.text, mark))


def _shouts(text: str) -> Iterator[Mark]:
    for match in _SHOUTED.finditer(text):
        if is_ordinary(match[0]) and commonness(match[0].lower()) > 5 and match[0] != "WHO":
            yield Mark(*match.span(), "spacing", match[0].lower())


def _shown(text: str, mark: Mark) -> str:
    """Marks and spaces alone would not show where it is."""
    if re.search(r"\w", own := text[mark.start : mark.end]):
        return own.strip(",: ")
    return re.findall(r"\S*$", text[: mark.start])[0] + own + re.findall(r"^\S*", text[mark.end :])[0]


def _suggested(text: str, mark: Mark) -> str | None:
    """The whole sentence with the mark's fix."""
    if mark.fix is None:
        return None
    changes = [Change(mark.start, mark.end, mark.fix)]
    if mark.fix[:1].isalpha() and (article := re.search(r"\b[Aa](n?) $", text[: mark.start])):
        changes.append(Change(*article.span(1), "n" if starts_with_vowel_sound(mark.fix) else ""))
    fixed = re.sub(r"([ap]\.m\.)\.", r"\1", apply(text, changes))
    return fixed[:1].upper() + fixed[1:] if text[:1].isupper() else fixed
