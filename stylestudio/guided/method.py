"""What the two jobs' `guided` share: its options, its models, and the previews that are shown while they work."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from stylestudio.backends.generation.prompts import LanguageModel, model_name
from stylestudio.checks.gate import Verdict
from stylestudio.core.methods import Method
from stylestudio.core.options import Options, option
from stylestudio.core.progress import Countdown, Early, is_watched, listening, show_early
from stylestudio.core.rewrites import Rewrite
from stylestudio.guided import pipeline
from stylestudio.guided.edits import Edit
from stylestudio.guided.passages import Passage
from stylestudio.guided.proposers.model import Writer
from stylestudio.guided.task import Task

if TYPE_CHECKING:
    from stylestudio.checks.meaning import MeaningCheck
    from stylestudio.guided.proposers.rewordings import Rewordings

_COPY_PENALTY = 3.3  # On a logit, at full strength.
_FEW_PASSAGES = 3  # A step costs much the same for four rows as for one, so these get every try at once.
_CHECKED_TOGETHER = 8  # Edits. A call to the check costs as much as several.
_FIRST_SHOWN = 6


@dataclass(frozen=True, kw_only=True)
class GuidedOptions(Options):
    strength: float = option(
        0.6, "Strength", "Higher changes more, and strays further from your words", within=(0, 1), tag="s{:g}"
    )
    quick: bool = option(False, "Quick: rules only, with no rewording by a model", tag="quick")
    small: bool = option(False, "Small model: faster, and its rewrites are less good", tag="small")

    @property
    def runs_models(self) -> bool:
        return bool(self.strength) and not self.quick


class GuidedMethod(Method):
    """The models are fetched when they are first needed, so that the draft does not wait for a download."""

    options: GuidedOptions
    checks_meaning = True

    @cached_property
    def _writer(self) -> Writer:
        options = self.options
        return Writer(
            options.models,
            copy_penalty=_COPY_PENALTY * options.strength,
            seed=options.seed,
            small=options.small,
        )

    @cached_property
    def _check(self) -> "MeaningCheck":
        from stylestudio.checks.meaning import MeaningCheck

        return MeaningCheck()

    @property
    def models(self) -> Mapping[str, str]:  # type: ignore[override]  # Naming them fetches them.
        if not self.options.runs_models:
            return {}
        return {self._writer.role: self._writer.model.signature, **self._check.models}

    @property
    def notices(self) -> Sequence[str]:  # type: ignore[override]
        return self._writer.notices if self.options.runs_models else []

    @property
    def language_model(self) -> LanguageModel | None:
        """An adapter can only rewrite."""
        return self._writer.model if self.options.runs_models and self._writer.role == "rewriter" else None

    def run(self, task: Task) -> list[Rewrite]:
        if not self.options.runs_models:
            return pipeline.rewrite(task, self.options.strength)
        everything = range(len(task.originals))
        for indexes in dict.fromkeys([everything[:_FIRST_SHOWN], everything]):
            show_early(partial(self._preview, task, indexes, {}))
        if not (passages := task.passages()):
            return pipeline.rewrite(task, self.options.strength)
        found = self._ask_model(task, passages)
        results = pipeline.rewrite(task, self.options.strength, found.edits, self._check)
        offers = {index: own for index, own in enumerate(_doubtful_by_text(found, len(results))) if own}
        typed = pipeline.as_typed(
            task, {index: [edit for edit, _ in own] for index, own in offers.items()}, self.options.strength
        )
        for index, own in offers.items():
            objections = tuple(dict.fromkeys(flag for _, verdict in own for flag in verdict.doubts))
            results[index] = replace(results[index], refused=typed[index], objections=objections)
        return results

    def _ask_model(self, task: Task, passages: Sequence[Passage]) -> "Rewordings":
        from stylestudio.guided.proposers.rewordings import Rewordings

        writer, found = self._writer, Rewordings(task, self._check, self.options.strength)

        def arrived(passage: Passage, answer: str) -> None:
            found.add(passage, answer)
            if is_watched() and found.waiting >= _CHECKED_TOGETHER:
                with listening(lambda _: None):  # The progress on show is the writing's.
                    show_checked()

        def show_checked() -> None:
            if indexes := found.check_waiting():
                show_early(partial(self._preview, task, indexes, found.edits))

        attempts = task.attempts if len(passages) <= _FEW_PASSAGES or writer.is_fast else task.attempts[:1]
        wanted = [
            (passage, each._replace(temperature=each.temperature or self.options.temperature))
            for passage in passages
            for each in attempts
        ]
        words = sum(len(passage.text.split()) for passage, _ in wanted)
        countdown = Countdown(task.briefing_words + words)
        with countdown.part(task.briefing_words):
            brief = task.brief(writer)
        with countdown.part(words):
            writer.write(
                brief, wanted, label=f"Rewriting with {model_name(writer.model.signature)}", arrived=arrived
            )
            show_checked()
        found.try_guesses(passages)
        return found

    def _preview(
        self, task: Task, indexes: Sequence[int], by_model: Mapping[int, Sequence[Edit]]
    ) -> dict[int, Early]:
        """It goes through the same pipeline as the result."""
        edits = {place: by_model.get(index, ()) for place, index in enumerate(indexes)}
        check, model = (self._check, self._writer.model.signature) if by_model else (None, "")
        rewrites = (
            pipeline.rewrite(task.part(indexes), self.options.strength, edits, check) if indexes else []
        )
        return {
            index: Early(each.input, each.output, model)
            for index, each in zip(indexes, rewrites, strict=True)
        }


def _doubtful_by_text(found: "Rewordings", count: int) -> list[list[tuple[Edit, Verdict]]]:
    """Where the model had nothing sound for a passage, its doubtful wording is put on offer."""
    by_text: list[list[tuple[Edit, Verdict]]] = [[] for _ in range(count)]
    for passage in sorted(found.doubtful.keys() - found.served, key=lambda each: each.start):
        by_text[passage.index].append(found.doubtful[passage])
    return by_text
