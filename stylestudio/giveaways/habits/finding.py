"""Finding one writer's habits in a document, and taking them out."""

import re
from collections.abc import Collection, Iterator, Sequence

from stylestudio.giveaways.habits.favourites import Favourites
from stylestudio.giveaways.habits.listed import listed_marks
from stylestudio.giveaways.habits.marks import Habit, Mark
from stylestudio.giveaways.habits.spelling import spelling_marks
from stylestudio.giveaways.identity.names import name_spans
from stylestudio.text.editing import MASK, Change, apply, masked
from stylestudio.text.english.dictionary import commonness, is_ordinary
from stylestudio.text.english.lexicon import starts_with_vowel_sound

_CLOSING_LINES = 4
_SHOUTED = re.compile(r"(?<=[a-z] )[A-Z]{3,}\b(?![ -][A-Z\d])")


class Habits:
    def __init__(
        self, sentences: Sequence[str], samples: Sequence[str], kept: Sequence[Sequence[str]]
    ) -> None:
        """`kept` are each sentence's names and quotations, which are not the writer's to change."""
        own = {sentence for sentence in sentences if len(sentence) > 40}
        others = [sample for sample in samples if 2 * sum(each in sample for each in own) <= len(own) > 0]
        self._favourites, self._kept = Favourites(sentences, others), kept

    def marks(self, index: int, text: str) -> list[Mark]:
        """In order, and not overlapping. `text` is that sentence, or a rewrite of it."""
        visible = masked(text)
        for part in self._kept[index]:
            visible = visible.replace(part, MASK * len(part))
        closes = len(self._kept) > _CLOSING_LINES and index >= len(self._kept) - _CLOSING_LINES
        found = [*listed_marks(visible), *_not_names(text, list(spelling_marks(visible))), *_shouts(visible)]
        marks: list[Mark] = []
        for mark in (*found, *self._favourites.marks(visible, closes=closes)):
            free = all(mark.end <= each.start or each.end <= mark.start for each in marks)
            if free and MASK not in visible[mark.start : mark.end]:
                marks.append(mark)
        return sorted(marks)

    def removed(self, index: int, text: str, kinds: Collection[str] | None = None) -> tuple[str, list[str]]:
        """With the sure fixes made, and a reason for each."""
        reasons = []
        for _ in range(2):  # One fix can bring another to light.
            sure = [each for each in self.marks(index, text) if each.sure and each.fix is not None]
            sure = [each for each in sure if kinds is None or each.kind in kinds]
            reasons += [f"“{_shown(text, each)}” could mark you: {each.kind}" for each in sure]
            if not sure:
                break
            text = _fixed(text, sure)
        return text, reasons

    def remaining(self, index: int, text: str, kinds: Collection[str]) -> Iterator[Habit]:
        for mark in self.marks(index, text):
            if mark.kind in kinds:
                yield Habit(
                    _shown(text, mark), mark.kind, index, None if mark.fix is None else _fixed(text, [mark])
                )


def _not_names(text: str, marks: list[Mark]) -> list[Mark]:
    """ "priya" is no slip for "prima"."""
    if not any(mark.kind == "misspelling" for mark in marks):
        return marks
    people = [span for span in name_spans([text])[0] if span.kind == "person"]
    return [mark for mark in marks if not any(span.overlaps(mark.start, mark.end) for span in people)]


def _shouts(text: str) -> Iterator[Mark]:
    for match in _SHOUTED.finditer(text):
        if is_ordinary(match[0]) and commonness(match[0].lower()) > 5 and match[0] != "WHO":
            yield Mark(*match.span(), "spacing", match[0].lower())


def _shown(text: str, mark: Mark) -> str:
    """Marks and spaces alone would not show where it is."""
    if re.search(r"\w", own := text[mark.start : mark.end]):
        return own.strip(",: ")
    return re.findall(r"\S*$", text[: mark.start])[0] + own + re.findall(r"^\S*", text[mark.end :])[0]


def _fixed(text: str, marks: Sequence[Mark]) -> str:
    changes = [Change(start, end, fix or "") for start, end, _, fix, _ in marks]
    for start, _, fix in list(changes):
        if fix[:1].isalpha() and (article := re.search(r"\b[Aa](n?) $", text[:start])):
            changes.append(Change(*article.span(1), "n" * starts_with_vowel_sound(fix)))
    fixed = apply(text, changes)
    fixed = re.sub(r"([ap]\.m\.)\.", r"\1", fixed)
    return fixed[:1].upper() + fixed[1:] if text[:1].isupper() else fixed
