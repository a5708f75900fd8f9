"""Who wrote this? The one function behind the library, the command line and the page."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from stylestudio.attribution.result import Attribution, Candidate
from stylestudio.attribution.verification.verdicts import FALSE_ALARM, decide, decide_closed, ratio_of
from stylestudio.core.errors import UserError
from stylestudio.core.progress import report
from stylestudio.io import read_corpus
from stylestudio.io.given import Texts, as_posts

if TYPE_CHECKING:
    from stylestudio.attribution.verification.verifier import Verifier, Weighing

SHORT_WORDS = 150
LEAST_CANDIDATE_WORDS, LEAST_REFERENCE_WORDS = 50, 200
MOST_CANDIDATES, MOST_REFERENCE_PEOPLE, MOST_WORDS = 500, 500, 3_000_000

People = Mapping[str, Texts] | os.PathLike[str] | str


def attribute(
    texts: Texts,
    candidates: People,
    *,
    reference: People | None = None,
    closed: bool = False,
    false_alarm: float = FALSE_ALARM,
) -> list[Attribution]:
    """Say for each of `texts` whether one of `candidates` wrote it, none of them did, or it cannot tell.

    `candidates` is a corpus's path, or each one's writing by name. So is `reference`: other people, whose writing
    shows what is typical of this kind of text. `closed` says that the writer is known to be a candidate.
    `false_alarm` is how often, at most, a candidate's own text may be answered with "none of these".
    Raises `UserError`.
    """
    if not isinstance(false_alarm, int | float) or not 0 <= false_alarm <= 0.5:
        raise UserError(f"The false-alarm rate must be from 0 to 0.5, not {false_alarm}.")
    asked = as_posts(texts, "texts")
    if not asked or not all(map(str.strip, asked)):
        raise UserError("A text to attribute is empty.")
    given, others = _read(candidates), {} if reference is None else _read(reference)
    _check_sizes(asked, given, others)
    warnings: list[str] = []
    writing = _usable_candidates(given, asked, warnings)
    if closed and len(writing) < 2:
        raise UserError("A closed set needs 2 candidates, since the only one would always be named.")
    crowd = [] if reference is None else _usable_reference(others, given, asked, warnings)

    # These load SciPy and scikit-learn, which would slow the start of every other command.
    from stylestudio.attribution.evidence import EvidenceFinder
    from stylestudio.attribution.trials import tried_length, try_own_texts
    from stylestudio.attribution.verification.verifier import Verifier

    verifier = Verifier(writing, crowd)
    if doubles := verifier.comparison.doubles:
        warnings.append(f"People left out of the reference, for having a candidate's writing: {doubles}.")
    lengths = [tried_length(len(text.split())) for text in asked]
    accuracies, finder = try_own_texts(verifier, lengths), EvidenceFinder(verifier)
    found = []
    for done, (text, length) in enumerate(zip(asked, lengths, strict=True)):
        report("Weighing the texts", done, len(asked))
        accuracy = accuracies[length]
        if closed:
            weighing = verifier.weigh(
                text, partial(decide_closed, accuracy=accuracy.everything, trials=accuracy.trials)
            )
        else:
            weighing = verifier.weigh(text, partial(decide, false_alarm=false_alarm))
        is_named = weighing.verdict.answer == "this person"
        found.append(
            Attribution(
                text=text,
                author=verifier.authors[weighing.first] if is_named else None,
                ranking=_ranking(verifier, weighing),
                evidence=finder.find(text, weighing.shared, weighing.first) if is_named else (),
                accuracy=accuracy.everything,
                style_accuracy=accuracy.style,
                trials=accuracy.trials,
                false_alarm=false_alarm,
                warnings=(*warnings, *_cautions(weighing)),
                answer=weighing.verdict.answer,
                reason=weighing.verdict.reason,
                shared=weighing.shared,
            )
        )
    return found


def _read(people: People) -> dict[str, list[str]]:
    given = people if isinstance(people, Mapping) else read_corpus(os.fspath(people)).texts
    return {name: as_posts(texts, name) for name, texts in sorted(given.items())}


def _words(texts: Sequence[str]) -> int:
    return sum(len(text.split()) for text in texts)


def _check_sizes(
    asked: Sequence[str], given: Mapping[str, list[str]], others: Mapping[str, list[str]]
) -> None:
    if len(given) > MOST_CANDIDATES:
        raise UserError(f"There are {len(given):,} candidates, and the limit is {MOST_CANDIDATES}.")
    if len(others) > MOST_REFERENCE_PEOPLE:
        raise UserError(
            f"The reference has {len(others):,} people, and the limit is {MOST_REFERENCE_PEOPLE}."
        )
    if sum(map(_words, (asked, *given.values(), *others.values()))) > MOST_WORDS:
        raise UserError(
            f"The texts and the writing to compare with have over {MOST_WORDS:,} words. Use a part."
        )


def _apart_from(asked: Sequence[str], people: Mapping[str, list[str]]) -> dict[str, list[str]]:
    themselves = {tuple(text.split()) for text in asked}
    return {
        name: [text for text in texts if tuple(text.split()) not in themselves]
        for name, texts in people.items()
    }


def _usable_candidates(
    given: Mapping[str, list[str]], asked: Sequence[str], warnings: list[str]
) -> dict[str, list[str]]:
    writing = {}
    for name, texts in _apart_from(asked, given).items():
        if len(texts) < len(given[name]):
            warnings.append(f"A text to attribute is also among {name}'s, so it was left out of those.")
        if _words(list(set(texts))) >= LEAST_CANDIDATE_WORDS:
            writing[name] = texts
        else:
            warnings.append(f"{name} was left out: a candidate needs {LEAST_CANDIDATE_WORDS} words.")
    if not writing:
        raise UserError(f"Attribution needs a candidate with {LEAST_CANDIDATE_WORDS} words of other writing.")
    if len(writing) > 1 and any(len(texts) < 3 for texts in writing.values()):
        warnings.append(
            "A candidate has under 3 texts, so parts of one were held out, which flatters the accuracy."
        )
    return writing


def _usable_reference(
    others: Mapping[str, list[str]], given: Mapping[str, list[str]], asked: Sequence[str], warnings: list[str]
) -> list[list[str]]:
    crowd = [
        texts
        for name, texts in _apart_from(asked, others).items()
        if name not in given and _words(texts) >= LEAST_REFERENCE_WORDS
    ]
    needs = f"has {LEAST_REFERENCE_WORDS} words and is not a candidate"
    if not crowd:
        raise UserError(f"The reference needs someone who {needs}.")
    if len(crowd) < len(others):
        warnings.append(f"Of the reference's {len(others)} people, {len(crowd)} were used: each who {needs}.")
    return crowd


def _ranking(verifier: "Verifier", weighing: "Weighing") -> tuple[Candidate, ...]:
    columns = (weighing.scores, weighing.style_scores, verifier.delta.distances(weighing.rest))
    rows = zip(verifier.authors, *(column.tolist() for column in columns), strict=True)
    ranking = []
    for name, score, style, delta in sorted(rows, key=lambda row: -row[1]):
        ratios = (ratio_of(score), ratio_of(style)) if weighing.has_ratios else (1.0, 1.0)
        ranking.append(Candidate(name, *(round(each, 4) for each in (score, style, delta, *ratios))))
    return tuple(ranking)


def _cautions(weighing: "Weighing") -> Iterator[str]:
    if weighing.shared:
        authors = dict.fromkeys(author for each in weighing.shared for author in each.authors)
        yield (
            f"{sum(each.words for each in weighing.shared):,} words of the text were left out, because they also "
            f"stand in the writing of {', '.join(authors)}. A shared passage says nothing about style."
        )
    if (words := len(weighing.rest.split())) < SHORT_WORDS:
        yield f"The text has {words} words. Under {SHORT_WORDS}, a ranking says little."
    if weighing.verdict.answer == "this person" and weighing.style_scores.argmax() != weighing.first:
        yield "By style alone, another candidate comes first, so the topic may have decided this."
