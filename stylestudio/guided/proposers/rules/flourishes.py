"""Asides, fragments, stress and faces, made from a text's own words, for an author who shows them often."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from stylestudio.guided.edits import GRAMMAR, TYPING, Edit, replacing
from stylestudio.text.conventions.chat_words import FACE
from stylestudio.text.editing import Change, apply, masked
from stylestudio.text.english.parsing import end_of, is_editable, parse

_ASIDE_WORDS = range(1, 9)
_ASIDE_ROLES = ("advcl", "npadvmod", "advmod", "relcl", "appos", "prep")
_LONE_ASIDES = (
    "again",
    "finally",
    "apparently",
    "naturally",
    "obviously",
    "unfortunately",
    "yesterday",
    "too",
)
_SETTINGS = ("after", "before", "during", "near", "despite", "since", "without", "until", "because", "unlike")
_NEEDS_ARTICLE = ("few", "little", "lot", "bit", "while", "more", "most", "one", "other", "way")
PLAIN_FACES = re.compile("[✨💕💖💫😊🙂😌🥰]|:-?\\)|;-?\\)")  # These say nothing about the subject.


def asides(text: str) -> Iterator[Edit]:
    """A part that its sentence can do without goes into brackets."""
    for token in parse(text):
        part = token.doc[token.left_edge.i : token.right_edge.i + 1]
        if token.dep_ not in _ASIDE_ROLES or len(part) not in _ASIDE_WORDS or part[0].is_sent_start:
            continue
        set_off = part[0].nbor(-1).text == ","
        optional = {
            "advcl": part[0].dep_ == "mark" and part[0].lower_ not in ("than", "as", "that", "if", "for"),
            "npadvmod": len(part) > 1 and part[0].lower_ in ("this", "next", "last", "every", "all"),
            "advmod": token.lower_ in _LONE_ASIDES and token.head.pos_ in ("VERB", "AUX"),
            "prep": token.lower_ in _SETTINGS
            and len(part) > 2
            and token.head.lemma_ not in ("be", "look", "live"),
        }.get(token.dep_, set_off)
        inside_brackets = text.count("(", 0, part.start_char) > text.count(")", 0, part.start_char)
        if (
            optional
            and not inside_brackets
            and re.fullmatch(r"[\w' ’-]+", masked(text)[part.start_char : part.end_char])
        ):
            start = end_of(part[0].nbor(-2 if set_off and part.start > 1 else -1))
            if text[start : part.start_char] in (" ", ", "):
                yield Edit(
                    (Change(start, part.start_char, " ("), Change(part.end_char, part.end_char, ")")), GRAMMAR
                )


def dashes(text: str) -> Iterator[Edit]:
    for match in re.finditer(r"(?<=[\w)])[,;] (?=(?:but|so|and|which|though|although|yet)\b)", masked(text)):
        yield replacing(*match.span(), " — ", TYPING)


def fragments(text: str) -> Iterator[Edit]:
    """Clauses become sentences, which lose their articles and an opening "I"."""
    for sentence in parse(text).sents:
        changes = []
        for token in sentence[:-1]:
            after = token.nbor()
            if token.lower_ in ("so", "and", "but") and token.i > sentence.start + 2:
                subjects = (each for each in sentence if each.dep_ == "nsubj" and each.left_edge == after)
                if any(each.head.dep_ in ("conj", "ROOT") for each in subjects):
                    last = token.nbor(-2 if token.nbor(-1).text == "," else -1)
                    changes.append(
                        Change(end_of(last), (token if token.lower_ == "but" else after).idx, ". ")
                    )
            elif (
                token.whitespace_
                and after.is_alpha
                and (
                    (
                        token.lower_ in ("the", "a", "an")
                        and token.dep_ == "det"
                        and after.lower_ not in _NEEDS_ARTICLE
                    )
                    or (token.text == "I" and after.tag_ == "VBD" and token.i == sentence.start)
                )
            ):
                changes.append(Change(token.idx, after.idx, ""))
        if changes and sentence.text.rstrip().endswith(".") and is_editable(text, sentence[0], sentence[-1]):
            start, end = sentence.start_char, sentence.end_char
            clipped = apply(text[:end], changes)[start:]
            yield replacing(
                start,
                end,
                re.sub(r"(?:\A|(?<=\w\w\. ))[a-z]", lambda first: first[0].upper(), clipped),
                GRAMMAR,
            )


def stresses(text: str) -> Iterator[Edit]:
    """Italics on a word that a speaker would stress, and bold on a sentence's point."""
    for token in parse(text):
        spaced = token.idx and text[token.idx - 1] == " " and "*" not in token.sent.text
        if not (spaced and token.is_alpha and is_editable(text, token, token)):
            continue
        if token.lower_ in ("not", "still", "again", "much", "too", "all") or token.dep_ == "acomp":
            yield replacing(token.idx, end_of(token), f"*{text[token.idx : end_of(token)]}*", TYPING)
        elif token.pos_ == "NOUN" and token.dep_ in ("dobj", "attr"):
            first = next((each for each in token.lefts if each.dep_ in ("amod", "compound")), token).left_edge
            if text[first.idx - 1] == " " and is_editable(text, first, token):
                yield replacing(first.idx, end_of(token), f"**{text[first.idx : end_of(token)]}**", TYPING)


class Faces:
    def __init__(self, examples: Sequence[str]) -> None:
        found = Counter(face for example in examples for face in PLAIN_FACES.findall(masked(example)))
        self._faces = [face for face, _ in found.most_common(2)]

    def __call__(self, text: str) -> Iterator[Edit]:
        if not re.search(FACE, text) and (
            end := re.search(r"(?<=[a-z])(?:(\.)|[!?]*|\.{2,})\Z", masked(text))
        ):
            for face in self._faces:
                yield replacing(end.start() if end[1] else end.end(), end.end(), f" {face}", GRAMMAR)
