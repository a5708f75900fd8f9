"""The stretches of a text that the model rewrites one at a time."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from stylestudio.text.conventions.casing import case_of, sentence_case, upper_case
from stylestudio.text.conventions.chat_words import without_chat
from stylestudio.text.document import PROSE, typed_sentences
from stylestudio.text.editing import MASK, Change, apply, masked
from stylestudio.text.english.function_words import WORD, is_function_word
from stylestudio.text.protected import protected_spans
from stylestudio.text.sentences import asks
from stylestudio.text.verbatim import Marked

_SHORT_POST = 26  # Words. Sentences go together up to this many, so that they can be joined or cut.
_FEWEST, _LONGEST = 3, 70
_REFERS_BACK = re.compile(r"(?i)\W*(?:they|this|these|those|such|the (?:former|latter))\b")
_CONTEXT_WORDS = 16


@dataclass(frozen=True)
class Passage:
    index: int  # Of its text.
    start: int
    end: int
    text: str
    before: str = ""  # The end of the sentence before, where this one refers to it.
    habits: tuple[str, ...] = ()  # Its words and phrases that mark the writer.

    @property
    def habit_words(self) -> list[str]:
        return [word for habit in self.habits for word in WORD.findall(habit) if not is_function_word(word)]

    @cached_property
    def _stand_ins(self) -> dict[str, Change]:
        """A model misspells a long link, and takes seconds to."""
        spans = [span for span in protected_spans(self.text) if self.text[span[0]] != "&"]
        return {
            f"(link{n})" if self.text[start] == "(" else f"LINK{n}": Change(start, end, self.text[start:end])
            for n, (start, end) in enumerate(spans, 1)
            if end - start > 12
        }

    @cached_property
    def foreign_words(self) -> frozenset[str]:
        """Those of the sentence before alone. A model likes to work them in."""
        return frozenset(
            word
            for word in WORD.findall(self.before)
            if not is_function_word(word) and word.lower() not in self.text.lower()
        )

    @property
    def is_prose(self) -> bool:
        return not protected_spans(html.unescape(self.text))

    @cached_property
    def as_shown(self) -> str:
        """Capitals take a model three times as long to write, and the rules can put them back."""
        text = sentence_case(self.text) if case_of(self.text) is upper_case else self.text
        text = text if len(text) == len(self.text) else self.text
        return html.unescape(apply(text, (Change(*part[:2], name) for name, part in self._stand_ins.items())))

    @cached_property
    def for_model(self) -> str:
        """As near to the neutral examples as rules can bring it."""
        text = sentence_case(without_chat(self.as_shown))
        return text + "?" * (text[-1].isalnum() and asks(text))

    def restored(self, answer: str) -> str:
        """With its links back, and any other HTML entity."""
        for entity in dict.fromkeys(re.findall(r"&(?:amp|lt|gt);", self.text)):
            answer = re.sub(rf"{html.unescape(entity)}(?!(?:amp|lt|gt);)", entity, answer)
        for name in sorted(self._stand_ins, key=len, reverse=True):
            answer = answer.replace(name, self._stand_ins[name].replacement)
        return answer


def passages_of_post(index: int, post: Marked) -> Iterator[Passage]:
    """Only prose: no heading, cell, list fragment, greeting, signature, quoted line or code."""
    groups: list[tuple[int, int]] = []
    for start, end, kind in typed_sentences(post.text):
        if kind != PROSE:
            continue
        same_line = groups and post.text[groups[-1][1] : start] in (" ", "  ")
        if same_line and len(post.text[groups[-1][0] : end].split()) <= _SHORT_POST:
            start = groups.pop()[0]
        groups.append((start, end))
    previous = ""
    for start, end in groups:
        text = post.text[start:end].replace("\n", " ")
        if is_worth_rewriting(post.visible[start:end]):
            yield Passage(index, start, end, text, context_for(text, previous))
        previous = text


def is_worth_rewriting(own_words: str) -> bool:
    """Given without what is protected. A model pads a word or two, and loses its way in an endless sentence."""
    return (
        len(WORD.findall(own_words)) >= _FEWEST
        and len(own_words.split()) <= _LONGEST
        and len(own_words) <= 12 * _LONGEST
    )


def context_for(sentence: str, previous: str) -> str:
    if not _REFERS_BACK.match(sentence):
        return ""
    return " ".join(re.sub(f"{MASK}+", "", masked(previous)).split()[-_CONTEXT_WORDS:])
