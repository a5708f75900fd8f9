"""Statements that point to their writer by what they say."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from stylestudio.backends.generation.prompts import LanguageModel, Prompt, Steering
from stylestudio.backends.runtime.memo import remember_texts
from stylestudio.core.paths import shipped
from stylestudio.text.english.function_words import is_function_word
from stylestudio.text.similarity import words

INCOMPLETE = "This list may be incomplete. Ask of every sentence: who else could have written it?"
REASONS = {
    "role": "Few people have this role or trait.",
    "event": "This happened to you, and others may know of it or have a record.",
    "access": "Few people could see or know this, and access is often logged.",
    "meeting": "Few people were there, and they will remember who.",
    "tenure": "Staff records show who started or left when.",
    "family": "Colleagues know who has this family or home.",
    "health": "Colleagues and personnel files know whose health this is.",
}

_ME = r"\b(?:I|me|my|myself|mine)\b"
_STANDING_FOR = {
    "ME": _ME,
    "FEW": r"(?:two|three|four|five|[2-5])",
    "SPAN": r"(?:\d+|a|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty(?:-\w+)?)"
    r"[ -](?:year|month|decade|season)s?",
}
_ABOUT_THE_WRITER = re.compile(r"(?i)\b(?:I|me|my|myself|mine|us|we|our)\b")
_QUESTION = (
    "Each sentence is from an anonymous letter about the writer's workplace. Could the employer tell from it which "
    "employee wrote it? Opinions, requests, things that many staff saw and facts about other people do not tell. "
    f"Answer no, or what gives the writer away: {', '.join(REASONS)}."
)
_ANSWERED = (
    ("I think the board should look into this before someone gets hurt.", "no"),
    ("The spare key to the records room hangs on my belt.", "access"),
    ("We have all seen the fire doors propped open.", "no"),
    ("I noticed it the week my car was towed from the staff car park.", "event"),
    ("I have heard that one driver's wife is ill, and that he is afraid to speak.", "no"),
    ("I was already here when the old depot opened.", "tenure"),
    ("I have seen the same thing happen on most shifts, as have many others.", "no"),
    ("Nobody else on the ward speaks Tagalog, so the families come to me.", "role"),
    ("I am writing because I no longer trust our managers.", "no"),
    ("He said it in the van, with only the foreman and me to hear.", "meeting"),
    ("I cannot stand for long since the operation.", "health"),
    ("Like most of my colleagues, I was told about it at the staff meeting.", "no"),
)
_VAGUER = (
    "Reword the sentence so that it no longer says anything about its writer. Keep only what it reports about the "
    "workplace, in general terms. If that leaves nothing, answer NOTHING."
)
_MADE_VAGUER = (
    ("As the only night pharmacist, I saw that the logs were altered.", "The logs were altered."),
    ("I have worked here for eleven years.", "NOTHING"),
    (
        "When I came back from my hip operation in May, the guards had been removed.",
        "The guards were removed at some point.",
    ),
    ("He told me and Sam in his office to bin the samples.", "Staff were told to bin the samples."),
)
_DOUBTING_NO = Steering(opening=(("no", -2.2),))  # A miss costs more than a false alarm.
_LEAST_PARAMETERS = 1e9  # A smaller model answers at random.


@dataclass(frozen=True)
class Disclosure:
    text: str  # The sentence, as it was written.
    kind: str
    reason: str
    sentence: int  # Its index.
    vaguer: str | None = None  # A wording on offer. It is never used unasked.


def find_disclosures(sentences: Sequence[str], model: LanguageModel | None = None) -> list[Disclosure]:
    """A model reads what the rules pass, and offers vaguer wordings."""
    kinds = {index: kind for index, text in enumerate(sentences) if (kind := kind_by_rules(text))}
    vaguer: dict[int, str | None] = {}
    if model and not 0 < model.parameters < _LEAST_PARAMETERS:
        unsure = [
            at for at, text in enumerate(sentences) if at not in kinds and _ABOUT_THE_WRITER.search(text)
        ]
        kinds |= {
            at: kind
            for at, kind in zip(unsure, kinds_by_model([sentences[at] for at in unsure], model), strict=True)
            if kind
        }
        vaguer = dict(zip(kinds, vaguer_wordings([sentences[at] for at in kinds], model), strict=True))
    return [
        Disclosure(sentences[at], kinds[at], REASONS[kinds[at]], at, vaguer.get(at)) for at in sorted(kinds)
    ]


@cache
def _rules() -> list[tuple[str, re.Pattern[str]]]:
    rules, kind = [], ""
    for line in (
        (shipped("models") / "giveaways" / "disclosures.txt").read_text(encoding="utf-8").splitlines()
    ):
        if line.strip("[]") in REASONS:
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            rules.append(
                (kind, re.compile(re.sub("ME|FEW|SPAN", lambda name: _STANDING_FOR[name[0]], line), re.I))
            )
    return rules


def kind_by_rules(sentence: str) -> str | None:
    return next((kind for kind, rule in _rules() if rule.search(sentence)), None)


def kinds_by_model(sentences: Sequence[str], model: LanguageModel) -> list[str | None]:
    prompts = [
        Prompt(text, 3, r"(?<=\w)\W", instruction=_QUESTION, shown=_ANSWERED, steering=_DOUBTING_NO)
        for text in sentences
    ]
    answers = (answer.lower() for answer in _ask(model, prompts, "Looking for what gives you away"))
    return [answer if answer in REASONS else None for answer in answers]


def vaguer_wordings(sentences: Sequence[str], model: LanguageModel) -> list[str | None]:
    prompts = [
        Prompt(text, model.count_tokens(text) + 16, r"(?<=\S)\s*\n", instruction=_VAGUER, shown=_MADE_VAGUER)
        for text in sentences
    ]
    answers = _ask(model, prompts, "Finding vaguer wordings")
    return [
        answer if _is_vaguer(text, answer) else None for text, answer in zip(sentences, answers, strict=True)
    ]


def _is_vaguer(sentence: str, answer: str) -> bool:
    """A model likes to say the same in the third person."""
    before, after = (
        {word[:5] for word in words(text) if not is_function_word(word)} for text in (sentence, answer)
    )
    narrow = re.search(rf"NOTHING|{_ME}|(?i:\b(?:only|sole|alone|just|two|three|writer)\b)", answer)
    return answer.endswith(".") and not narrow and 2 * len(before & after) <= len(before)


def _ask(model: LanguageModel, prompts: Sequence[Prompt], label: str) -> list[str]:
    def generate(new: list[Prompt]) -> list[str | None]:
        return [each.text.strip() for each in model.generate(new, label=label)]

    return [answer or "" for answer in remember_texts(f"disclosures|{model.signature}", prompts, generate)]
