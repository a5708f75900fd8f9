"""The imitation job: towards the author of some examples."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import chain, zip_longest

from stylestudio.core.rewrites import Flag
from stylestudio.guided.edits import Edit, Proposer
from stylestudio.guided.guides.guide import Guide, Towards
from stylestudio.guided.passages import Passage, passages_of_post
from stylestudio.guided.proposers.briefs import (
    ASKING,
    ASKING_TERSELY,
    NEUTRAL,
    REQUESTS,
    TERSE,
    imitation_instruction,
)
from stylestudio.guided.proposers.model import Attempt, Brief, Writer
from stylestudio.guided.proposers.rules import letter_case, marks, structure
from stylestudio.guided.proposers.rules.variants import Variants
from stylestudio.guided.proposers.word_biases import word_biases
from stylestudio.guided.voice import voice_of
from stylestudio.text.document import PROSE, QUOTED, typed_sentences
from stylestudio.text.editing import Change
from stylestudio.text.english.language import foreign_spans
from stylestudio.text.sentences import asks
from stylestudio.text.similarity import runs, words
from stylestudio.text.verbatim import Marked, protect

LIFTED_WORDS = 5
LIFTED = Flag("copied", "It lifts a phrase from the examples")

_SHOWN_WORDS = (
    150  # Of the examples. Each costs the time of four: it is read, paraphrased, and both are read again.
)
_SHOWN_LENGTHS = range(5, 31)
_STYLES = {"formal": ("formal", "formal"), "terse": ("plain", "spoken"), "everyday": ("spoken", "casual")}


def protect_post(post: str, keep: Sequence[str]) -> Marked:
    quoted = [span for span in typed_sentences(post) if span.kind == QUOTED]
    return protect(post, [*quoted, *foreign_spans(post)], keep)


class Author:
    def __init__(self, examples: Sequence[str]) -> None:
        self.examples, self.voice = examples, voice_of(examples)
        self.phrases = {run for example in examples for run in runs(words(example), LIFTED_WORDS)}
        self.wording_rules: list[Proposer] = [
            Variants("\n".join(examples)),
            *structure.FOR_BOTH_JOBS,
        ]
        if "semicolons" in self.voice.mannerisms:
            self.wording_rules.append(structure.joins)
        shouts = sum(map(str.isupper, examples)) >= len(examples) / 4
        self.typing: Sequence[Sequence[Proposer]] = [
            [marks.swaps, marks.apostrophes],
            [marks.end_marks, marks.line_ends],
            [partial(letter_case.cases, shouts=shouts)],
        ]

    @cached_property
    def shown(self) -> list[Passage]:
        """The passages that the model learns from: every post's first before any post's second."""
        by_post = zip_longest(*(passages_of_post(at, Marked(post)) for at, post in enumerate(self.examples)))
        passages = {
            each.text: each
            for each in chain.from_iterable(by_post)
            if each and not each.before and each.is_prose
        }.values()
        shown, room = [], _SHOWN_WORDS
        for passage in sorted(passages, key=lambda each: len(each.text.split()) not in _SHOWN_LENGTHS):
            if (length := len(passage.text.split())) <= room:
                shown.append(passage)
                room -= length + 2
        return shown


class Imitating:
    briefing_words = 2 * _SHOWN_WORDS
    attempts: Sequence[Attempt] = (Attempt(0.6), Attempt(0.4, 0.7), Attempt(1.0, 0.6))

    def __init__(self, author: Author, posts: Sequence[Marked], scatter_seed: int | None) -> None:
        self._author, self.originals, self.typing = author, posts, author.typing
        self._scatter_seed = scatter_seed
        self.guide: Guide = Towards(author.examples, [post.text for post in posts], scatter_seed)

    def part(self, indexes: Sequence[int]) -> "Imitating":
        return Imitating(self._author, [self.originals[index] for index in indexes], self._scatter_seed)

    def rewordings(self, index: int) -> Iterator[Edit]:
        post = self.originals[index]
        for start, end in _runs_of_prose(post.text):
            for edit in (edit for rule in self._author.wording_rules for edit in rule(post.part(start, end))):
                yield edit._replace(
                    changes=tuple(Change(start + a, start + b, new) for a, b, new in edit.changes)
                )

    def guesses(self, index: int) -> list[Edit]:
        return []

    def passages(self) -> list[Passage]:
        return [passage for each in enumerate(self.originals) for passage in passages_of_post(*each)]

    def brief(self, writer: Writer) -> Brief:
        """Each example follows a neutral paraphrase of itself, as if the model had made the one from the other."""
        author, register = self._author, self._author.voice.register
        neutral = writer.paraphrases(NEUTRAL, author.shown, Attempt(0.5), label="Studying the author")
        shown = [
            (plain, each.as_shown)
            for each in author.shown
            if (plain := neutral.get(each)) and len(plain.split()) <= 2.5 * len(each.text.split()) + 4
        ]
        request = [] if any(asks(own) for _, own in shown) else [REQUESTS[register]]
        texts = [post.text for post in self.originals]
        return Brief(
            imitation_instruction(author.voice.description),
            (*shown, TERSE, *request) if register == "terse" else (*request, *shown),
            word_biases(self.guide, texts, scale=1.0, lowest=-1.5, highest=0.7) | author.voice.biases,
            asking=ASKING_TERSELY if register == "terse" else ASKING,
            is_light=True,
            styles=_STYLES[register],
        )

    def objections(self, original: str, rewrite: str) -> list[Flag]:
        own, new = (set(runs(words(text), LIFTED_WORDS)) for text in (original, rewrite))
        return [LIFTED] if (new - own) & self._author.phrases else []


def _runs_of_prose(post: str) -> list[tuple[int, int]]:
    """Sentences that follow each other on a line go together, so that they can be joined."""
    found: list[tuple[int, int]] = []
    for start, end, kind in typed_sentences(post):
        if kind == PROSE:
            follows = found and post[found[-1][1] : start] == " "
            found.append((found.pop()[0] if follows else start, end))
    return found
