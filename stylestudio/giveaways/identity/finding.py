"""Finding a document's identifiers, with one placeholder for all the forms of each."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from stylestudio.giveaways.identity.addresses import NUMBERED_STREET, Addresses
from stylestudio.giveaways.identity.contacts import contact_spans
from stylestudio.giveaways.identity.identifiers import Identifier, mentions, tokens_of
from stylestudio.giveaways.identity.letters import Letters
from stylestudio.giveaways.identity.names import PARTICLE, name_spans
from stylestudio.text.editing import Change, apply
from stylestudio.text.english.dictionary import is_ordinary
from stylestudio.text.english.function_words import WORD, is_function_word
from stylestudio.text.english.language import FOREIGN, foreign_spans
from stylestudio.text.sentences import split_sentences
from stylestudio.text.spans import Span

_NAMES = ("person", "organisation", "place", "name")
_LONGEST_NAME = 6  # In words.


def find_identifiers(text: str, known: Sequence[Identifier] = ()) -> list[Identifier]:
    """In order of appearance. Those `known` come first, as they were, and what they cover is not found again."""
    covered = {at for start, end, _ in mentions(text, known) for at in range(start, end)}
    spans = [span for span in identifier_spans(text) if not covered.issuperset(range(span.start, span.end))]
    counts, found = Counter(each.kind for each in known), list(known)
    for kind, forms in _grouped([(span.kind, " ".join(span.of(text).split())) for span in spans]):
        counts[kind] += 1
        found.append(Identifier(f"[{kind.upper()} {counts[kind]}]", kind, tuple(forms)))
    typed_plain = {span.of(text) for span in spans if span.of(text).islower()}
    return [*known, *(_with_variants(each, typed_plain) for each in found[len(known) :])]


def identifier_spans(text: str) -> list[Span]:
    """Sorted, and not overlapping. In another language, only what needs none is found: contacts, addresses, numbers."""
    english = _blanked(text, [span for span in foreign_spans(text) if span.kind == FOREIGN], " ")
    starts, lines, position = [], [], 0
    for line in split_sentences(english):
        if line.strip():
            starts.append(position)
            lines.append(line.rstrip())
        position += len(line)

    def placed(by_line: Sequence[Sequence[Span]]) -> list[Span]:
        return [
            Span(at + a, at + b, kind) for at, own in zip(starts, by_line, strict=True) for a, b, kind in own
        ]

    names = placed(name_spans([line.replace("_", " ") for line in lines])) if lines else []
    contacts = [span for line in re.finditer(".+", text) for span in _shifted(line)]
    contacts = [span for span in contacts if not NUMBERED_STREET.match(text, span.start)]
    without_contacts = _blanked(text, contacts, ";")
    taken, spans = bytearray(len(text)), []
    for start, end, kind in (*contacts, *Addresses(without_contacts, names), *names):
        for free in re.finditer(b"\0+", bytes(taken[start:end])):
            own = Span(start + free.start(), start + free.end(), kind)
            if sum(map(str.isalnum, own.of(text))) > 1:
                spans.append(own)
        taken[start:end] = b"\1" * (end - start)
    return sorted(spans)


def _blanked(text: str, spans: Sequence[Span], filler: str) -> str:
    return apply(text, (Change(start, end, filler * (end - start)) for start, end, _ in spans))


def _shifted(line: re.Match[str]) -> Iterator[Span]:
    return (
        Span(line.start() + start, line.start() + end, kind) for start, end, kind in contact_spans(line[0])
    )


def _parts(form: str) -> list[str]:
    return [word.casefold() for word in WORD.findall(Letters(form).text) if len(word) > 1]


def _grouped(found: Sequence[tuple[str, str]]) -> list[tuple[str, list[str]]]:
    """A lone "Lopez" joins "Maria Lopez", as do "M. Lopez" and "Lopez, Maria", unless there are two of them."""
    votes: dict[tuple[str, ...], Counter[str]] = {}
    written: dict[tuple[str, ...], str] = {}
    for kind, form in found:
        written.setdefault(key := tokens_of(form), form)
        votes.setdefault(key, Counter())[kind] += {"person": 2, "name": 0}.get(kind, 1)
    groups: dict[tuple[str, ...], tuple[str, list[str]]] = {}
    owners: dict[frozenset[str], list[tuple[str, ...]]] = {}
    for key in sorted(written, key=lambda key: -len(_parts(written[key]))):
        kind, parts = votes[key].most_common(1)[0][0], _parts(form := written[key])
        likely = owners.get(frozenset(parts), []) if kind in _NAMES else []
        if len(likely) > 1 and re.match(r"\w\b", form):
            likely = [owner for owner in likely if owner[0][0] == key[0]]
        if len(likely) == 1:
            groups[likely[0]][1].append(form)
            continue
        groups[key] = kind, [form]
        shorter = [parts, parts[:1]] if kind == "organisation" else []
        if kind == "person":
            shorter = [parts, parts[:1] + parts[-1:], *([part] for part in parts)]
            # "van der Hoeven" ends one name, and "Gabriel García" opens another.
            for cut in range(2, min(len(parts), _LONGEST_NAME)):
                shorter += [parts[:cut], parts[-cut:]]
        for own in set(map(frozenset, shorter)):
            owners.setdefault(own, []).append(key)
    return [groups[key] for key in written if key in groups]


def _with_variants(found: Identifier, typed_plain: set[str]) -> Identifier:
    """Either part of a person's name gives them away, and so do their initials and their user name."""
    name = Letters(found.forms[0]).text
    words = [word for word in WORD.findall(name) if len(word) > 1 and not is_function_word(word)]
    variants, exact = [], []
    if found.kind == "person" and len(words) > 1:
        first, last = words[0], words[-1]
        variants = [word for word in words if len(word) > 2 and not re.fullmatch(PARTICLE, word.lower())]
        variants += re.findall(rf"\b(?:{PARTICLE}[ -])+\w.*", name)
        variants += [f"{last}, {first}", f"{last}, {first[0]}."]
        variants += [
            f"{first[0]}. {last}",
            f"{first} {last[0]}.",
            f"{first[0]}.{last[0]}.",
            first + last,
            last + first,
        ]
        variants += [
            each for each in (first[0] + last, last + first[0], first + last[0]) if not is_ordinary(each)
        ]
    if found.kind in _NAMES:
        exact = [form for form in (*found.forms, *variants) if form not in typed_plain]
        exact = [form for form in exact if all(map(is_ordinary, WORD.findall(form)))]
        exact = [form for form in exact if not re.match(rf"{PARTICLE} ", form)]
    return replace(found, case_matters=tuple(exact), variants=tuple(variants))
