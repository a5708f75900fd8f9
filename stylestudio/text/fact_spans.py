"""Where a text states the facts that a rewrite must keep: numbers, dates, names, negations, quotations, links."""

import re

from stylestudio.text.english.function_words import WORD, is_function_word
from stylestudio.text.facts import NEGATION, NUMBER, NUMBER_WORDS
from stylestudio.text.protected import protected_spans
from stylestudio.text.spans import Span

AMOUNT = re.compile(
    rf"[$€£¥%]|\b(?:{'|'.join(NUMBER_WORDS)}|(?:thir|for|fif|six|seven|eigh|nine)ty"
    r"|(?:hundred|thousand|[mb]illion|trillion|dozen|third|quarter|fourth|fifth|sixth|seventh|eighth|ninth|tenth)s?"
    r"|first|second|half|twice|double|triple|per ?cent|(?:dollar|euro|pound|cent)s?|pence)\b"
    r"|(?:(?<=\d)|(?<=\d ))(?:[kmb]n?|[km]?g|[kcm]m|m?l|tonnes?|tons?|miles?|(?:kilo)?met(?:re|er)s?|lit(?:re|er)s?)\b",
    re.I,
)
DAY_OR_MONTH = re.compile(
    r"""\b(?:
      (?:mon|tues|wednes|thurs|fri|satur|sun)days? | tues | thurs | fri | yesterday | tomorrow | tonight | today
    | midnight | noon | jan(?:uary)? | feb(?:ruary)? | apr(?:il)? | june | july | aug(?:ust)? | sept?(?:ember)?
    | oct(?:ober)? | (?:nov|dec)(?:ember)? | (?-i:March|(?<=[a-z][ ])May)
    | (?<=\d[ ])(?:march|may)(?![ ](?:be|have|not)\b) | (?:march|may)(?=[ ]\d) | (?<=\bin[ ])(?:march|may)
    )\b""",
    re.I | re.VERBOSE,
)
_PERIOD = r"(?:minute|hour|day|night|week|weekend|month|year|decade|spring|summer|autumn|fall|winter)"
_DATE = re.compile(
    rf"""{DAY_OR_MONTH.pattern}
    | \b(?:(?:last|next|this|previous|following)[ ]{_PERIOD} | {_PERIOD}s?(?:[ ](?:ago|later|earlier))?)\b
    | (?:(?<=\d)|(?<=\d[ ]))[ap]\.?m\b""",
    re.I | re.VERBOSE,
)
# One that is never closed runs to the end of its paragraph, as a speech of several paragraphs does.
_QUOTATION = re.compile(
    r"""“(?:[^“”\n]|\n(?![ \t]*\n)){1,3000}+”|(?<!\w)‘\w(?:[^‘’\n]|’(?=\w)|(?<=s)’(?= [^‘\n]{1,200}’(?!\w)))*+’(?!\w)"""
    r"""|(?:(?<![\w.,!?])"(?=\S)|[“„«])(?:[^"“”»\n]|\n(?![ \t]*\n))+["“”»]?"""
    r"""|(?<!\w)['‘]\w(?:[^'’\n]|['’](?=\w))*['’](?!\w)"""
)
_SENTENCE_OPENING = re.compile(r"(?:^|[.!?:]\s|[\"“‘(])[\W\d]*$")


def fact_spans(sentence: str) -> list[Span]:
    """Quotations are apart, since they run across sentences."""
    links = [Span(start, end, "link") for start, end in protected_spans(sentence)]
    patterns = ((NUMBER, "number"), (AMOUNT, "number"), (_DATE, "date"), (NEGATION, "negation"))
    found = [Span(*match.span(), kind) for pattern, kind in patterns for match in pattern.finditer(sentence)]
    found = [span for span in found if span.end > span.start]
    found += (name for name in _capitalised(sentence) if not any(span.overlaps(*name[:2]) for span in found))
    return sorted(links + [span for span in found if not any(link.overlaps(*span[:2]) for link in links)])


def quotation_spans(text: str) -> list[Span]:
    return [Span(*match.span(), "quotation") for match in _QUOTATION.finditer(text)]


def _capitalised(sentence: str) -> list[Span]:
    """Names that need no model: capitals where no sentence starts. In a shout or a title they say nothing."""
    words = [word for word in WORD.finditer(sentence) if not is_function_word(word[0])]
    if sentence.isupper() or (len(words) > 3 and all(word[0][0].isupper() for word in words)):
        return []
    return [
        Span(*word.span(), "name")
        for word in words
        if not word[0][1:].islower()
        or (word[0][0].isupper() and not _SENTENCE_OPENING.search(sentence[: word.start()]))
        if word[0] != word[0].lower()
    ]
