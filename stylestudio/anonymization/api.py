"""Anonymizing a document: the one function behind the library, the command line and the page."""

import os
import secrets
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from stylestudio.anonymization.base import Anonymizer, Others
from stylestudio.anonymization.masking import Masks, as_terms, chosen_to_show, hidden_again, kinds_to_mask
from stylestudio.anonymization.preparation import Sentence, split_document
from stylestudio.anonymization.registry import METHODS
from stylestudio.anonymization.result import Anonymization, SentenceRewrite
from stylestudio.anonymization.review import review
from stylestudio.backends.generation.addresses import leaving_notice, servers_for
from stylestudio.core.errors import UserError
from stylestudio.core.options import Options
from stylestudio.core.progress import Early, adapting_early, watching
from stylestudio.core.rewrites import Flag, Rewrite
from stylestudio.giveaways.habits.finding import Habits
from stylestudio.giveaways.habits.marks import Habit
from stylestudio.giveaways.identity.disclosures import find_disclosures
from stylestudio.giveaways.identity.finding import find_identifiers
from stylestudio.giveaways.identity.identifiers import Identifier, mentions
from stylestudio.giveaways.identity.names import stand_in_notice
from stylestudio.io import read_corpus, read_document
from stylestudio.io.given import Texts, as_posts
from stylestudio.text.document import FRAGMENT, PROSE, evenly_spaced, rewrapped, typed_sentences, unwrapped
from stylestudio.text.editing import Change
from stylestudio.text.english.language import FOREIGN, UNSURE, foreign_spans
from stylestudio.text.fact_spans import quotation_spans
from stylestudio.text.hidden import remove_hidden, storable, unix_lines
from stylestudio.text.similarity import words
from stylestudio.text.spans import Span
from stylestudio.text.verbatim import term_spans

MAX_WORDS = 10_000
NOT_ENGLISH = Flag(
    "not-english", "This does not seem to be English, so it was neither rewritten nor searched"
)

_MAX_CHARACTERS = 20 * MAX_WORDS
_RETRIES = 4


@dataclass(frozen=True)
class Request:
    """Everything but the document, so that one sentence can be tried again in the same way."""

    method: str = METHODS.default
    options: Options = field(default_factory=Options)
    samples: Sequence[str] = ()
    others: Others = field(default_factory=Others)
    strict: bool = True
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
    mask: Collection[str] | None = None,
    show: Collection[str] = (),
    keep: Collection[str] = (),
    strict: bool = True,
    strength: float | None = None,
    quick: bool | None = None,
    allow_remote: bool = False,
    seed: int | None = None,
    models: Mapping[str, str] | None = None,
    **more: Any,
) -> Anonymization:
    """Rewrite a document, given as text or as a `pathlib.Path`, so that its style says less about its author.

    `samples` are the author's other writing, `candidates` other suspects' by name, and `decoy` posts for styll
    to imitate. People, contacts and ID numbers get placeholders. `mask` names further kinds, `mask=[]` masks nothing,
    and `show` names single identifiers to leave in. The terms of `keep` are copied as they are.
    A rewrite in doubt is not used, unless `strict` is False.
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
        keep=keep,
        **more,
    )
    request = Request(method, options, as_posts(samples, "samples"), others, strict, allow_remote)
    return anonymize_with(request, text, mask=mask, show=show, notices=notices)


def anonymize_with(
    request: Request,
    document: str,
    *,
    mask: Collection[str] | None = None,
    show: Collection[str] = (),
    hidden: Sequence[Identifier] = (),
    notices: Sequence[str] = (),
) -> Anonymization:
    """`hidden` is what the user hid in an earlier review. It stays hidden, in the draft too."""
    kinds, names = kinds_to_mask(mask), as_terms(show, "show")
    check_size(document)
    text, removed = remove_hidden(storable(unix_lines(document)))
    if not typed_sentences(text):
        raise UserError("There are no sentences to rewrite, only code, numbers or symbols.")
    method = request.load()
    if method.evens_spacing:
        text = evenly_spaced(text, [*quotation_spans(text), *foreign_spans(text)])

    identifiers = find_identifiers(text)
    shown = chosen_to_show(identifiers, names, request.options.keep)
    identifiers, earlier = hidden_again(text, identifiers, hidden)

    def is_hidden(identifier: Identifier) -> bool:
        return identifier.placeholder in earlier or (
            identifier.kind in kinds and identifier.placeholder not in shown
        )

    spans, sentences = split_document(text, _protected(text, identifiers, request))
    masks = Masks(text, filter(is_hidden, identifiers))
    rewritten = tuple(_rewrite(request, method, text, spans, sentences, masks))
    english = [
        sentence.text if each.was_read else "" for sentence, each in zip(sentences, rewritten, strict=True)
    ]
    result = Anonymization(
        input=text,
        sentences=rewritten,
        identifiers=tuple(identifiers),
        masked=(),
        removed=tuple(removed),
        method=request.method,
        models=dict(method.models),
        settings=method.settings,
        seed=request.options.seed,
        notices=(*filter(None, [language_notice(text), *notices, *method.notices, stand_in_notice()]),),
        disclosures=tuple(find_disclosures(english, method.reader)),
    )
    identifiers, habits = scan(result, [each.output for each in rewritten], request.samples)
    masked = tuple(each.placeholder for each in identifiers if is_hidden(each))
    return replace(result, identifiers=tuple(identifiers), habits=tuple(habits), masked=masked)


def language_notice(document: str) -> str | None:
    """It needs no model, so it can be given before the work starts."""
    foreign, total = len(foreign_spans(document)), len(typed_sentences(document))
    if not foreign:
        return None
    which = (
        "This text is not English"
        if foreign == total
        else f"Not all of this text is English ({foreign} of {total} sentences)"
    )
    return (
        f"{which}. What is not English is not rewritten, and is not searched for names, habits or what it says about "
        "you. Only its e-mail addresses, phone numbers and other numbers can be masked."
    )


def secret_seed() -> int:
    return secrets.randbits(48)


def scan(
    result: Anonymization, texts: Sequence[str], samples: Sequence[str]
) -> tuple[list[Identifier], list[Habit]]:
    """What the document holds with these texts for its sentences: its identifiers, and the writer's habits."""
    sentences = split_document(result.input, _protected(result.input, result.identifiers, Request()))[1]
    habits = Habits([each.text for each in sentences], samples)
    own = {index: each.marked for index, each in enumerate(sentences) if each.kind in (PROSE, FRAGMENT)}
    kinds = {mark.kind for index, original in own.items() for mark in habits.marks(index, original)}
    remaining = [
        habit
        for index, original in own.items()
        for habit in habits.remaining(index, original.carried_to(unwrapped(texts[index])), kinds)
    ]
    return find_identifiers(result.assemble(texts, ()), result.identifiers), remaining


def retry_sentence(
    request: Request,
    document: str,
    index: int,
    seen: Collection[str] = (),
    identifiers: Sequence[Identifier] = (),
) -> SentenceRewrite:
    """`document` is an `Anonymization.input`. It tries ever harder for wording unlike the original's and all `seen`."""
    spans, sentences = split_document(document, _protected(document, identifiers, request))
    stale = [words(each) for each in (sentences[index].text, *seen)]
    for attempt in range(_RETRIES):
        given = vars(request.options) | {"seed": request.options.seed_for(attempt), "temperature": 1.0}
        if attempt and "strength" in given:
            given["strength"] = max(given["strength"], 0.7 + 0.1 * attempt)
        again = replace(request, options=METHODS.options(request.method, **given))
        with watching(None):  # One sentence needs no draft.
            retried = next(
                _rewrite(
                    again, again.load(), document, [spans[index]], [sentences[index]], Masks(document, ())
                )
            )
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


def _protected(document: str, identifiers: Sequence[Identifier], request: Request) -> list[Span]:
    """Every identifier is copied, masked or not, so that the user can still choose to hide it."""
    named = (Span(start, end, "identifier") for start, end, _ in mentions(document, identifiers))
    return [*named, *term_spans(document, request.options.keep)]


def _rewrite(
    request: Request,
    method: Anonymizer,
    document: str,
    spans: Sequence[tuple[int, int]],
    sentences: Sequence[Sentence],
    masks: Masks,
) -> Iterator[SentenceRewrite]:
    samples = [sample for sample in request.samples if sample.strip()] or [document]
    kinds = (PROSE, FRAGMENT) if method.tidies_fragments else (PROSE,)
    given = [at for at, each in enumerate(sentences) if each.kind in kinds]
    proposals = [Rewrite(each.text, each.text) for each in sentences]
    if given:
        # Only a method that has the gate inside it may show a draft.
        as_draft = partial(_as_draft, document, [spans[at] for at in given], masks)
        with adapting_early(as_draft) if method.checks_meaning else watching(None):
            for at, proposal in zip(
                given, method.rewrite([sentences[at] for at in given], samples), strict=True
            ):
                proposals[at] = proposal
    reviewed = review(sentences, proposals, read_meaning=not method.checks_meaning, strict=request.strict)
    for (start, end), sentence, (status, rewrite) in zip(spans, sentences, reviewed, strict=True):
        original = document[start:end]
        yield SentenceRewrite(
            original,
            rewrapped(original, rewrite.output),
            status,
            (NOT_ENGLISH,) if sentence.kind in (FOREIGN, UNSURE) else rewrite.flags,
            rewrite.refused,
            start,
            end,
            rewrite.reasons,
            rewrite.objections,
            rewrite.doubt,
            sentence.kind,
        )


def _as_draft(
    document: str, spans: Sequence[tuple[int, int]], masks: Masks, early: Mapping[int, Early]
) -> dict[int, Early]:
    """Masked, and with the document's layout round each sentence."""
    draft = {}
    for at, each in early.items():
        (start, end), previous = spans[at], spans[at - 1][1] if at else 0
        rest = document[end:] if at == len(spans) - 1 else ""
        draft[at] = Early(
            masks.on([Change(start, end, each.input)]),
            masks.on([Change(start, end, each.output), Change(end, end + len(rest), rest)]),
            each.model,
            masks.on([Change(previous, start, document[previous:start])]),
        )
    return draft
