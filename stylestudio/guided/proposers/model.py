"""Answers from a language model, which is steered as it writes."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from stylestudio.backends.generation.addresses import is_address
from stylestudio.backends.generation.prompts import Completion, LanguageModel, Prompt, Steering
from stylestudio.backends.runtime.catalogue import choose_profile
from stylestudio.backends.runtime.memo import remember_texts
from stylestudio.guided.passages import Passage
from stylestudio.guided.student.cues import can_spell, cue, is_student
from stylestudio.text.english.function_words import is_function_word
from stylestudio.text.english.parsing import parse
from stylestudio.text.fact_spans import fact_spans, quotation_spans
from stylestudio.text.facts import NEGATION

CANNOT_STEER = (
    "A model server cannot be steered away from your wording, so its rewrites may stay closer to it, "
    "and may differ from run to run."
)

_END_OF_LINE = r"(?<=\S)[^\S\n]*\n"
_WORD = re.compile(r"[\w'’]+")
_VAGUE_NOUNS = frozenset(("thing", "stuff", "lot", "bit", "kind", "sort", "way", "fact", "order", "people"))
_TOP_P = 0.9
_OWED_BONUS = 1.0
_FOREIGN_BIAS, _HABIT_BIAS = -3.0, -5.0
_RENAMES_FROM = 2.9  # A copy penalty this high applies to nouns too.
_FAR_FROM = 1.5  # And from this one, a student is told to move further.
_PROMPTS_A_STEP = 192


@dataclass(frozen=True)
class Brief:
    """What the model is told before every passage."""

    instruction: str
    shown: tuple[tuple[str, str], ...]
    biases: Mapping[str, float] = field(default_factory=dict)  # By word or mark.
    keeps_negations: bool = False  # Word for word.
    is_light: bool = False  # Whether a student is told to stay near the passage's words.
    word_penalty: float = 0.0  # On each of the passage's own words that carries content and is no fact.
    asking: str = "{}"  # What stands round each message.
    styles: tuple[str, str] = (
        "plain",
        "formal",
    )  # For a student: in its greedy attempts, and in its sampled ones.


class Attempt(NamedTuple):
    push: float  # How hard it is steered, as a share of what the strength asks.
    temperature: float = 0.0


Arrived = Callable[[Passage, str], None]


class Writer:
    def __init__(
        self, models: Mapping[str, str], *, copy_penalty: float, seed: int, small: bool = False
    ) -> None:
        from stylestudio.backends.generation.language import load_language_model
        from stylestudio.backends.runtime.adapter import load_adapted
        from stylestudio.backends.runtime.loading import device

        profile = choose_profile(models)
        name = profile.models.get("adapter") or (
            profile.small_rewriter if small else profile.models["rewriter"]
        )
        self._is_student = is_student(name)
        self.role = "adapter" if self._is_student or "adapter" in profile.models else "rewriter"
        self.model: LanguageModel = (
            load_language_model(name, profile.precision)
            if self.role == "rewriter"
            else load_adapted(name, profile.precision if self._is_student else "full")
        )
        self.notices = [*profile.notices, CANNOT_STEER] if is_address(name) else list(profile.notices)
        self.is_fast = device() == "cuda"
        self._copy_penalty, self._seed = copy_penalty, seed

    def write(
        self, brief: Brief, wanted: Sequence[tuple[Passage, Attempt]], *, label: str, arrived: Arrived
    ) -> None:
        """An answer that did not end is empty. Each is remembered, so the same request is answered once."""
        asked: dict[Prompt, list[Passage]] = {}
        for passage, attempt in wanted:
            if self._is_student and not can_spell(passage.for_model):
                arrived(passage, "")
            else:
                asked.setdefault(self._prompt(brief, passage, attempt), []).append(passage)

        def deliver(prompt: Prompt, answer: str | None) -> None:
            for passage in asked.pop(prompt, ()):
                arrived(passage, answer or "")

        def generate(prompts: list[Prompt]) -> list[str | None]:
            completions = self.model.generate(
                prompts,
                label=label,
                finished=lambda at, completion: deliver(prompts[at], _answer(completion)),
            )
            return list(map(_answer, completions))

        prompts = list(asked)
        answers = remember_texts(f"guided|{self.model.signature}", prompts, generate, step=_PROMPTS_A_STEP)
        for prompt, answer in zip(prompts, answers, strict=True):
            deliver(prompt, answer)

    def paraphrases(
        self, brief: Brief, passages: Sequence[Passage], attempt: Attempt, *, label: str
    ) -> dict[Passage, str]:
        """Unchecked. An adapter is shown no examples, so it is asked for none."""
        found: dict[Passage, str] = {}
        if self.role == "rewriter":
            self.write(brief, [(each, attempt) for each in passages], label=label, arrived=found.__setitem__)
        return found

    def _prompt(self, brief: Brief, passage: Passage, attempt: Attempt) -> Prompt:
        text = passage.for_model
        nouns = _nouns(text) if self._copy_penalty < _RENAMES_FROM else ()
        nouns = tuple(noun for noun in nouns if noun not in passage.habit_words)
        pairs = _free_pairs(text, nouns)
        own = {
            word: -brief.word_penalty
            for _, word in pairs
            if brief.word_penalty and not is_function_word(word)
        }
        biases = {word: round(attempt.push * bias, 1) for word, bias in {**brief.biases, **own}.items()}
        biases |= dict.fromkeys(passage.habit_words, _HABIT_BIAS)
        steering = Steering(
            pairs,
            round(attempt.push * self._copy_penalty, 2),
            tuple(sorted((biases | dict.fromkeys(passage.foreign_words, _FOREIGN_BIAS)).items())),
            (*nouns, *dict.fromkeys(NEGATION.findall(text) * brief.keeps_negations)),
            _OWED_BONUS,
        )
        # As an earlier turn. Put in the same message, it ends up in the answer.
        neighbour = [(passage.before, passage.before)] if passage.before else []
        shown = tuple((brief.asking.format(asked), answer) for asked, answer in (*brief.shown, *neighbour))
        framed = self.role == "rewriter"  # An adapter has been trained for the job.
        is_far = steering.copy_penalty >= _FAR_FROM
        distance = ("half" if is_far else "near") if brief.is_light else ("far" if is_far else "half")
        cued = cue(text, brief.styles[bool(attempt.temperature)], distance)
        return Prompt(
            brief.asking.format(text) if framed else cued if self._is_student else f"plain: {text}",
            max_tokens=int(1.6 * self.model.count_tokens(text)) + 12,
            stop=_END_OF_LINE,
            temperature=attempt.temperature,
            top_p=_TOP_P,
            seed=(self._seed + crc32(repr((text, attempt)).encode())) * bool(attempt.temperature),
            instruction=brief.instruction * framed,
            shown=self._fitting(shown) * framed,
            steering=steering,
        )

    def _fitting(self, shown: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
        """The last ones, where the model's context is short."""
        room = 2 * self.model.context_tokens  # In characters, for about half of it.
        while sum(len(asked) + len(answer) + 60 for asked, answer in shown) > room:
            shown = shown[1:]
        return shown


def _answer(completion: Completion) -> str | None:
    return None if completion.truncated else completion.text.strip()


def _nouns(text: str) -> tuple[str, ...]:
    """They say what a text is about. Pushed off them, a model makes a "penalty" a "fine", or leaves it out."""
    return tuple(
        dict.fromkeys(
            token.text
            for token in parse(text)
            if token.pos_ in ("NOUN", "PROPN") and token.is_alpha and token.lemma_ not in _VAGUE_NOUNS
        )
    )


def _free_pairs(text: str, nouns: Sequence[str]) -> tuple[tuple[str, str], ...]:
    """Neighbouring words whose second may change: no name, number, date or negation, and no part of a quotation."""
    fixed = [*fact_spans(text), *quotation_spans(text)]
    return tuple(
        (first[0], second[0])
        for first, second in pairwise(_WORD.finditer(text))
        if second[0].islower()
        and second[0] not in nouns
        and not any(span.overlaps(*second.span()) for span in fixed)
    )
