"""Sentences as the methods are given them, and as the paper's models read them."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from stylestudio.backends.runtime.memo import remember_texts
from stylestudio.core.progress import stage
from stylestudio.text.document import PROSE, typed_sentences, unwrapped
from stylestudio.text.english.entities import ENTITY_KINDS, find_entities
from stylestudio.text.english.function_words import plain
from stylestudio.text.english.language import foreign_spans
from stylestudio.text.fact_spans import fact_spans, quotation_spans
from stylestudio.text.spans import Span, merged, within, without_overlaps
from stylestudio.text.verbatim import Marked, protect

PLACEHOLDERS = (*(f"[{kind}]" for kind in ENTITY_KINDS), "[LINK]")

_MIN_CHARACTERS = 10
_VERSION = "2"  # Of the cached preparation.
_WORD = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d]+(?:['’][^\W\d]+)*|\S")
_PLAIN_MARKS = str.maketrans("“”‘", '""\'')


class Word(NamedTuple):
    text: str  # In lower case, or a placeholder.
    start: int
    end: int


@dataclass(frozen=True)
class Sentence:
    text: str
    entities: tuple[Span, ...] = ()
    quotations: tuple[Span, ...] = ()  # Found in the whole document: a sentence may lie inside one.
    protected: tuple[Span, ...] = ()  # Its identifiers and the user's own terms.
    kind: str = PROSE  # As `typed_sentences` or `foreign_spans` has it.

    @cached_property
    def marked(self) -> Marked:
        return protect(self.text, [*self.quotations, *self.protected])

    @cached_property
    def facts(self) -> list[Span]:
        return [*fact_spans(self.text), *self.entities, *self.quotations, *self.protected]

    @property
    def names(self) -> list[str]:
        return [span.of(self.text) for span in self.entities]

    @property
    def quoted(self) -> list[str]:
        return [span.of(self.text) for span in self.quotations]

    @cached_property
    def words(self) -> list[Word]:
        links = (Span(span.start, span.end, "LINK") for span in self.facts if span.kind == "link")
        words, position = [], 0
        for span in [*without_overlaps([*links, *self.entities]), Span(len(self.text), len(self.text), "")]:
            words += [
                Word(plain(match[0]).translate(_PLAIN_MARKS), *match.span())
                for match in _WORD.finditer(self.text, position, span.start)
            ]
            words += [Word(f"[{span.kind}]", span.start, span.end)] if span.kind else []
            position = span.end
        return words

    @property
    def prepared(self) -> str:
        """The paper's form: "all the elements are there , said [PERSON]"."""
        return " ".join(word.text for word in self.words)

    def is_editable(self, start: int, end: int) -> bool:
        return not any(span.overlaps(start, end) for span in self.facts)


def split_document(
    document: str, protected: Sequence[Span] = ()
) -> tuple[list[tuple[int, int]], list[Sentence]]:
    """Where each sentence is, and the sentence itself on one line. `protected` are places in the document."""
    spans, languages = typed_sentences(document), {span.start: span.kind for span in foreign_spans(document)}
    texts = [unwrapped(span.of(document)) for span in spans]
    quotations, others = (
        _shared_out(own, spans, document) for own in (quotation_spans(document), merged(protected))
    )
    sentences = [
        Sentence(text, tuple(entities), quoted, own, languages.get(span.start, span.kind))
        for span, text, entities, quoted, own in zip(
            spans, texts, find_entities(texts), quotations, others, strict=True
        )
    ]
    return [(start, end) for start, end, _ in spans], sentences


def _shared_out(
    spans: Sequence[Span], sentences: Sequence[Span], document: str
) -> Iterator[tuple[Span, ...]]:
    """For each sentence, its parts of the sorted `spans`, by their place once it is on one line."""
    ends = [span.end for span in spans]
    for start, end, _ in sentences:
        near, own = spans[bisect_left(ends, start) : bisect_left(ends, end) + 1], document[start:end]
        yield tuple(
            Span(_unwrapped_place(own, span.start), _unwrapped_place(own, span.end), span.kind)
            for span in within(near, start, end)
        )


def _unwrapped_place(sentence: str, place: int) -> int:
    return len(unwrapped(sentence[:place]))


def usable_sentences(document: str) -> list[Sentence]:
    """The paper leaves the shortest out of its data."""
    return [each for each in split_document(document)[1] if len(each.text) >= _MIN_CHARACTERS]


def prepared_sentences(documents: Sequence[str]) -> list[list[str]]:
    done = 0

    def prepare(texts: list[str]) -> list[str | None]:
        nonlocal done
        with stage("Preparing sentences", done, len(documents)):
            done += len(texts)
            return [json.dumps([each.prepared for each in usable_sentences(text)]) for text in texts]

    return [
        json.loads(own or "[]")
        for own in remember_texts(f"prepared|{_VERSION}", documents, prepare, step=200)
    ]


def analyse(texts: Sequence[str]) -> list[Sentence]:
    """For sentences that come without their document."""
    return [
        Sentence(text, tuple(entities), tuple(quotation_spans(text)))
        for text, entities in zip(texts, find_entities(texts), strict=True)
    ]
