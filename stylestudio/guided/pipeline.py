"""Propose whole rewrites, check them, select among the survivors for the set together, and finish by rule."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from stylestudio.backends.generation.prompts import LanguageModel, model_name
from stylestudio.core.progress import Countdown, Early, is_watched, show_early
from stylestudio.core.rewrites import Flag, Rewrite
from stylestudio.guided.edits import Found
from stylestudio.guided.finishing import finish
from stylestudio.guided.passages import Passage
from stylestudio.guided.proposers.model import Attempt, Brief, Writer
from stylestudio.guided.selection import select
from stylestudio.guided.task import Task
from stylestudio.text.editing import Change, apply

if TYPE_CHECKING:
    from stylestudio.checks.meaning import MeaningCheck
    from stylestudio.guided.candidates import Candidates
    from stylestudio.guided.method import GuidedOptions

NOT_REWORDED = "not-reworded"

_COPY_PENALTY = 3.3  # On a logit, at full strength.
_FIRST_TRIES = (Attempt(1.0), Attempt(0.6, 0.7))
_WHILE_CHEAP = (Attempt(1.3, 0.6), Attempt(0.8, 0.9))  # A step costs much the same for four rows as for two.
_FEW_PASSAGES = 3
_AFTER_REFUSAL = (Attempt(0.3),)
_AFTER_COPY = (Attempt(1.8, 0.5),)
_PLAINLY = Attempt(0.7, context=False)
_TRIED_AGAIN = 0.7  # The usual share of passages.
_FIRST_SHOWN = 6
_QUOTED_CHARACTERS = 60


class Pipeline:
    """The models are fetched when they are first needed, so that the draft does not wait for a download."""

    def __init__(self, options: "GuidedOptions") -> None:
        self._options, self.strength, self._rules_only = options, options.strength, not options.runs_models

    @cached_property
    def _writer(self) -> Writer:
        return Writer(
            self._options.models,
            copy_penalty=_COPY_PENALTY * self.strength,
            seed=self._options.seed,
            small=self._options.small,
        )

    @cached_property
    def _check(self) -> "MeaningCheck":
        from stylestudio.checks.meaning import MeaningCheck

        return MeaningCheck()

    @property
    def models(self) -> dict[str, str]:
        return (
            {}
            if self._rules_only
            else {self._writer.role: self._writer.model.signature, **self._check.models}
        )

    @property
    def notices(self) -> list[str]:
        return [] if self._rules_only else self._writer.notices

    @property
    def language_model(self) -> LanguageModel | None:
        """An adapter can only rewrite."""
        return None if self._rules_only or self._writer.role != "rewriter" else self._writer.model

    def run(self, task: Task) -> list[Rewrite]:
        found = zip(task.texts, self._found(task), strict=True)
        return [Rewrite(text, each.text, each.flags, reasons=each.reasons) for text, each in found]

    def _found(self, task: Task) -> list[Found]:
        everything = range(len(task.texts))
        if self._rules_only:
            return finish(task, _with_rewrites(task, {}, everything), self.strength)
        for indexes in dict.fromkeys([everything[:_FIRST_SHOWN], everything]):
            show_early(partial(self._early, task, {}, indexes))
        passages = task.passages()
        candidates = self._checked_proposals(task, passages)
        chosen = select(
            task.texts, {each: candidates.best(each) for each in passages}, task.guide, self.strength
        )
        found = finish(task, _with_rewrites(task, chosen, everything), self.strength, self._check.fits)
        for passage in passages:
            if passage not in chosen:
                own = found[passage.index]
                flag = _not_reworded(passage, task.texts[passage.index], candidates)
                found[passage.index] = own._replace(flags=(*own.flags, flag))
        return found

    def _checked_proposals(self, task: Task, passages: Sequence[Passage]) -> "Candidates":
        from stylestudio.guided.candidates import Candidates

        def show(arrived: list[Passage]) -> None:
            indexes = {passage.index for passage in arrived}
            options = {each: candidates.best(each) for each in passages if each.index in indexes}
            chosen = select(task.texts, options, task.guide, self.strength)
            reworded = sorted({passage.index for passage in chosen})
            show_early(partial(self._early, task, chosen, reworded, writer.model.signature))

        def write(brief: Brief, wanted: list[tuple[Passage, Attempt]], label: str) -> None:
            hot = [
                (each, tried._replace(temperature=tried.temperature or self._options.temperature))
                for each, tried in wanted
            ]
            with countdown.part(sum(len(each.text.split()) for each, _ in wanted)):
                writer.write(
                    brief,
                    hot,
                    label=f"{label} with {model_name(writer.model.signature)}",
                    arrived=candidates.add,
                )
                candidates.check_waiting()

        writer, candidates = self._writer, Candidates(task, self._check, show if is_watched() else None)
        if not passages:
            return candidates
        attempts = _FIRST_TRIES + _WHILE_CHEAP * (len(passages) <= _FEW_PASSAGES)
        words = sum(len(each.text.split()) for each in passages)
        countdown = Countdown(task.briefing_words + words * (len(attempts) + _TRIED_AGAIN))
        with countdown.part(task.briefing_words):
            brief = task.brief(writer)
        write(brief, [(each, attempt) for each in passages for attempt in attempts], "Rewriting")
        again = [
            (each, attempt._replace(context=False))
            for each in passages
            if not candidates.is_reworded(each)
            for attempt in (_AFTER_REFUSAL if candidates.are_all_refused(each) else _AFTER_COPY)
        ]
        write(brief, again, "Trying again")
        if task.last_resort:
            left = [each for each in passages if not candidates.survivors[each]]
            write(task.last_resort, [(each, _PLAINLY) for each in left], "Paraphrasing")
        return candidates

    def _early(
        self, task: Task, chosen: Mapping[Passage, str], indexes: Sequence[int], model: str = ""
    ) -> dict[int, Early]:
        if not indexes:
            return {}
        found = finish(task.part(indexes), _with_rewrites(task, chosen, indexes), self.strength)
        return {at: Early(task.texts[at], each.text, model) for at, each in zip(indexes, found, strict=True)}


def _with_rewrites(task: Task, chosen: Mapping[Passage, str], indexes: Iterable[int]) -> list[Found]:
    changes: dict[int, list[Change]] = {index: [] for index in indexes}
    for passage in sorted(chosen, key=lambda each: each.start):
        changes[passage.index].append(Change(passage.start, passage.end, chosen[passage]))
    return [
        Found(
            apply(task.texts[index], own),
            tuple(
                f"The model wrote “{_shortened(change.replacement)}”, which passed the check"
                for change in own
            ),
        )
        for index, own in changes.items()
    ]


def _not_reworded(passage: Passage, text: str, candidates: "Candidates") -> Flag:
    if candidates.survivors[passage]:
        why = "None of its rewrites was an improvement"
    elif refusals := candidates.refusals[passage]:
        why = f"Its rewrites were refused. {refusals[0].message}"
    else:
        why = "It found no other wording"
    part = "this" if passage.text == text.strip() else f"“{_shortened(passage.text)}”"
    return Flag(NOT_REWORDED, f"The model did not reword {part}. {why}")


def _shortened(text: str) -> str:
    return " ".join(text.split())[:_QUOTED_CHARACTERS] + "…" * (len(text) > _QUOTED_CHARACTERS)
