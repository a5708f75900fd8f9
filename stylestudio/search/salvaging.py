"""The usable parts of a model's rewrite. A small model seldom gets a long sentence right, but often a phrase of it."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from stylestudio.search.faithfulness import covers, is_faithful, words_of
from stylestudio.text.editing import Change, apply
from stylestudio.text.function_words import is_function_word, plain
from stylestudio.text.parsing import parse

_TOKEN = re.compile(r"[\w'’$%-]+(?:[.,]\d+)*|\S")
_LONGEST = 8  # Tokens, on either side.
_BRIDGED = 2  # Differences with no more than this many tokens between them may belong together.
_ROLES = ("nsubj", "nsubjpass", "dobj", "pobj", "attr")


def usable_changes(sentence: str, rewrite: str) -> Iterator[Change]:
    """Each keeps the sentence's content when it is made alone."""
    if is_faithful(sentence, rewrite) and _is_turned_round(sentence, rewrite):
        yield Change(0, len(sentence), rewrite)
        return
    for change in _differences(sentence, rewrite):
        if any(
            word != word.lower() and word not in sentence
            for word in change.replacement.split()[not change.start :]
        ):
            continue  # Its tokens can be put together wrongly, as in "don’T".
        edited = apply(sentence, [change])
        before, after = _content(sentence), _content(edited)
        in_order = len(before) == len(after) and all(
            covers([a], b) for a, b in zip(before, after, strict=True)
        )
        if in_order and is_faithful(sentence, edited) and _grammar(sentence) == _grammar(edited):
            yield change


def _differences(sentence: str, rewrite: str) -> Iterator[Change]:
    """With the spaces round them, and with the next word where that may have changed its case."""
    old, new = (list(_TOKEN.finditer(text)) for text in (sentence, rewrite))
    before, after = ([plain(each[0]) for each in side] for side in (old, new))
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    hunks: list[list[int]] = []
    for action, *places in matcher.get_opcodes():
        if action != "equal" and hunks and places[0] - hunks[-1][1] <= _BRIDGED:
            hunks[-1][1::2] = places[1::2]
        elif action != "equal":
            hunks.append(places)
    for start, end, new_start, new_end in hunks:
        if max(end - start, new_end - new_start) <= _LONGEST and end < len(old) and new_end < len(new):
            edge = re.Match.start if start else re.Match.end
            words = rewrite[new[new_start - 1].end() if new_start else 0 : edge(new[new_end])]
            yield Change(old[start - 1].end() if start else 0, edge(old[end]), words)


def _content(text: str) -> list[str]:
    return [word for word in words_of(text) if not is_function_word(word)]


def _grammar(text: str) -> tuple[object, ...]:
    """What a rewording of one phrase must leave alone: tense, subjects, prepositions, and each word's form and role."""
    document = parse(text)
    return (
        {token.tag_ == "VBD" for token in document if token.tag_ in ("VBD", "VBZ", "VBP")},
        sum(token.dep_ == "aux" and token.lemma_ == "have" for token in document),
        [token.lower_ for token in document if token.dep_ in ("prep", "agent", "prt")],
        [
            token.lower_
            for token in document
            if token.dep_ in ("nsubj", "nsubjpass", "expl") and token.tag_[0] != "W"
        ],
        [
            (token.tag_, token.dep_, [each.lower_ for each in token.lefts if each.dep_ in ("det", "poss")])
            for token in document
            if token.is_alpha and not is_function_word(token.text)
        ],
    )


def _is_turned_round(sentence: str, rewrite: str) -> bool:
    """Its opening moved to the end, or the reverse, and every noun kept its role."""
    before, after = _content(sentence), _content(rewrite)
    roles = [
        sorted(
            (token.lower_, token.dep_, token.head.lemma_.lower())
            for token in parse(text)
            if token.dep_ in _ROLES
        )
        for text in (sentence, rewrite)
    ]
    return roles[0] == roles[1] and any(after == before[at:] + before[:at] for at in range(1, len(before)))
