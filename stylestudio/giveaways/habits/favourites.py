"""The words and phrases that this writer uses again and again, and others rarely do."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from stylestudio.giveaways.habits.marks import Mark
from stylestudio.text.editing import cased_like
from stylestudio.text.english.dictionary import commonness, is_ordinary
from stylestudio.text.english.function_words import WORD, is_function_word, plain
from stylestudio.text.english.lexicon import content_words, inflected, senses, usual_senses
from stylestudio.text.english.parsing import end_of
from stylestudio.text.english.resources import wordnet
from stylestudio.text.fact_spans import fact_spans
from stylestudio.text.sentences import split_sentences
from stylestudio.text.similarity import runs

_RARE, _VERY_RARE = 3.5, 2.7  # On the Zipf scale.
_PHRASE_WORDS = 4
_SET_OFF = re.compile(r"^([^,;:.]{3,45}), |, ([^,;:.]{3,45}?)(?:,(?= )|(?=[.!?]*$))")
_CLOSING_WORDS = 6


class Favourites:
    def __init__(self, sentences: Sequence[str], samples: Sequence[str]) -> None:
        """`samples` are the writer's other texts, without this one."""
        theirs = [each.strip() for sample in samples for each in split_sentences(sample)]
        self._words = {word for each in theirs for word in _words(each)}
        self._phrases = {run for each in theirs for run in runs(_words(each), _PHRASE_WORDS)}
        self._lines = {" ".join(_words(each)) for each in theirs}
        self._asides = Counter(key for each in (*theirs, *sentences) for _, key in _asides(each))

    def marks(self, text: str, *, closes: bool) -> Iterator[Mark]:
        """`closes` says that the text is a line of its own near the document's end. No fix is sure."""
        words = _words(text)
        closing = " ".join(words) in self._lines and not text.istitle()
        if closes and closing and len(words) <= _CLOSING_WORDS and words != ["sincerely"]:
            yield Mark(0, len(text), "sign-off", None)
        for match, key in _asides(text):
            if self._asides[key] > 1 and " " in key:
                yield Mark(*match.span(), "pet phrase", "")
        places = list(WORD.finditer(text))
        shared = [at for at, run in enumerate(runs(words, _PHRASE_WORDS)) if run in self._phrases]
        for at in (at for at in shared if at - 1 not in shared):
            last = next(end for end in shared if end >= at and end + 1 not in shared) + _PHRASE_WORDS - 1
            if not all(map(is_function_word, words[at : last + 1])):
                yield Mark(places[at].start(), places[last].end(), "pet phrase", None)
        yield from self._rare_words(text)

    def _rare_words(self, text: str) -> Iterator[Mark]:
        if not any(commonness(word) < _RARE for word in _words(text)):
            return
        for token, lemma in content_words(text):
            usual = max(commonness(token.lower_), commonness(lemma[0]))
            # A rare noun is mostly the subject, unless it turns up in the other texts too.
            marks_them = (
                usual < _RARE if token.lower_ in self._words else usual < _VERY_RARE and lemma[1] != "n"
            )
            if marks_them and is_ordinary(token.text):
                plainer = _plainer(lemma, usual)
                form = plainer and inflected(plainer, token.tag_)
                yield Mark(token.idx, end_of(token), "rare word", form and cased_like(token.text, form))


def _words(text: str) -> list[str]:
    return list(map(plain, WORD.findall(text)))


def _asides(text: str) -> Iterator[tuple[re.Match[str], str]]:
    for match in _SET_OFF.finditer(text):
        phrase = match[1] or match[2]
        if (
            len(words := _words(phrase)) <= 7
            and not fact_spans(phrase)
            and words not in (["however"], ["please"], [])
        ):
            yield match, " ".join(words)


def _plainer(word: tuple[str, str], usual: float) -> str | None:
    """The commonest word whose own usual sense is this one's."""
    synonyms = {
        name
        for sense in usual_senses(word)[:1]
        for name in wordnet().synset(sense).lemma_names()
        if name.isalpha() and sense in senses((name, word[1]))[:2] and commonness(name) > usual + 0.5
    }
    return max(sorted(synonyms), key=commonness, default=None)
