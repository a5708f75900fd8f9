"""The names that one text has and another lacks, found by their capitals."""

import re
import unicodedata
from collections.abc import Iterable

from stylestudio.text.english.function_words import WORD, is_function_word, plain
from stylestudio.text.english.lexicon import is_in_dictionary

_OPENS_SENTENCE = re.compile(r"(?:\A|[.!?:;…]\s|[\n\"“‘(—–]|\s-\s)[\W\d]*\Z")
_NO_NAMES = frozenset(
    ("ok", "okay", "op", "til", "tv", "wtf", "edit", "psa", "mr", "mrs", "ms", "dr", "am", "pm")
)
_INITIALS = re.compile(r"(?<![\w.])(?:[A-Z]\.){2,}(?<![AP]\.M\.)")
_PEOPLE = re.compile(r".{4}(?:ish|ese|[ie]ans?)$")
_COUNTRIES = (
    (re.compile(r"\bU\.?S\.?A?\b|United States|America"), "usa america american united states"),
    (re.compile(r"\bU\.?K\b|United Kingdom|Britain"), "uk britain united kingdom"),
)


def names_in(text: str) -> list[str]:
    """Capitals where no sentence starts. In a shout or a title, and on an everyday word, they say nothing."""
    found = _candidates(text)
    if text.isupper() or (len(found) > 3 and all(word[0][0].isupper() for word in found)):
        return []
    return [
        word[0]
        for word in found
        if word[0] != word[0].lower() and len(word[0]) > 1
        if (not _is_everyday(word[0]) if not word[0][1:].islower() else not _opens_sentence(text, word))
    ]


def absent_names(original: str, rewrite: str, known: Iterable[str] = ()) -> tuple[list[str], list[str]]:
    """Lost and invented. A name needs only to be there, since a rewrite may change its case."""
    (sure_lost, lost), (sure_invented, invented) = _missing(original, rewrite), _missing(rewrite, original)
    if not (lost and invented):
        lost, invented = sure_lost, sure_invented
    return list(
        dict.fromkeys([*_absent(known, rewrite), *lost, *_lost_initials(original, rewrite)])
    ), invented


def _lost_initials(original: str, rewrite: str) -> list[str]:
    """ "U.S." may lose its full stops, or be spelt out."""
    undotted = set(WORD.findall(rewrite.replace(".", "").upper()))
    return [
        initials
        for initials in _INITIALS.findall(original)
        if (letters := initials.replace(".", "")) not in undotted
        and not _is_spelt_out(letters, rewrite)
        and not any(same.match(initials) and same.search(rewrite) for same, _ in _COUNTRIES)
    ]


def _missing(text: str, other: str) -> tuple[list[str], list[str]]:
    """The sure names, and all. "Bureau", or an odd first word, proves nothing unless another took its place."""
    inside = _absent(names_in(text), other)
    return [name for name in inside if not _is_everyday(name) or _stands_alone(name, text)], inside + _absent(
        _strange_openings(text), other
    )


def _stands_alone(name: str, text: str) -> bool:
    """As "Smith" and "Bill" do, with no article and in no longer title."""
    return any(
        before.islower() and before not in ("the", "a", "an", "of") and not after.istitle()
        for before, after in re.findall(rf"(\w+),? {re.escape(name)}\b ?(\w*)", text)
    )


def _candidates(text: str) -> list[re.Match[str]]:
    return [
        word
        for word in WORD.finditer(text)
        if not is_function_word(word[0]) and _bare(word[0]) not in _NO_NAMES
    ]


def _opens_sentence(text: str, word: re.Match[str]) -> bool:
    before = text[max(word.start() - 12, 0) : word.start()]
    if re.search(r"\b(?:Mr|Mrs|Ms|Dr|St|Prof)\. \Z", before):
        return False
    return bool(_OPENS_SENTENCE.search(before if word.start() <= 12 else f"x{before}"))


def _strange_openings(text: str) -> list[str]:
    return [
        word[0]
        for word in _candidates(text)
        if len(word[0]) > 1
        and word[0].istitle()
        and _opens_sentence(text, word)
        and not _is_everyday(word[0])
    ]


def _is_everyday(word: str) -> bool:
    return is_in_dictionary(_bare(word)) or bool(
        re.search(r"(.)\1\1|n't$|(?:do|wo|ca|ai|d|s)nt$", plain(word))
    )


def _bare(word: str) -> str:
    unaccented = "".join(
        each for each in unicodedata.normalize("NFKD", word) if not unicodedata.combining(each)
    )
    return re.sub("'(?:s|ll|d|ve|re)$", "", plain(unaccented))


def _absent(names: Iterable[str], text: str) -> list[str]:
    present = {_bare(word) for word in WORD.findall(text)}
    present |= {word.removesuffix("s") for word in present}
    present |= {name for pattern, same in _COUNTRIES if pattern.search(text) for name in same.split()}
    # "Canada" may become "Canadian", but "Austria" not "Australia".
    stems = {(word[:4], bool(_PEOPLE.search(word))) for word in present}

    def is_there(name: str) -> bool:
        return bool(
            {name, name.removesuffix("s"), name.removesuffix("n"), f"{name}n"} & present
            or (name[:4], not _PEOPLE.search(name)) in stems
        )

    own = (word for name in names for word in WORD.findall(name) if not is_function_word(word))
    return list(
        dict.fromkeys(word for word in own if not (is_there(_bare(word)) or _is_spelt_out(word, text)))
    )


def _is_spelt_out(name: str, text: str) -> bool:
    """As "OO" is in "object-oriented"."""
    initials = "".join(" " if is_function_word(word) else word[0] for word in re.findall(r"[^\W\d]+", text))
    return name.isupper() and len(name) > 1 and name in initials.upper()
