"""What a rewrite copies letter for letter: marked by position on the original, and found again in the rewrite."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from stylestudio.text.conventions.chat_words import is_chat_word
from stylestudio.text.editing import MASK, Change, apply
from stylestudio.text.english.dictionary import is_ordinary
from stylestudio.text.english.function_words import WORD, is_function_word, plain
from stylestudio.text.english.parsing import parse
from stylestudio.text.fact_spans import AMOUNT, DAY_OR_MONTH, quotation_spans
from stylestudio.text.protected import protected_spans
from stylestudio.text.spans import Span, merged, within

_TOKEN = re.compile(r"(?:(?!--\w+\s|\.\.)[^\s—–…])+|--\w+")
_OUTER_MARKS = "\"'“”‘’()[]*,;:!?."
_CODE = re.compile(r"[_/\\=@#+<>≤≥±|~^]|\A--?[A-Za-z]|\w\.\w|[a-z][A-Z]")
_INITIALS = re.compile(r"(?<![\w.])(?:[A-Za-z]\.){2,}")
_NEXT_WORD = re.compile(r"[ \u00a0]([^\W\d_]+(?:/\w+)?|[%°$€£]\w?)(?![\w'’])")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,2}|_)(?=\w)[^*_\n]{1,200}(?<=\S)\1(?![\w*])")
_BEFORE_OPENING = re.compile(r"(?:[.!?:;…][\"'”’)*]*\s|\n)[\W\d]*\Z")
_INSIDE_NAME = re.compile(r"\.? (?:(?:of|the|for|in|on|de|van|von|der|la|&) ){0,2}|-")
OPENING = "opening"  # A first word that no dictionary has. It may be a name, or a slip.

_MAY_BE_SHOUTED = (OPENING, "name", "date", "number")  # Of the kinds of span.


@dataclass(frozen=True)
class Marked:
    """A text, with the parts that no rewrite may touch. They are sorted, and do not overlap."""

    text: str
    fixed: tuple[Span, ...] = ()

    @cached_property
    def visible(self) -> str:
        """With those parts blanked, so that positions still match."""
        return apply(self.text, (Change(start, end, MASK * (end - start)) for start, end, _ in self.fixed))

    def is_free(self, start: int, end: int) -> bool:
        """Whether that stretch may be replaced. An empty one may not lie inside a fixed part."""
        if start == end:
            return not start or self.visible[start - 1 : start + 1] != 2 * MASK
        return MASK not in self.visible[start:end]

    def part(self, start: int, end: int) -> "Marked":
        return Marked(self.text[start:end], tuple(within(self.fixed, start, end)))

    def carried_to(self, rewrite: str) -> "Marked":
        """The rewrite, with those of the parts marked that it has."""
        return Marked(rewrite, tuple(merged(carried(self.fixed, self.text, rewrite)[0])))

    def lost_in(self, rewrite: str) -> list[Span]:
        return carried(self.fixed, self.text, rewrite)[1]


def protect(text: str, also: Iterable[Span] = (), keep: Iterable[str] = ()) -> Marked:
    """`also` is what only the whole document shows, and `keep` are the user's own terms."""
    found = [
        *(Span(start, end, "link") for start, end in protected_spans(text)),
        *quotation_spans(text),
        *also,
        *term_spans(text, keep),
        *(Span(*match.span(), "name") for match in _EMPHASIS.finditer(text)),
        *(Span(*match.span(), "initialism") for match in _INITIALS.finditer(text)),
        *(Span(*match.span(), "date") for match in DAY_OR_MONTH.finditer(text)),
        *_figures_and_codes(text),
        *_names(text),
    ]
    return Marked(text, tuple(merged(found)))


def term_spans(text: str, terms: Iterable[str]) -> Iterator[Span]:
    """In any case, and across line breaks."""
    for term in filter(str.strip, terms):
        pattern = r"\s+".join(map(re.escape, term.split())).replace("’", "'").replace("'", "['’]")
        yield from (Span(*each.span(), "term") for each in re.finditer(rf"(?i)(?<!\w){pattern}(?!\w)", text))


def carried(spans: Sequence[Span], original: str, rewrite: str) -> tuple[list[Span], list[Span]]:
    """Where the spans now are, and the spans that are lost. Each must be there as often as it was."""
    if original == rewrite:
        return list(spans), []
    by_text: dict[str, list[Span]] = defaultdict(list)
    for span in spans:
        by_text[span.of(original)].append(span)
    found, lost = [], []
    for text, own in by_text.items():
        before, after = _places(text, original), _places(text, rewrite)
        if not after and _is_shouted(text, own[0].kind, rewrite):
            after = _places(text.upper(), rewrite)[: len(before)]
        elif not after and text.isupper() and _is_shouted(text, own[0].kind, original):
            after = _places(text, rewrite.upper()) if len(rewrite.upper()) == len(rewrite) else []
        if len(before) == len(after) and before:
            kinds = {span.start: span.kind for span in own}
            found += [
                Span(new, new + len(text), kinds[old])
                for old, new in zip(before, after, strict=True)
                if old in kinds
            ]
        else:
            found += [Span(new, new + len(text), own[0].kind) for new in after]
            lost += own
    return found, lost


def _places(part: str, text: str) -> list[int]:
    """Where it stands whole, and not inside a longer word or figure."""
    places, start = [], text.find(part)
    while start >= 0:
        end = start + len(part)
        runs_back = part[0].isalnum() and text[max(start - 1, 0) : start].isalnum()
        runs_on = part[-1].isalnum() and text[end : end + 1].isalnum()
        if not (runs_back or runs_on):
            places.append(start)
        start = text.find(part, start + 1)
    return places


def _is_shouted(part: str, kind: str, rewrite: str) -> bool:
    """In a text of capitals, a name or "40 minutes" may have them too, and lose them with the rest. "5 mg" may not."""
    has_symbol = re.search(r"\d", part) and any(len(word) < 4 for word in WORD.findall(part))
    shouts = sum(map(str.isupper, rewrite)) > sum(map(str.islower, rewrite))
    return kind in _MAY_BE_SHOUTED and shouts and not has_symbol


def may_be_shouted(span: Span, text: str) -> bool:
    return _is_shouted(span.of(text), span.kind, "A")


def _figures_and_codes(text: str) -> Iterator[Span]:
    """A figure takes the word after it, which says what it counts."""
    figures = [match.span() for match in AMOUNT.finditer(text) if match[0].lower() not in ("one", "first")]
    for match in _TOKEN.finditer(text):
        token = match[0].strip(_OUTER_MARKS)
        start = match.start() + match[0].find(token)
        if re.search(r"\d", token):
            figures.append((start - (text[start - 1 : start] == "."), start + len(token)))
        elif _CODE.search(token):
            yield Span(start, start + len(token), "code")
    for start, end in figures:
        has_unit = re.search(r"\d[^\W\d]+$", text[max(start - 1, 0) : end])
        unit = None if has_unit else _NEXT_WORD.match(text, end)
        if unit and (not is_function_word(unit[1]) or unit[1].lower() == "am"):
            end = unit.end()
        yield Span(start, end, "number")


def _names(text: str) -> Iterator[Span]:
    """Capitals where no sentence starts, joined across the small words of a title."""
    run: Span | None = None
    for word in _capitalized(text):
        is_initialism = word.of(text).isupper() and len(word.of(text)) > 1
        if run and _INSIDE_NAME.fullmatch(text, run.end, word.start):
            run = Span(run.start, word.end, run.kind)
            continue
        if run:
            yield run
        run = word._replace(kind="initialism") if is_initialism else word
    if run:
        yield run


def _capitalized(text: str) -> Iterator[Span]:
    words = list(WORD.finditer(text))
    shouts = sum(word[0].isupper() for word in words) > max(2, 0.8 * len(words))
    proper = {token.idx for token in parse(text) if token.pos_ == "PROPN"}
    for number, word in enumerate(words):
        bare = re.sub("['’](?:s|m|d|ll|ve|re)$", "", word[0], flags=re.I)
        if bare == bare.lower() or bare == "I":
            continue
        is_strange = not is_ordinary(bare) and not is_chat_word(bare)
        is_tagged = word.start() in proper and not is_chat_word(bare)
        opens = not number or _BEFORE_OPENING.search(text, words[number - 1].end(), word.start())
        if shouts:
            follows_article = number > 0 and plain(words[number - 1][0]) == "the"
            is_name = is_strange or (follows_article and is_function_word(bare))  # As in "THE US".
        elif opens and bare[1:] == bare[1:].lower():
            starts_name = re.match(r" [A-Z][a-z]", text[word.end() : word.end() + 3])
            is_name = is_strange or is_tagged or (bool(starts_name) and not is_function_word(bare))
            if is_strange and not starts_name:
                yield Span(word.start(), word.start() + len(bare), OPENING)
                continue
        else:
            is_name = True
        if is_name:
            yield Span(word.start(), word.start() + len(bare), "name")
