"""Rules that link or part clauses in another way. They read spaCy's parse, and act only on its plainest cases."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from stylestudio.guided.edits import GRAMMAR, TYPING, Edit, replacing
from stylestudio.text.conventions.contractions import changes_by, contracted, spelt_out
from stylestudio.text.english.parsing import end_of, parse
from stylestudio.text.verbatim import Marked

if TYPE_CHECKING:
    from spacy.tokens import Token

_SUBJECTS = ("nsubj", "nsubjpass", "expl")
_PRONOUNS = ("i", "we", "he", "she", "they", "it", "you", "there", "this")
_FINITE = ("VBD", "VBZ", "VBP", "MD")
_REPORTING = (
    "think", "believe", "say", "know", "feel", "hope", "realize", "suggest", "mean", "argue", "claim", "admit",
)  # fmt: skip
_PARTED_BY = {
    "and": ("; ", ". "),
    "but": ("; however, ", ". However, ", ". But "),
    "so": ("; therefore, ", ". So "),
}
# "'s" is also a possessive, "has", and a slip for "its".
_HAS_ONE_READING = re.compile(
    r"(?i)\w+(?:n['’]t|['’](?:m|re|ve|ll))\b|(?:it|that|there)['’]s (?:an?|the|not?|so|just)\b"
)
_MAY_OWN = re.compile(
    r"(?i)\w+['’]ve(?! (?:been|got|had|seen|never|always|already)\b)"
)  # "We have favored status".


def contractions(text: Marked) -> Iterator[Edit]:
    for rule in (contracted, spelt_out):
        for change in changes_by(text.text, rule):
            short = change.replacement if rule is contracted else text.text[change.start : change.end]
            following = short + text.text[change.end : change.end + 8]
            if _HAS_ONE_READING.match(following) and not (rule is contracted and _MAY_OWN.match(following)):
                yield Edit((change,), 2 * TYPING)


def optional_thats(text: Marked) -> Iterator[Edit]:
    """ "She said that it broke" and "She said it broke"."""
    for verb in parse(text.text)[:-3]:
        if verb.lemma_ not in _REPORTING or not _is_clause(verb) or verb.dep_ in ("relcl", "parataxis"):
            continue
        clause = next((each for each in verb.rights if each.dep_ == "ccomp" and _is_clause(each)), None)
        subject = next(each for each in verb.lefts if each.dep_ in _SUBJECTS)
        # Neither "the man who I think it was" nor "it broke, I think, and…".
        is_plain = not re.search(
            r"(?i)\bwh\w+|\bhow\b|\bas\b|,|\bthat$", verb.doc[verb.sent.start : verb.i].text
        )
        if clause is None or clause.left_edge != verb.nbor() or subject.dep_ != "nsubj" or not is_plain:
            continue
        after = verb.nbor()
        if (
            after.text == "that"
            and after.dep_ == "mark"
            and after.nbor().lower_ in _PRONOUNS
            and not clause.conjuncts
        ):
            yield replacing(after.idx, after.nbor().idx, "", GRAMMAR)
        elif after.lower_ in (*_PRONOUNS, "the") and text.text[end_of(verb)] == " ":
            yield replacing(after.idx, after.idx, "that ", GRAMMAR)


def commas(text: Marked) -> Iterator[Edit]:
    """Before the word that joins two clauses, and after a phrase that opens one."""
    for token in parse(text.text)[2:-2]:
        has_comma = token.nbor(-1).text == ","
        before = token.nbor(-2 if has_comma else -1)
        if text.text[end_of(before) : token.idx] not in (" ", ", ") or not before.is_alpha:
            continue
        only_comma = token.sent.text.count(",") == has_comma
        joins = token.text in ("and", "but") and only_comma and _second_clause(token) is not None
        root = token.sent.root
        opener = next((each for each in root.lefts if each.left_edge.is_sent_start), root)
        opens = opener.dep_ in ("prep", "advcl") and opener.right_edge == before and token.head == root
        if joins or (
            opens and only_comma and not has_comma and token.dep_ in _SUBJECTS and token.lower_ in _PRONOUNS
        ):
            yield replacing(end_of(before), token.idx, " " if has_comma else ", ", TYPING)


def splits(text: Marked) -> Iterator[Edit]:
    """ "It was late, but we went" and "It was late. However, we went"."""
    for token in parse(text.text)[4:-4]:
        root, after = token.sent.root, token.nbor()
        if token.text == ";" and text.text.count(";") == 1 and after.lower_ in (*_PRONOUNS, "however"):
            yield replacing(token.idx, end_of(after), f". {after.text.capitalize()}", GRAMMAR)
        # What is said, thought or supposed may cover both clauses.
        covers_both = any(child.dep_ in ("ccomp", "advcl") for child in root.children) and token.text == "and"
        is_plain = (
            not re.search(r"(?i)[?()\"“;:]|\b(?:only|if|that)\b", token.sent.text)
            and token.sent.text.count(",") == 1
        )
        if token.nbor(-1).text != "," or not is_plain or covers_both or token.i - token.sent.start < 6:
            continue
        if _second_clause(token) is not None and token.head == root:
            for link in _PARTED_BY.get(token.text, ()):
                word = after.text[0].upper() + after.text[1:] if link == ". " else after.text
                yield replacing(token.nbor(-1).idx, end_of(after), link + word, GRAMMAR)


FOR_BOTH_JOBS = (contractions, optional_thats, commas, splits)


def joins(text: Marked) -> Iterator[Edit]:
    """Two short statements, with a semicolon between them."""
    for first, second in pairwise(parse(text.text).sents):
        stop = re.search(r"(?<=[a-z]{3})\. \Z", text.text[max(second.start_char - 6, 0) : second.start_char])
        opening = second[0]
        are_statements = _is_clause(first.root) and _is_clause(second.root) and "?" not in second.text
        if stop and are_statements and opening.lower_ in _PRONOUNS and len(first) + len(second) < 30:
            word = "I" if opening.text == "I" else opening.lower_
            yield replacing(second.start_char - 2, end_of(opening), f"; {word}", GRAMMAR)


def _is_clause(verb: "Token") -> bool:
    is_finite = any(each.tag_ in _FINITE for each in (verb, *verb.lefts))
    return is_finite and any(child.dep_ in _SUBJECTS for child in verb.lefts)


def _second_clause(link: "Token") -> "Token | None":
    """The verb of the whole clause that follows "and" or "but", where a whole clause stands before it too."""
    subject = link.nbor()
    verb = subject.head
    follows = (
        subject.lower_ in _PRONOUNS and subject.dep_ in _SUBJECTS and verb.dep_ == "conj" and _is_clause(verb)
    )
    return (
        verb if link.dep_ == "cc" and follows and verb.head == link.head and _is_clause(link.head) else None
    )
