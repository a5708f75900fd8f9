"""Placeholders. They are placed by position on the original, and follow their words into any rewrite."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence

from stylestudio.core.errors import UserError, unknown_name
from stylestudio.giveaways.identity.identifiers import (
    KINDS,
    MASKED_BY_DEFAULT,
    ONLY_BY_NAME,
    Identifier,
    Mentions,
    own_term,
    still_shown,
    tokens_of,
)
from stylestudio.text.editing import Change
from stylestudio.text.spans import Span, within
from stylestudio.text.verbatim import carried

MASK_CHOICES = (*KINDS, "all", "none")


def kinds_to_mask(asked: Collection[str] | None) -> set[str]:
    """A kind is masked beside the default ones, so that asking for more never gives less. "none" drops those."""
    if asked is None:
        return set(MASKED_BY_DEFAULT)
    named = as_terms(asked, "mask")
    for kind in named:
        if kind not in MASK_CHOICES:
            raise unknown_name("kind of identifier", kind, MASK_CHOICES)
    kinds = {kind for kind in KINDS if kind in named or ("all" in named and kind != ONLY_BY_NAME)}
    return kinds if not named or "none" in named else kinds | set(MASKED_BY_DEFAULT)


def as_terms(given: Collection[str], name: str) -> list[str]:
    terms = [given] if isinstance(given, str) else given
    if not isinstance(terms, Collection) or not all(isinstance(term, str) for term in terms):
        raise UserError(f"{name} must be a list of texts.")
    return list(terms)


def chosen_to_show(identifiers: Sequence[Identifier], show: Sequence[str], keep: Sequence[str]) -> set[str]:
    """Their placeholders. A kept term counts only as the text writes it, so keeping "bill" does not unmask Bill."""
    shown = {each.placeholder for each in identifiers if set(each.forms) & set(keep)}
    for name in show:
        called = [each for each in identifiers if _is_called(each, name)]
        if len(called) != 1:
            found = (
                "; ".join(f"{each.placeholder} is {each.forms[0]}" for each in called or identifiers)
                or "none"
            )
            raise UserError(
                f"“{name}” must name exactly one of the identifiers that were found, to show it: {found}."
            )
        shown.add(called[0].placeholder)
    return shown


def _is_called(identifier: Identifier, name: str) -> bool:
    """By its placeholder, or by any form of it."""
    forms = (
        identifier.placeholder,
        identifier.placeholder.strip("[]"),
        *identifier.forms,
        *identifier.variants,
    )
    return tokens_of(name) in map(tokens_of, forms)


def hidden_again(
    document: str, found: Sequence[Identifier], hidden: Sequence[Identifier]
) -> tuple[list[Identifier], set[str]]:
    """The identifiers, with any terms of `hidden` that they lack, and the placeholders that stand for `hidden`."""
    identifiers, placeholders = list(found), set[str]()
    for old in still_shown(document, hidden):
        same = still_shown(" ; ".join(old.forms), identifiers)
        placeholders |= {each.placeholder for each in same}
        for form in old.forms:
            if still_shown(Mentions(same).masked(document), [term := own_term(form, identifiers)]):
                identifiers.append(term)
                placeholders.add(term.placeholder)
    return identifiers, placeholders


class Masks:
    def __init__(self, document: str, hidden: Iterable[Identifier]) -> None:
        self._document, self._hidden = document, Mentions(hidden)
        # Line by line, since a rewrite joins the lines of its sentence.
        self._places = [
            Span(start + line.start(), start + line.end(), placeholder)
            for start, end, placeholder in self._hidden.spans(document)
            for line in re.finditer(r"\S(?:.*\S)?", document[start:end])
        ]
        self._ends = [place.end for place in self._places]

    def on(self, parts: Sequence[Change]) -> str:
        """The parts' texts, joined and masked. Each stands for its stretch of the document."""
        placed, length = [], 0
        for start, end, text in parts:
            near = self._places[bisect_left(self._ends, start) : bisect_left(self._ends, end) + 1]
            own = carried(within(near, start, end), self._document[start:end], text)[0]
            placed += [Span(length + span.start, length + span.end, span.kind) for span in own]
            length += len(text)
        return self._hidden.masked("".join(part.replacement for part in parts), placed)

    def in_notes(self, notes: Iterable[str]) -> list[str]:
        """For messages that quote the document."""
        return [self._hidden.masked(note) for note in notes]
