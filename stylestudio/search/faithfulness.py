"""What can be seen without a model: whether a reworded sentence has the same facts, people, qualifiers and content."""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise

from stylestudio.search.variants import alternatives_of
from stylestudio.text.fact_spans import fact_spans
from stylestudio.text.function_words import WORD, is_function_word, plain

# Function words that carry a claim. One may stand for another on its line, but a line may not come or go.
_GROUPS = """
i me my mine myself
we us our ours ourselves let's
you your yours yourself yourselves
he him his himself
she her hers herself
they them their theirs themselves
all every each everyone everybody everything everywhere
any anyone anybody anything anywhere
some several someone somebody something somewhere
most mostly
many much lot lots
more further
less least few fewer
only just merely simply
may might maybe perhaps
probably likely
can could cannot can't couldn't able
must should ought shouldn't
will shall 'll won't going
would 'd wouldn't
if unless whether
because since so therefore thus hence due consequently accordingly result
but however although though yet whereas despite nevertheless nonetheless
or either nor
before until till
after afterwards once
when whenever while during
without except
against
almost nearly hardly
over above beyond
under below
between among
always
never
then
often usually
sometimes
again
still
already
even
enough
other others another else
same
instead rather
up
down
out outside
off away
now
ago
here
why
how
than
"""
_GROUP_OF = {word: line for line in _GROUPS.split("\n") for word in line.split()}


def is_faithful(original: str, rewrite: str) -> bool:
    before, after = words_of(original), words_of(rewrite)
    if before == after or ("?" in original) != ("?" in rewrite) or _stutters(after) > _stutters(before):
        return False
    if _groups(before) != _groups(after) or _facts(original) != _facts(rewrite):
        return False
    return all(covers(other, word) for own, other in ((before, after), (after, before)) for word in own)


def words_of(text: str) -> list[str]:
    return [plain(word) for word in WORD.findall(text)]


def keeps_claims(word: str, sentence: frozenset[str]) -> bool:
    """Whether a function word could join a sentence, given its `claims_of`."""
    return claims_of(word) <= sentence


@lru_cache(maxsize=2048)
def claims_of(sentence: str) -> frozenset[str]:
    return frozenset([*_groups(words_of(sentence)), *(span.kind for span in fact_spans(sentence))])


@lru_cache(maxsize=50_000)
def lemmas_of(word: str) -> frozenset[str]:
    from lemminflect import getAllLemmas

    stem = word.removesuffix("'s")
    return frozenset({stem, *(lemma for own in getAllLemmas(stem).values() for lemma in own)})


def _facts(text: str) -> tuple[Counter[str], list[str]]:
    """A name may move to the start, where it no longer looks like one, so `covers` checks those."""
    spans = [span for span in fact_spans(text) if span.kind != "name"]
    facts = Counter(span.kind if span.kind == "negation" else span.of(text).lower() for span in spans)
    return facts, re.findall(r"[^\w\s.,;:!?'’-]", text)


def _groups(words: list[str]) -> set[str]:
    parts = (part for word in words for part in ([word] if word in _GROUP_OF else re.split("(?=')", word)))
    return {_GROUP_OF[part] for part in parts if part in _GROUP_OF}


def _stutters(words: list[str]) -> int:
    content = [word for word in words if not is_function_word(word)]
    return sum(first == second for first, second in pairwise(words)) + len(content) - len(set(content))


def covers(others: list[str], word: str) -> bool:
    """A content word must be there in some form, or a listed alternative must."""
    if word in others or is_function_word(word):
        return True
    wanted = lemmas_of(word).union(*map(alternatives_of, lemmas_of(word)))
    return any(wanted & lemmas_of(other) for other in others)
