"""Cutting a long text and its rewrite at matching places. An entailment model overlooks damage in a long passage."""

from itertools import accumulate

from stylestudio.text.sentences import split_sentences, split_to_fit
from stylestudio.text.similarity import words

_LONGEST = 30  # Words.
_LONGEST_SENTENCE = 100
_CUTS_TRIED = 3  # On each side of the likeliest.


def matching_passages(original: str, rewrite: str) -> list[tuple[str, str]]:
    return _halved(_pieces(original), _pieces(rewrite))


def _pieces(text: str) -> list[str]:
    """Sentences, and parts of any that a model could not read whole."""
    return [
        piece
        for sentence in split_sentences(text)
        for piece in split_to_fit(sentence, lambda part: len(part.split()) <= _LONGEST_SENTENCE)
    ]


def _halved(before: list[str], after: list[str]) -> list[tuple[str, str]]:
    if min(len(before), len(after)) < 2 or sum(len(each.split()) for each in before) <= _LONGEST:
        return [("".join(before).strip(), "".join(after).strip())]
    old, new = ([set(words(each)) for each in side] for side in (before, after))

    def overlap(cuts: tuple[int, int]) -> float:
        """Of the sentences just round the cuts."""
        sides = (
            (set().union(*old[a]), set().union(*new[b]))
            for reach in (1, 2)
            for a, b in (
                [slice(max(cut - reach, 0), cut) for cut in cuts],
                [slice(cut, cut + reach) for cut in cuts],
            )
        )
        return sum(len(a & b) / max(len(a | b), 1) for a, b in sides)

    first, second = max(((a, b) for a in _middle_cuts(before) for b in _middle_cuts(after)), key=overlap)
    return _halved(before[:first], after[:second]) + _halved(before[first:], after[second:])


def _middle_cuts(sentences: list[str]) -> list[int]:
    ends = list(accumulate(map(len, sentences)))
    return sorted(range(1, len(sentences)), key=lambda cut: abs(2 * ends[cut - 1] - ends[-1]))[
        : 2 * _CUTS_TRIED
    ]
