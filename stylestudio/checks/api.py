"""The check on rewrites, for the library, the command line and every method."""

from collections.abc import Sequence

from stylestudio.checks.facts import changed_facts
from stylestudio.checks.grammar import slips
from stylestudio.checks.roles import changed_roles
from stylestudio.core.errors import UserError
from stylestudio.core.rewrites import Flag
from stylestudio.io.given import Texts, as_posts
from stylestudio.text.english.function_words import is_function_word
from stylestudio.text.similarity import words

MAX_CHARACTERS = 200_000

EMPTY = Flag("empty", "The output is empty")
SHORTENED = Flag("shortened", "Less than half as long: check that nothing was dropped")


def check(texts: Texts, outputs: Texts, *, quick: bool = False) -> list[list[Flag]]:
    """For each text and its rewrite, the reasons to doubt that it keeps the facts and the meaning. Often none.

    `quick` uses rules alone: it finds changed facts, but not a changed meaning.
    Raises `UserError` on bad input or a model that cannot be had.
    """
    originals, rewrites = as_posts(texts, "texts"), as_posts(outputs, "outputs")
    if len(originals) != len(rewrites):
        raise UserError(
            f"There are {len(originals)} texts and {len(rewrites)} outputs. Give one output for each text."
        )
    pairs = list(zip(originals, rewrites, strict=True))
    for number, pair in enumerate(pairs, 1):
        if (longest := max(map(len, pair))) > MAX_CHARACTERS:
            raise UserError(
                f"Pair {number} has a text of {longest:,} characters, and the limit is {MAX_CHARACTERS:,}. "
                "Check it in parts."
            )
    flags = [by_rules(*pair) for pair in pairs]
    return flags if quick else with_doubts(pairs, flags)


def by_rules(original: str, rewrite: str, *, quotations: Sequence[str] | None = None) -> list[Flag]:
    if original.strip() and not rewrite.strip():
        return [EMPTY]
    before, after = (sum(not is_function_word(word) for word in text.split()) for text in (original, rewrite))
    shortened = len(original.split()) >= 12 and after < 0.5 * before
    return [
        *changed_facts(original, rewrite, quotations=quotations),
        *changed_roles(original, rewrite),
        *slips(original, rewrite),
        *[SHORTENED] * shortened,
    ]


def with_doubts(pairs: Sequence[tuple[str, str]], flags: Sequence[list[Flag]]) -> list[list[Flag]]:
    """The models read only the pairs that have new wording and no flag yet."""
    unsure = [index for index, (a, b) in enumerate(pairs) if not flags[index] and words(a) != words(b)]
    if not unsure:
        return list(flags)
    from stylestudio.checks.meaning import MeaningCheck

    readings = MeaningCheck().read([pairs[index] for index in unsure])
    doubts = {index: reading.flags for index, reading in zip(unsure, readings, strict=True)}
    return [doubts.get(index, own) for index, own in enumerate(flags)]
