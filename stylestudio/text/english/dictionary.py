"""Which words exist, by Hunspell's American dictionary, and how common they are."""

import re
from functools import cache, lru_cache
from typing import Any

from stylestudio.text.english.function_words import plain


@cache
def _hunspell() -> Any:
    from spylls.hunspell import Dictionary

    return Dictionary.from_files("en_US")


@lru_cache(maxsize=50_000)
def is_spelt_right(word: str) -> bool:
    """As it is typed: "London" is, and "london" is not."""
    return len(word) < 40 and bool(_hunspell().lookup(word.replace("’", "'")))


def american(word: str) -> str:
    """For a word in lower case."""
    from breame.spelling import get_american_spelling

    if (listed := get_american_spelling(word)) != word and is_spelt_right(listed):
        return listed
    by_rule = re.sub("(?<=e)ll(?=ed$|ing$|ers?$)", "l", re.sub("is(?=ation|e|ing)", "iz", word))
    return by_rule if not is_spelt_right(word) and is_spelt_right(by_rule) else word


def is_ordinary(word: str) -> bool:
    """Whether it is a word without its capital, as "Bill" is and "Priya" is not."""
    return is_spelt_right(plain(word)) or american(plain(word)) != plain(word)


@lru_cache(maxsize=50_000)
def commonness(word: str) -> float:
    """On the Zipf scale: 3 is once in a million words, and 6 once in a thousand."""
    from wordfreq import zipf_frequency

    return float(zipf_frequency(word, "en"))
