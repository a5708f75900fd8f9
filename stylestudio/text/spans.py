"""Marked stretches of a text."""

from collections.abc import Iterable
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int
    kind: str

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


def without_overlaps(spans: Iterable[Span]) -> list[Span]:
    """Sorted. Of two that overlap, the one that starts first wins, and then the longer."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return kept


def merged(spans: Iterable[Span]) -> list[Span]:
    """Sorted, with those that overlap made one. It has the kind of the longer."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if kept and span.start < kept[-1].end:
            longer = max(kept[-1], span, key=lambda each: each.end - each.start)
            kept[-1] = Span(kept[-1].start, max(kept[-1].end, span.end), longer.kind)
        elif span.end > span.start:
            kept.append(span)
    return kept


def within(spans: Iterable[Span], start: int, end: int) -> list[Span]:
    """The parts of the spans that fall in this stretch, counted from its start."""
    return [
        Span(max(span.start, start) - start, min(span.end, end) - start, span.kind)
        for span in spans
        if span.overlaps(start, end)
    ]


def pieces(text: str, marked: Iterable[Span]) -> list[tuple[str, str]]:
    """The whole text, each piece with the kind of its span, or with none."""
    found, position = [], 0
    for span in without_overlaps(marked):
        found += [(text[position : span.start], ""), (span.of(text), span.kind)]
        position = span.end
    return [*found, (text[position:], "")]
