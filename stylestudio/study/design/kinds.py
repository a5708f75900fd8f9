"""What each kind of study asks. The practice items were written for this purpose."""

from dataclasses import dataclass
from typing import Any

ATTRIBUTION, MEANING, FLUENCY, PREFERENCE = "attribution", "meaning", "fluency", "preference"
WITH_REAL_POSTS = (ATTRIBUTION, FLUENCY)


@dataclass(frozen=True)
class Kind:
    about: str  # For the researcher who chooses one.
    task: str  # For the consent text.
    question: str
    answers: dict[str, str]  # By what is sent.
    instructions: tuple[str, ...] = ()
    practice: tuple[dict[str, Any], ...] = ()

    @property
    def is_scale(self) -> bool:
        return "1" in self.answers


def _scale(*labels: str) -> dict[str, str]:
    return {str(number): f"{number}: {label}" for number, label in enumerate(labels, 1)}


def _round(
    original: str, text: str, feedback: str, other_text: str = "", own_left: bool = True
) -> dict[str, Any]:
    return {
        "original": original,
        "text": text,
        "other_text": other_text,
        "feedback": feedback,
        "own_left": own_left,
    }


_BUS = "The bus was late, so I missed the start of the film."
_SHOP = "The shop will not open on Sunday."
_ALONE = "Give your own judgment, without a search engine or an AI tool."

KINDS = {
    ATTRIBUTION: Kind(
        "People see posts by two authors, and say which of them wrote a real post or a rewrite. It shows whether a "
        "method's rewrites pass for the target's writing.",
        "say which of two authors you think wrote each one",
        "Which author wrote this text?",
        {"A": "Author A", "B": "Author B"},
    ),
    MEANING: Kind(
        "People see a text and one rewrite, and rate from 1 to 5 how much of the meaning it keeps. It shows which "
        "method is more faithful.",
        "say how much of each one's meaning a rewrite keeps",
        "How much of the original's meaning does the rewrite keep?",
        _scale("None", "Little", "About half", "Most", "All"),
        (
            "You see a text and a rewrite of it.",
            "Rate how well the rewrite says the same: nothing lost, added or changed. Ignore tone and spelling.",
            _ALONE,
        ),
        (
            _round(
                _BUS,
                "bus came late so i missed how the film started",
                "We would give 5: only the style changed.",
            ),
            _round(_SHOP, "The shop will open on Sunday.", "We would give 1 or 2: it now says the opposite."),
        ),
    ),
    FLUENCY: Kind(
        "People see one text, and rate from 1 to 5 how natural it is. It shows which method reads better, and real "
        "posts can serve as the standard.",
        "say how well each one reads",
        "How natural is this text?",
        _scale("Nonsense", "Hard to follow", "Awkward", "Nearly natural", "Natural"),
        (
            "You see one text.",
            "Rate whether a fluent speaker of English could have written it. Slang and casual typing are natural.",
            _ALONE,
        ),
        (
            _round(
                "", "cant believe its monday again lol", "We would give 5: it is casual, and people write so."
            ),
            _round("", "The of bus lately, so missing I film the.", "We would give 1: it makes no sense."),
        ),
    ),
    PREFERENCE: Kind(
        "People see a text and two methods' rewrites of it, unnamed, and choose the better one. It gives a win rate "
        "for each pair of methods, so it needs at least two.",
        "say which of two rewrites of each one is better",
        "Which rewrite is better?",
        {"A": "Rewrite A", "B": "Rewrite B"},
        (
            "You see a text and two rewrites of it, in random order.",
            "Choose the one that better keeps the meaning and reads naturally. Where an author's posts are shown, it "
            "should also sound like them. If you cannot tell, choose either.",
            _ALONE,
        ),
        (
            _round(
                _SHOP,
                "The shop is shut on Sunday.",
                "We would choose A: B says the opposite.",
                "The shop opens on Sunday.",
            ),
            _round(
                _BUS,
                "I missed the film's opening because the bus was late.",
                "We would choose B: A is garbled.",
                "The bus was belated, so I lacked the commence of the film.",
                own_left=False,
            ),
        ),
    ),
}
