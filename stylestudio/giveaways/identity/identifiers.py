"""Content that identifies someone whatever the style, and consistent placeholders for it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import regex

from stylestudio.text.editing import Change, apply
from stylestudio.text.spans import Span, merged

KINDS = (
    "person",
    "organisation",
    "place",
    "name",
    "address",
    "email",
    "phone",
    "handle",
    "link",
    "number",
    "date",
)
MASKED_BY_DEFAULT = ("person", "address", "email", "phone", "handle", "number")
ONLY_BY_NAME = "date"  # "all" leaves dates, since an account of events needs them.

# Letters and digits part company, and so do the halves of "PriyaRaman", so that a file's name is searched too.
_TOKEN = regex.compile(r"\p{Lu}?[\p{Ll}\p{M}]+(?=\p{Lu}\p{M}*\p{Ll})|\p{L}[\p{L}\p{M}]*|\d+|\S")
_ASKS = re.compile(
    r"(?:Will|May) (?:I|you|we|they|he|she|it|there|the|this|anyone|someone)\b[^.!?\n]{0,300}\?"
)
_SAME_MARKS = str.maketrans("’‘–‑—", "''---")


@dataclass(frozen=True)
class Identifier:
    placeholder: str  # Such as "[PERSON 1]".
    kind: str
    forms: tuple[str, ...]  # The ways that the text writes it, fullest first.
    case_matters: tuple[
        str, ...
    ] = ()  # Forms that are also ordinary words, as "Bill" is, and need their capital.
    variants: tuple[str, ...] = ()  # Other ways that it could be written, as in a hand edit or a user name.


def own_term(term: str, known: Sequence[Identifier]) -> Identifier:
    """For something that the user knows to be identifying."""
    return Identifier(next_placeholder("name", known), "name", (" ".join(term.split()),))


def next_placeholder(kind: str, known: Sequence[Identifier]) -> str:
    return f"[{kind.upper()} {1 + sum(each.kind == kind for each in known)}]"


def tokens_of(text: str) -> tuple[str, ...]:
    return tuple(map(_folded, _TOKEN.findall(text.translate(_SAME_MARKS))))


def _folded(token: str) -> str:
    return unicodedata.normalize("NFC", token).casefold()


class Mentions:
    """Finds some identifiers in any text, in a time that does not depend on how many there are."""

    def __init__(self, identifiers: Iterable[Identifier]) -> None:
        self._tree: dict = {}
        listed = list(identifiers)
        for side in ("variants", "forms"):  # What the text says outranks what it might have said.
            for each in listed:
                for form in getattr(each, side):
                    node = self._tree
                    for token in tokens_of(form):
                        node = node.setdefault(token, {})
                    node[None] = each, form in each.case_matters

    def find(self, text: str) -> Iterator[tuple[int, int, Identifier]]:
        """In order, the longest at each place."""
        found = list(_TOKEN.finditer(text.translate(_SAME_MARKS)))
        keys, start = [_folded(match[0]) for match in found], 0
        while start < len(found):
            node, end, longest = self._tree, start, None
            while end < len(found) and (node := node.get(keys[end], {})):
                end += 1
                if None in node and not (node[None][1] and found[start][0].islower()):
                    longest = end, node[None][0]
            if longest and longest[0] == start + 1 and _ASKS.match(text, found[start].start()):
                longest = None
            if longest:
                yield found[start].start(), found[longest[0] - 1].end(), longest[1]
            start = longest[0] if longest else start + 1

    def spans(self, text: str) -> list[Span]:
        """Each has its placeholder for a kind."""
        return [Span(start, end, each.placeholder) for start, end, each in self.find(text)]

    def masked(self, text: str, placed: Iterable[Span] = ()) -> str:
        """`placed` are mentions whose place is already known. Neighbouring parts of one name get one placeholder."""
        changes: list[Change] = []
        for start, end, placeholder in merged([*placed, *self.spans(text)]):
            same = changes and changes[-1].replacement == placeholder
            if same and text[changes[-1].end : start] in ("", " ", "-", "_", "."):
                start = changes.pop().start
            changes.append(Change(start, end, placeholder))
        return apply(text, changes)


def mentions(text: str, identifiers: Iterable[Identifier]) -> Iterator[tuple[int, int, Identifier]]:
    return Mentions(identifiers).find(text)


def mask(text: str, identifiers: Iterable[Identifier]) -> str:
    return Mentions(identifiers).masked(text)


def still_shown(text: str, identifiers: Iterable[Identifier]) -> list[Identifier]:
    """Those that a text, as it will be exported, still mentions."""
    unmasked = re.sub(r"\[[A-Z]+ \d+\]", " ", text)
    return list({each.placeholder: each for *_, each in mentions(unmasked, identifiers)}.values())
