"""The imitation job: towards the author of some examples."""

import re
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import chain, zip_longest

from stylestudio.checks.api import by_rules
from stylestudio.core.rewrites import Flag
from stylestudio.guided.edits import Proposer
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
from stylestudio.guided.proposers.rules import flourishes, letter_case, marks, structure
from stylestudio.guided.proposers.rules.markers import Markers
from stylestudio.guided.proposers.rules.relinking import relinkings
from stylestudio.guided.proposers.rules.variants import Variants
from stylestudio.guided.proposers.word_biases import word_biases
from stylestudio.guided.tone import keeps_tone
from stylestudio.guided.voice import voice_of
from stylestudio.text.conventions.chat_words import FACE
from stylestudio.text.fact_spans import quotation_spans
from stylestudio.text.sentences import asks
from stylestudio.text.similarity import runs, words

LIFTED_WORDS = 5
LIFTED = Flag("copied", "It lifts a phrase from the examples")
CHEERFUL = Flag("tone", "Its tone does not suit the news")
MISQUOTED = Flag("quotation-lost", "A quotation was changed")

_SHOWN_WORDS = (
    150  # Of the examples. Each costs the time of four: it is read, paraphrased, and both are read again.
)
_SHOWN_LENGTHS = range(5, 31)
_TAG_QUESTION = re.compile(
    r"(?i), (?:right|huh|yeah|eh|you know|(?:is|are|was|were|do|does|did|wo)(?:n['’]?t)? (?:it|you|he|she|they|we))\?+"
)
_STYLES = {"formal": ("formal", "formal"), "terse": ("plain", "spoken"), "everyday": ("spoken", "casual")}
_FLOURISHES = {"asides": flourishes.asides, "dashes": flourishes.dashes, "stress": flourishes.stresses}


class Author:
    def __init__(self, examples: Sequence[str]) -> None:
        self.examples, self.voice = examples, voice_of(examples)
        self.phrases = {run for example in examples for run in runs(words(example), LIFTED_WORDS)}
        self.faces = any(re.search(FACE, example) for example in examples)
        shouts = sum(map(str.isupper, examples)) >= len(examples) / 4
        swaps = [*marks.TIDY, *marks.LOOSE, *(() if self.voice.register == "formal" else marks.SPLICES)]
        self.passes: Sequence[Sequence[Proposer]] = [
            [flourishes.fragments] * (self.voice.register == "terse"),
            [structure.restructurings, structure.joins],
            # Before words are chosen too, so that "dont" competes with "do not" for an author who writes it.
            [letter_case.tidy_case],
            [marks.dropped_apostrophes],
            [Variants("\n".join(examples)), relinkings, marks.contractions],
            [marks.commas, marks.dropped_commas, partial(marks.swaps, listed=swaps)],
            *([rule] for name, rule in _FLOURISHES.items() if name in self.voice.mannerisms),
            [Markers(examples)],
            [marks.end_marks, marks.apostrophes, marks.dropped_apostrophes],
            [flourishes.Faces(examples)] * ("faces" in self.voice.mannerisms),
            [marks.layouts],
            [letter_case.tidy_case, partial(letter_case.loose_case, shouts=shouts)],
        ]

    @cached_property
    def shown(self) -> list[Passage]:
        """The passages that the model learns from: every post's first before any post's second."""
        by_post = zip_longest(*(passages_of_post(*each) for each in enumerate(self.examples)))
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
    conventions: Sequence[Sequence[Proposer]] = ()

    def __init__(self, author: Author, texts: Sequence[str], scatter_seed: int | None) -> None:
        self._author, self.texts, self.passes = author, texts, author.passes
        self._scatter_seed = scatter_seed
        self.guide: Guide = Towards(author.examples, texts, scatter_seed)
        self.briefing_words = 2 * _SHOWN_WORDS
        # A plain paraphrase is a step towards a formal author, and away from most others.
        self.last_resort: Brief | None = NEUTRAL if author.voice.register == "formal" else None

    def part(self, indexes: Sequence[int]) -> "Imitating":
        return Imitating(self._author, [self.texts[index] for index in indexes], self._scatter_seed)

    def passages(self) -> list[Passage]:
        return [passage for each in enumerate(self.texts) for passage in passages_of_post(*each)]

    def brief(self, writer: Writer) -> Brief:
        """Each example follows a neutral paraphrase of itself, as if the model had made the one from the other."""
        author = self._author
        neutral = writer.paraphrases(NEUTRAL, author.shown, Attempt(0.5), label="Studying the author")
        shown = tuple(
            (plain, each.as_shown)
            for each in author.shown
            if (plain := neutral.get(each)) and len(plain.split()) <= 2.5 * len(each.text.split()) + 4
        )
        request = (REQUESTS[author.voice.register],) * (not any(asks(own) for _, own in shown))
        is_terse = author.voice.register == "terse"
        biases = word_biases(self.guide, self.texts, scale=1.0, lowest=-1.5, highest=0.7)
        return Brief(
            imitation_instruction(author.voice.description),
            (*shown, TERSE, *request) if is_terse else (*request, *shown),
            biases | author.voice.biases,
            "lists" in author.voice.mannerisms,
            asking=ASKING_TERSELY if is_terse else ASKING,
            styles=_STYLES[author.voice.register],
        )

    def tidied(self, passage: Passage, answer: str) -> str:
        if not self._author.faces:
            answer = re.sub(rf" ?(?:{FACE})", "", answer)
        if not asks(passage.text) and "?" not in passage.text:  # It would make a claim less sure.
            answer = _TAG_QUESTION.sub(".", answer)
        answer = "\n".join(" ".join(line.split()) for line in answer.split("\n")).strip()
        line_goes_on = self.texts[passage.index][passage.end :].partition("\n")[0].strip()
        if line_goes_on and answer[-1:].isalnum():
            answer += "?" if asks(passage.text) else passage.text[-1] if passage.text[-1] in ",;:" else "."
        return answer

    def objections(self, index: int, original: str, rewrite: str) -> list[Flag]:
        own, new = (set(runs(words(text), LIFTED_WORDS)) for text in (self.texts[index], rewrite))
        return [
            *by_rules(original, rewrite),
            *[LIFTED] * bool((new - own) & self._author.phrases),
            *[CHEERFUL] * (not keeps_tone(self.texts[index], original, rewrite)),
            *[MISQUOTED] * (_quoted(original) != _quoted(rewrite)),
        ]


def _quoted(text: str) -> list[str]:
    """Other people's words: a quoted line with its marks, and a quotation in any case."""
    quotations = (re.sub("[\"'“”‘’]", "", span.of(text).lower()) for span in quotation_spans(text))
    lines = [line.strip() for line in letter_case.QUOTED_LINE.findall(text)]
    return lines + sorted(re.sub(r"[.,]\Z", "", each) for each in quotations)
