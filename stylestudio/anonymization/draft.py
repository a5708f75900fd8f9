"""A person's review of an anonymized document: what they accepted, edited, reverted and hid."""

import secrets
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from stylestudio.anonymization.masking import Masks
from stylestudio.anonymization.preparation import Sentence
from stylestudio.anonymization.result import IN_OWN_WORDS, Anonymization, SentenceRewrite
from stylestudio.anonymization.review import facts_changed
from stylestudio.core.errors import UserError
from stylestudio.core.rewrites import Flag
from stylestudio.giveaways.habits.marks import Habit
from stylestudio.giveaways.identity.disclosures import Disclosure
from stylestudio.giveaways.identity.identifiers import (
    MASKED_BY_DEFAULT,
    Identifier,
    own_term,
    still_shown,
    tokens_of,
)
from stylestudio.text.document import unwrapped
from stylestudio.text.editing import Change
from stylestudio.text.fact_spans import quotation_spans
from stylestudio.text.hidden import remove_hidden, storable, unix_lines
from stylestudio.text.similarity import words

OWN_STATES = (*IN_OWN_WORDS, "reverted")


@dataclass(frozen=True)
class Choice:
    text: str
    state: str  # The rewrite's status until the user acts; then "accepted", "edited" or "reverted".
    flags: tuple[Flag, ...]

    @property
    def is_changed(self) -> bool:
        return self.state not in OWN_STATES


class Draft:
    def __init__(self, result: Anonymization) -> None:
        self.result, self.id = result, secrets.token_hex(4)
        self.choices = [Choice(each.output, each.status, each.flags) for each in result.sentences]
        self.earlier: dict[int, list[Choice]] = defaultdict(list)  # By sentence, for going back.
        self.masked = set(result.masked)
        self.scanned = self.texts  # What the result's identifiers and habits were found in.

    @property
    def texts(self) -> list[str]:
        return [choice.text for choice in self.choices]

    @property
    def text(self) -> str:
        return self.result.assemble(self.texts, self.masked)

    @property
    def hidden(self) -> list[Identifier]:
        return [each for each in self.result.identifiers if each.placeholder in self.masked]

    @property
    def left(self) -> list[Identifier]:
        return still_shown(self.text, self.result.identifiers)

    @property
    def disclosures(self) -> list[Disclosure]:
        """Those that the user has not dealt with."""
        return [each for each in self.result.disclosures if self.choices[each.sentence].state != "edited"]

    @property
    def habits(self) -> list[Habit]:
        return [
            each
            for each in self.result.habits
            if self.scanned[each.sentence] == self.choices[each.sentence].text
        ]

    @property
    def holds_work(self) -> bool:
        return any(self.earlier.values())

    def count(self, *states: str) -> int:
        return sum(choice.state in states for choice in self.choices)

    @property
    def masks(self) -> Masks:
        return self.result.masks(self.masked)

    def as_exported(self, index: int, text: str, masks: Masks) -> str:
        """A wording of that sentence. `masks` are the draft's, made once for many calls."""
        sentence = self.result.sentences[index]
        return masks.on([Change(sentence.start, sentence.end, unwrapped(text))])

    def by_need(self) -> list[int]:
        """The sentences that most need a second look come first: the least sure rewrites, then wordings on offer."""
        sentences = self.result.sentences

        def need(index: int) -> tuple[float, bool]:
            is_unseen = self.choices[index].state in ("rewritten", "flagged")
            return (sentences[index].doubt if is_unseen else 0.0), bool(sentences[index].refused)

        return sorted(range(len(sentences)), key=need, reverse=True)

    def accept(self, index: int) -> None:
        """The wording on the card stays, and counts as read."""
        if self.choices[index].is_changed:
            self._choose(index, replace(self.choices[index], state="accepted"))

    def use_refused(self, index: int) -> None:
        """The objections to it stay in view."""
        sentence = self.result.sentences[index]
        if sentence.refused:
            self._choose(index, Choice(sentence.refused, "accepted", sentence.objections))

    def revert(self, index: int) -> None:
        self._choose(index, Choice(self.result.sentences[index].input, "reverted", ()))

    def undo(self, index: int) -> None:
        if self.earlier[index]:
            self.choices[index] = self.earlier[index].pop()

    def edit(self, index: int, typed: str) -> None:
        original = unwrapped(self.result.sentences[index].input)
        if (text := remove_hidden(storable(unix_lines(typed)))[0].strip()) == original:
            return self.revert(index)
        flags = (
            facts_changed(Sentence(original, quotations=tuple(quotation_spans(original))), text)
            if text
            else []
        )
        self._choose(index, Choice(text, "edited", tuple(flags)))

    def fix(self, habit: Habit) -> None:
        """It is no answer to a disclosure or a flag, so those stay."""
        choice = self.choices[habit.sentence]
        if habit.fixed is not None:
            is_reworded = words(habit.fixed) != words(self.result.sentences[habit.sentence].input)
            state = choice.state if choice.is_changed else "rewritten" if is_reworded else "tidied"
            self._choose(habit.sentence, replace(choice, text=habit.fixed, state=state))

    def offer(self, index: int, retried: SentenceRewrite) -> bool:
        """Whether the new try took the sentence's place. One that is no use leaves a rewrite or an edit standing."""
        current = self.choices[index]
        if retried.output == current.text and retried.refused is None:
            return False
        if retried.status in IN_OWN_WORDS and current.is_changed:
            return False
        sentences = list(self.result.sentences)
        sentences[index] = retried
        self.result = replace(self.result, sentences=tuple(sentences))
        self._choose(index, Choice(retried.output, retried.status, retried.flags))
        return True

    def take_scan(
        self, texts: Sequence[str], identifiers: Sequence[Identifier], habits: Sequence[Habit], known: int
    ) -> None:
        """A new identifier is hidden as others of its kind are, or by default. The scan was given `known` of them."""
        if list(texts) == self.texts and known == len(self.result.identifiers):
            kinds = {*MASKED_BY_DEFAULT, *(each.kind for each in self.hidden)}
            self.masked |= {each.placeholder for each in identifiers[known:] if each.kind in kinds}
            self.result = replace(self.result, identifiers=tuple(identifiers), habits=tuple(habits))
            self.scanned = list(texts)

    def hide(self, term: str) -> None:
        added = own_term(term, self.result.identifiers)
        if not term.strip() or not still_shown(self.result.assemble(self.texts, ()), [added]):
            raise UserError("Type a whole word or phrase that is in the text.")
        known = (each for each in self.result.identifiers if tokens_of(term) in map(tokens_of, each.forms))
        if (found := next(known, added)) is added:
            self.result = replace(self.result, identifiers=(*self.result.identifiers, added))
        self.masked.add(found.placeholder)

    def _choose(self, index: int, choice: Choice) -> None:
        if choice != self.choices[index]:
            self.earlier[index].append(self.choices[index])
            self.choices[index] = choice
