"""Rules that move, split and join clauses, or change how they are linked. They read spaCy's parse."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from stylestudio.search.edits import GRAMMAR, WORDING, Check, Edit, replacing
from stylestudio.text.editing import MASK, Change, masked
from stylestudio.text.facts import NEGATION
from stylestudio.text.parsing import end_of, parse

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_SUBJECTS = ("nsubj", "nsubjpass", "expl")
_MOVABLE = ("because", "if", "when", "although", "after", "before", "unless", "once", "until", "whenever")
_THIRD_PERSON = re.compile(r"\b(?:he|she|it|they|him|her|them|his|its|their|this|these|such|then|so)\b", re.I)
_PLAIN_SENTENCE = re.compile(r"[A-Za-z][\w ,'’$%-]+\.")
_REPORTING = {
    "think",
    "believe",
    "say",
    "know",
    "feel",
    "hope",
    "realize",
    "show",
    "suggest",
    "mean",
    "argue",
}
_REPORTING |= {"claim", "find", "state", "note", "agree", "admit", "assume", "add", "warn", "notice", "learn"}
_JOINED_BY = {
    "and": ("; ", ". ", ". And "),
    "but": ("; however, ", ". However, ", ". But ", ", yet ", ", although ", ", though "),
    "so": ("; therefore, ", ". So ", ", and so ", ". As a result, ", "; thus, "),
    "yet": (", but ", ". Yet ", "; still, "),
}
_FILLERS = {
    "really",
    "actually",
    "basically",
    "simply",
    "literally",
    "truly",
    "certainly",
    "definitely",
}


_BINDING = ("a", "an", "the", "most", "more", "quite", "so", "very", "as")


def restructurings(text: str) -> Iterator[Edit]:
    for sentence in parse(text).sents:
        while sentence and sentence[-1].is_space:
            sentence = sentence[:-1]
        if len(sentence) > 4 and _is_clause(sentence.root):
            yield from _splits(text, sentence)
            if _PLAIN_SENTENCE.fullmatch(masked(text)[sentence.start_char : sentence.end_char]):
                for moved in (*_moved_clauses(sentence), *_moved_links(sentence), *_moved_speakers(sentence)):
                    yield replacing(sentence.start_char, sentence.end_char, moved, WORDING)


def joins(text: str) -> Iterator[Edit]:
    for first, second in pairwise(parse(text).sents):
        stop = re.search(r"(?<=[a-z]{2})\. +\Z", masked(text)[: second.start_char])
        if stop and _is_clause(first.root) and _is_clause(second.root) and len(first) + len(second) < 36:
            opening = second[0]
            links = (", ", " ") if opening.lower_ in ("and", "but", "so", "or") else ("; ", " - ", ", and ")
            if "?" not in second.text and (opening.dep_ in (*_SUBJECTS, "cc") or opening.lower_ == "so"):
                for link in links:
                    yield replacing(stop.start(), end_of(opening), link + _lowered(opening), GRAMMAR)


def relinkings(text: str) -> Iterator[Edit]:
    visible = masked(text)
    for token in parse(text)[1:-1]:
        for rule in (_optional_that, _relative, _purpose, _possessive, _pairing, _filler, _emphasis, _also):
            yield from (
                edit for edit in rule(token) if MASK not in visible[max(edit.start - 1, 0) : edit.end + 1]
            )


def _is_clause(verb: "Token") -> bool:
    return verb.pos_ in ("VERB", "AUX") and any(child.dep_ in _SUBJECTS for child in verb.lefts)


def _lowered(token: "Token") -> str:
    common = token.pos_ != "PROPN" and token.text != "I" and token.text[1:] == token.lower_[1:]
    return (
        token.lower_
        if (common and token.pos_ != "ADJ") or (token.is_stop and token.text != "I")
        else token.text
    )


def _inside(span: "Span") -> str:
    """Its words as they stand in the middle of a sentence."""
    return (_lowered(span[0]) + span.text[len(span[0]) :]).strip(", ")


def _raised(words: str) -> str:
    return words[:1].upper() + words[1:]


def _splits(text: str, sentence: "Span") -> Iterator[Edit]:
    root = sentence.root
    for token in sentence[3:-4]:
        after = token.nbor()
        starts_clause = next(
            (each for each in after.ancestors if each.left_edge in (after, token) and _is_clause(each)), None
        )
        if (
            starts_clause is None
            or "?" in sentence.text
            or re.search(r"[(\"“]", text[sentence.start_char : token.idx])
        ):
            continue
        comma = token.nbor(-1).text == ","
        if token.text == ";":
            links: tuple[str, ...] = (
                (". ", ", and ") if after.dep_ in (*_SUBJECTS, "det", "poss") else (". ",)
            )
        elif token.dep_ == "cc" and token.head == root == starts_clause.head and starts_clause.dep_ == "conj":
            # What is said, thought or supposed may cover both clauses.
            shared = (
                any(child.dep_ in ("ccomp", "advcl") for child in root.children) or "only" in sentence.text
            )
            links = () if shared else _JOINED_BY.get(token.lower_, ())
        else:
            links = _JOINED_BY["so"] if token.lower_ == "so" and comma and starts_clause == root else ()
        start = end_of(token.nbor(-2 if comma else -1))
        for link in links:
            word = _raised(after.text) if link == ". " and after.text.islower() else after.text
            yield replacing(start, end_of(after), link + word, GRAMMAR)


def _moved_clauses(sentence: "Span") -> Iterator[str]:
    root, document = sentence.root, sentence.doc
    clauses = [child for child in root.children if child.dep_ in ("advcl", "ccomp", "conj")]
    if len(clauses) != 1 or clauses[0].dep_ != "advcl" or not _is_clause(clauses[0]):
        return
    clause = document[clauses[0].left_edge.i : clauses[0].right_edge.i + 1]
    if clause[0].lower_ not in _MOVABLE or "," in clause.text.rstrip(","):
        return
    if clause.start == sentence.start:
        main = document[clause.end : sentence.end - 1]
        # A pronoun would come before what it stands for.
        if not _THIRD_PERSON.search(main.text) and "," not in main.text.lstrip(","):
            yield f"{_raised(main.text.strip(', '))}{',' * (clause[0].lower_ == 'although')} {_inside(clause)}."
    elif clause.end == sentence.end - 1:
        main = document[sentence.start : clause.start]
        linked = main[0].dep_ in ("cc", "advmod", "intj", "prep") or main[-1].pos_ in ("ADV", "AUX")
        if not (
            linked or NEGATION.search(main.text) or _THIRD_PERSON.search(clause.text) or "," in main.text[:-1]
        ):
            yield f"{_raised(clause.text)}, {_inside(main)}."


def _moved_links(sentence: "Span") -> Iterator[str]:
    """ "However, the plan failed" and "The plan, however, failed"."""
    opening = re.match(
        r"(However|Therefore|For example|For instance|Of course|In fact|Also|Thus), ", sentence.text
    )
    subject = next(child for child in sentence.root.lefts if child.dep_ in _SUBJECTS)
    span = sentence.doc[subject.left_edge.i : subject.right_edge.i + 1]
    rest = sentence.doc[span.end : sentence.end]
    if opening and span.start_char == sentence.start_char + opening.end() and rest and len(span) <= 6:
        link = opening[1].lower()
        if link in ("also", "thus", "therefore") and rest[0].pos_ in ("VERB", "AUX") and rest[0].is_alpha:
            place = int(rest[0].pos_ == "AUX")
            if rest[0].whitespace_ and rest[place].lower_ not in ("not", "also"):
                yield f"{_raised(span.text)} {rest[:place].text_with_ws}{link} {rest[place:].text}"
        elif subject.pos_ in ("NOUN", "PROPN") and rest[0].is_alpha:
            yield f"{_raised(span.text)}, {link}, {rest.text}"


def _moved_speakers(sentence: "Span") -> Iterator[str]:
    """ "It failed, she said" and "She said that it failed"."""
    root = sentence.root
    subject = next(child for child in root.lefts if child.dep_ in _SUBJECTS)
    said = sentence.doc[sentence.start : subject.left_edge.i]
    if (
        (
            root.lower_ in ("said", "added")
            and root.i == sentence.end - 2
            and len(said) > 4
            and said[-1].text == ","
        )
        and said[0].dep_ not in ("cc", "advmod")
        and subject.right_edge.i == root.i - 1
    ):
        speaker = _raised(sentence.doc[said.end : root.i].text)
        yield f"{speaker} {root.text} that {_inside(said)}."
        if subject.pos_ != "PRON":
            yield f"According to {sentence.doc[said.end : root.i].text}, {_inside(said)}."


def _optional_that(token: "Token") -> Iterator[Edit]:
    after = token.nbor()
    if token.pos_ == "VERB" and token.lemma_ in _REPORTING and token.whitespace_:
        clauses = [
            each
            for each in token.rights
            if each.dep_ == "ccomp" and each.left_edge == after and _is_clause(each)
        ]
        finite = any(
            each.tag_ in ("VBD", "VBZ", "VBP", "MD") for clause in clauses for each in (clause, *clause.lefts)
        )
        if (
            finite
            and after.lower_ == "that"
            and after.dep_ == "mark"
            and after.nbor().dep_ in (*_SUBJECTS, "det", "poss")
        ):
            yield replacing(after.idx, after.nbor().idx, "", GRAMMAR)
        elif finite and after.tag_ in ("PRP", "PRP$", "DT", "EX", "NNS") and after.lower_ != "that":
            asked = any(each.tag_ in ("WP", "WRB", "WDT") for each in token.doc[token.sent.start : token.i])
            if not asked and token.dep_ not in ("relcl", "parataxis"):
                yield replacing(after.idx, after.idx, "that ", GRAMMAR)


def _relative(token: "Token") -> Iterator[Edit]:
    verb, before, after = token.head, token.nbor(-1), token.nbor()
    bare = token.dep_ == "relcl" and token.left_edge.tag_ == "PRP" and token.left_edge.i == verb.i + 1
    if (
        bare
        and verb.pos_ == "NOUN"
        and not any(each.dep_ in ("dobj", "attr", "acomp") for each in token.children)
    ):
        yield replacing(token.left_edge.idx, token.left_edge.idx, "that ", GRAMMAR, Check.FIT)
    if token.dep_ == "acl" and token.tag_ == "VBN" and before == verb and after.dep_ in ("agent", "prep"):
        for link in ("that", "which") if verb.lower_ != "people" else ("who",):
            for be in ("are", "were") if verb.tag_ == "NNS" else ("is", "was"):
                if (be in ("was", "were")) == (token.sent.root.tag_ == "VBD"):
                    yield replacing(token.idx, token.idx, f"{link} {be} ", GRAMMAR, Check.FIT)
    if verb.dep_ != "relcl" or verb.head != before or not token.whitespace_ or before.pos_ != "NOUN":
        return
    if token.lower_ == "which" or (token.lower_ == "who" and before.tag_ == "NNS"):
        yield replacing(token.idx, end_of(token), "that", GRAMMAR)
    elif token.lower_ == "that" and token.dep_ != "mark":
        yield replacing(
            token.idx, end_of(token), "who" if _is_person(before) else "which", GRAMMAR, Check.FIT
        )
    if token.lower_ in ("that", "which", "who") and token.dep_ != "mark":
        if after.tag_ == "PRP" and token.dep_ in ("dobj", "pobj"):
            yield replacing(token.idx, after.idx, "", GRAMMAR)
        elif after.lemma_ == "be" and after.i + 1 == verb.i and verb.tag_ in ("VBG", "VBN") and verb.n_rights:
            yield replacing(token.idx, verb.idx, "", GRAMMAR, Check.FIT)


def _is_person(noun: "Token") -> bool:
    from stylestudio.text.resources import wordnet

    senses = wordnet().synsets(noun.lemma_, "n")
    return noun.lower_ == "people" or (bool(senses) and senses[0].lexname() == "noun.person")


def _purpose(token: "Token") -> Iterator[Edit]:
    verb = token.head
    if (
        token.text == "to"
        and token.dep_ == "aux"
        and verb.dep_ == "advcl"
        and verb.left_edge == token
        and (
            token.nbor(-1).pos_ == "NOUN"
            and "enough" not in token.sent.text
            and "order" not in token.sent.text
        )
    ):
        yield replacing(token.idx, token.idx, "in order ", GRAMMAR, Check.FIT)


def _possessive(token: "Token") -> Iterator[Edit]:
    """ "The firm's profits" and "the profits of the firm"."""
    words = token.doc[token.i - 1 : token.i + 5]
    tags = [each.tag_ for each in words]
    if words[0].lower_ != "the" or tags[1] not in ("NN", "NNS"):
        return
    if (
        tags[2:4] in (["POS", "NN"], ["POS", "NNS"])
        and len(tags) > 4
        and tags[4] in (".", ",", "VBZ", "VBD", "VBP", "MD")
    ):
        yield replacing(
            token.idx, end_of(words[3]), f"{words[3].text} of the {token.text}", GRAMMAR, Check.FIT
        )
    elif words[2:4].text == "of the" and tags[4:] and tags[4] == "NN" and words[4].right_edge == words[4]:
        is_part = token.lower_ in ("end", "rest", "middle", "beginning", "majority", "top")
        if words[4].head == words[2] and not is_part:
            yield replacing(
                token.idx, end_of(words[4]), f"{words[4].text}'s {token.text}", GRAMMAR, Check.FIT
            )


def _pairing(token: "Token") -> Iterator[Edit]:
    first = token.head
    if token.text == "and" and first == token.nbor(-1) and first.pos_ == "NOUN" and len(first.conjuncts) == 1:
        second = first.conjuncts[0]
        tied = re.search(r"\b(?:between|both|among|as well|combin|relation|differen)", token.sent.text, re.I)
        if (
            first.dep_ in ("dobj", "pobj")
            and second.pos_ == "NOUN"
            and first.i > token.sent.root.i
            and not tied
        ) and second.i > token.i + 1:  # Not "bread and butter".
            yield replacing(token.idx, end_of(token), "as well as", GRAMMAR, Check.FIT)
    elif token.doc[token.i : token.i + 3].text == "as well as" and token.nbor(2).dep_ == "cc":
        joins_objects = token.nbor(2).head.dep_ in ("dobj", "pobj")
        if joins_objects and " and " not in token.sent.text:
            yield replacing(token.idx, end_of(token.nbor(2)), "and", GRAMMAR)


def _filler(token: "Token") -> Iterator[Edit]:
    before, after = token.nbor(-1), token.nbor()
    if token.text in _FILLERS and token.dep_ == "advmod" and token.head.i > token.i and not token.n_lefts:
        needed = NEGATION.search(
            before.text + " " + token.sent.text[: token.idx - token.sent.start_char]
        ) or after.lower_ in ("much", "few", "little", "well")
        if before.whitespace_ and after.is_alpha and before.lower_ not in _BINDING and not needed:
            yield Edit((Change(token.idx, after.idx, ""),), WORDING)


def _emphasis(token: "Token") -> Iterator[Edit]:
    """Words that only stress what the sentence says without them."""
    before, after = token.nbor(-1), token.nbor()
    paired = token.text in ("both", "either") and token.dep_ == "preconj"
    reflexive = token.text in ("itself", "themselves") and token.dep_ == "appos" and before.pos_ == "NOUN"
    concludes = (
        token.text == "then"
        and before.text == ","
        and token.sent[0].lower_ == "if"
        and after.tag_ in ("PRP", "DT")
    )
    if (paired or reflexive or concludes) and before.whitespace_ and not NEGATION.search(token.sent.text):
        yield replacing(end_of(before), end_of(token), "", GRAMMAR)
    elif token.text == "," and token.sent[0].lower_ == "if" and token.sent.text.count(",") == 1:
        states = after.dep_ in _SUBJECTS and after.head == token.sent.root
        if states and "then" not in token.sent.text:
            yield replacing(after.idx, after.idx, "then ", GRAMMAR)


def _also(token: "Token") -> Iterator[Edit]:
    """ "They also sell tea" and "They sell tea as well", in a sentence of one clause."""
    sentence = token.sent
    if token.text != "also" or token.head != sentence.root or not token.nbor(-1).whitespace_:
        return
    simple = sum(each.pos_ == "VERB" for each in sentence) <= 1 and _PLAIN_SENTENCE.fullmatch(sentence.text)
    if (
        simple
        and len(sentence) <= 18
        and not NEGATION.search(sentence.text)
        and "not only" not in sentence.text
    ):
        for ending in (" as well", ", too"):
            stop = sentence[-1].idx
            yield Edit(
                (Change(end_of(token.nbor(-1)), end_of(token), ""), Change(stop, stop, ending)), GRAMMAR
            )
