"""Anonymizing a document: the one function behind the library, the command line and the page."""

import os
import secrets
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from stylestudio.anonymization.base import Anonymizer, Others
from stylestudio.anonymization.preparation import Sentence, split_document
from stylestudio.anonymization.registry import METHODS
from stylestudio.anonymization.result import Anonymization, SentenceRewrite
from stylestudio.anonymization.review import review
from stylestudio.backends.generation.addresses import leaving_notice, servers_for
from stylestudio.core.errors import UserError, unknown_name
from stylestudio.core.options import Options
from stylestudio.core.progress import spacing_early
from stylestudio.core.rewrites import Rewrite
from stylestudio.giveaways.habits.finding import Habits
from stylestudio.giveaways.habits.marks import Habit
from stylestudio.giveaways.identity.disclosures import find_disclosures
from stylestudio.giveaways.identity.finding import find_identifiers
from stylestudio.giveaways.identity.identifiers import KINDS, ONLY_BY_NAME, Identifier
from stylestudio.giveaways.identity.names import stand_in_notice
from stylestudio.io import read_corpus, read_document
from stylestudio.io.given import Texts, as_posts
from stylestudio.text.document import evenly_spaced, unwrapped
from stylestudio.text.english.function_words import has_latin_letters, looks_english
from stylestudio.text.hidden import remove_hidden, storable, unix_lines
from stylestudio.text.similarity import words

MAX_WORDS = 10_000

_MAX_CHARACTERS = 20 * MAX_WORDS
_WORDS_TO_TELL_LANGUAGE = 25
_RETRIES = 4


@dataclass(frozen=True)
class Request:
    """Everything but the document, so that one sentence can be tried again in the same way."""

    method: str = METHODS.default
    options: Options = field(default_factory=Options)
    samples: Sequence[str] = ()
    others: Others = field(default_factory=Others)
    strict: bool = False
    allow_remote: bool = False

    def model_words(self, text: str) -> int:
        return METHODS.model_words(self.method, self.options, [text])

    def load(self) -> Anonymizer:
        options = METHODS.options(self.method, **vars(self.options))
        if (hosts := servers_for(METHODS[self.method], options)) and not self.allow_remote:
            raise UserError(
                f"{leaving_notice(hosts)} Nothing was sent. To agree, tick the box on the page, add --allow-remote, "
                "or pass allow_remote=True. Or choose another method."
            )
        return METHODS.load(self.method, options, self.others)


def anonymize(
    document: str | os.PathLike[str],
    method: str | Callable[..., Sequence[str]] = METHODS.default,
    *,
    samples: Texts = (),
    candidates: Mapping[str, Texts] | os.PathLike[str] | None = None,
    decoy: Texts = (),
    mask: Collection[str] = (),
    strict: bool = False,
    strength: float | None = None,
    quick: bool | None = None,
    allow_remote: bool = False,
    seed: int | None = None,
    models: Mapping[str, str] | None = None,
    **more: Any,
) -> Anonymization:
    """Rewrite a document, given as text or as a `pathlib.Path`, so that its style says less about its author.

    `samples` are the author's other writing, `candidates` other suspects' by name, and `decoy` posts for styll
    to imitate. `mask` names the kinds of identifier that get placeholders. `strict` refuses flagged rewrites too.
    Without a `seed`, a secret one is drawn, so that nobody can replay the edits on a guess at the original.
    Text goes to a model server only with `allow_remote`. The other keywords are methods' options.
    Raises `UserError` on bad input or a model that cannot be had. The result is no guarantee of anonymity.
    """
    method = method if isinstance(method, str) else METHODS.plug(method)  # A string may be a visitor's.
    text, notices = (
        read_document(os.fspath(document)) if isinstance(document, os.PathLike) else (document, [])
    )
    named = (
        read_corpus(os.fspath(candidates)).texts if isinstance(candidates, os.PathLike) else candidates or {}
    )
    others = Others(
        {name: as_posts(own, "candidates") for name, own in named.items()}, as_posts(decoy, "decoy")
    )
    options = METHODS.options(
        method,
        seed=secret_seed() if seed is None else seed,
        models=models,
        strength=strength,
        quick=quick,
        **more,
    )
    request = Request(method, options, as_posts(samples, "samples"), others, strict, allow_remote)
    return anonymize_with(request, text, mask=[mask] if isinstance(mask, str) else mask, notices=notices)


def anonymize_with(
    request: Request, document: str, *, mask: Collection[str] = (), notices: Sequence[str] = ()
) -> Anonymization:
    for kind in set(mask) - {*KINDS, "all"}:
        raise unknown_name("kind of identifier", kind, [*KINDS, "all"])
    check_size(document)
    text, removed = remove_hidden(storable(unix_lines(document)))
    method = request.load()
    if method.evens_spacing:
        text = evenly_spaced(text)
    spans, sentences = split_document(text)
    if not sentences:
        raise UserError("There are no sentences to rewrite, only code, numbers or symbols.")
    if len(text.split()) >= _WORDS_TO_TELL_LANGUAGE and not looks_english(text):
        notices = [
            *notices,
            "This does not look like English prose. The methods and the checks work only on English.",
        ]
    result = Anonymization(
        input=text,
        sentences=tuple(_rewrite(request, method, text, spans, sentences)),
        identifiers=tuple(find_identifiers(text)),
        masked=(),
        removed=tuple(removed),
        method=request.method,
        models=dict(method.models),
        settings=method.settings,
        seed=request.options.seed,
        notices=(*notices, *method.notices, *filter(None, [stand_in_notice()])),
        disclosures=tuple(find_disclosures([each.text for each in sentences], method.reader)),
    )
    identifiers, habits = scan(result, [each.output for each in result.sentences], request.samples)
    kinds = {*mask, *(kind for kind in KINDS if "all" in mask and kind != ONLY_BY_NAME)}
    masked = tuple(each.placeholder for each in identifiers if each.kind in kinds)
    return replace(result, identifiers=tuple(identifiers), habits=tuple(habits), masked=masked)


def secret_seed() -> int:
    return secrets.randbits(48)


def scan(
    result: Anonymization, texts: Sequence[str], samples: Sequence[str]
) -> tuple[list[Identifier], list[Habit]]:
    """What the document holds with these texts for its sentences: its identifiers, and the writer's habits."""
    sentences = split_document(result.input)[1]
    habits = Habits([each.text for each in sentences], samples, [each.kept for each in sentences])
    kinds = {mark.kind for index, each in enumerate(sentences) for mark in habits.marks(index, each.text)}
    return find_identifiers(result.assemble(texts, ()), result.identifiers), [
        habit for index, text in enumerate(texts) for habit in habits.remaining(index, unwrapped(text), kinds)
    ]


def retry_sentence(
    request: Request, document: str, index: int, seen: Collection[str] = ()
) -> SentenceRewrite:
    """`document` is an `Anonymization.input`. It tries ever harder for wording unlike the original's and all `seen`."""
    spans, sentences = split_document(document)
    stale = [words(each) for each in (sentences[index].text, *seen)]
    for attempt in range(_RETRIES):
        given = vars(request.options) | {"seed": request.options.seed_for(attempt), "temperature": 1.0}
        if attempt and "strength" in given:
            given["strength"] = max(given["strength"], 0.7 + 0.1 * attempt)
        again = replace(request, options=METHODS.options(request.method, **given))
        retried = next(_rewrite(again, again.load(), document, [spans[index]], [sentences[index]]))
        if words(retried.output) not in stale:
            break
    return retried


def check_size(document: str) -> None:
    if not isinstance(document, str):
        raise UserError(f"The document is {type(document).__name__}, not text.")
    if not (words := len(document.split())):
        raise UserError("There is no text to anonymize.")
    if words > MAX_WORDS or len(document) > _MAX_CHARACTERS:
        raise UserError(
            f"The document has {words:,} words and {len(document):,} characters, and the limits are {MAX_WORDS:,} "
            f"and {_MAX_CHARACTERS:,}. Anonymize it in parts."
        )


def _rewrite(
    request: Request,
    method: Anonymizer,
    document: str,
    spans: Sequence[tuple[int, int]],
    sentences: Sequence[Sentence],
) -> Iterator[SentenceRewrite]:
    samples = [sample for sample in request.samples if sample.strip()] or [document]
    readable = [sentence for sentence in sentences if has_latin_letters(sentence.text)]
    ends = [spans[0][0], *(end for _, end in spans)]
    gaps = [
        document[end:start]
        for each, end, (start, _) in zip(sentences, ends, spans, strict=False)
        if has_latin_letters(each.text)
    ]
    with spacing_early(gaps):
        written = iter(method.rewrite(readable, samples) if readable else ())
    read_meaning = not method.checks_meaning
    proposals = [
        next(written) if has_latin_letters(each.text) else Rewrite(each.text, each.text) for each in sentences
    ]
    for (start, end), proposal, (status, text, flags) in zip(
        spans, proposals, review(sentences, proposals, read_meaning=read_meaning), strict=True
    ):
        status = "refused" if request.strict and status == "flagged" else status
        original = document[start:end]
        output = text if status in ("rewritten", "flagged") else original
        refused, reasons = text if status == "refused" else None, proposal.reasons * (status != "unchanged")
        yield SentenceRewrite(original, output, status, flags, refused, start, end, reasons)
