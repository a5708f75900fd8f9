"""An anonymized document, sentence by sentence."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from stylestudio.anonymization.masking import Masks
from stylestudio.core.rewrites import Flag
from stylestudio.giveaways.habits.marks import Habit
from stylestudio.giveaways.identity.disclosures import Disclosure
from stylestudio.giveaways.identity.identifiers import Identifier, still_shown
from stylestudio.io.formats.word.writing import word_bytes
from stylestudio.text.document import PROSE
from stylestudio.text.editing import Change
from stylestudio.text.english.language import FOREIGN, UNSURE

Status = Literal["rewritten", "flagged", "tidied", "refused", "unchanged"]

IN_OWN_WORDS = ("tidied", "refused", "unchanged")


@dataclass(frozen=True)
class SentenceRewrite:
    input: str
    output: str  # Without its masks. It is the input where the status is "refused" or "unchanged".
    status: Status
    flags: tuple[Flag, ...]  # About the output.
    refused: str | None  # A wording that the gate did not pass. It is on offer, and is never used unasked.
    start: int  # In the document.
    end: int
    reasons: tuple[str, ...] = ()  # Each edit and why it was made, where the method can say.
    objections: tuple[Flag, ...] = ()  # To the refused wording.
    doubt: float = 0.0  # The check's chance that the output is unsound, where it has read it.
    kind: str = PROSE

    @property
    def was_read(self) -> bool:
        """What is not English is neither rewritten nor searched."""
        return self.kind not in (FOREIGN, UNSURE)


@dataclass(frozen=True)
class Anonymization:
    input: str  # Without its hidden characters.
    sentences: tuple[SentenceRewrite, ...]
    identifiers: tuple[Identifier, ...]
    masked: tuple[str, ...]  # The placeholders in use.
    removed: tuple[str, ...]  # A line for each kind of hidden character.
    method: str
    models: Mapping[str, str]
    settings: Mapping[str, Any]
    seed: int
    notices: tuple[str, ...]
    disclosures: tuple[Disclosure, ...] = ()
    habits: tuple[Habit, ...] = ()  # Those that are still in the output.

    @property
    def left(self) -> list[Identifier]:
        """The identifiers that the output still shows."""
        return still_shown(self.output, self.identifiers)

    def as_docx(self) -> bytes:
        """The output in a new Word file, with no metadata."""
        return word_bytes(self.output)

    @property
    def output(self) -> str:
        return self.assemble([sentence.output for sentence in self.sentences], self.masked)

    def assemble(self, texts: Sequence[str], masked: Iterable[str]) -> str:
        """The document with these texts in place of its sentences, and these placeholders on."""
        parts, position = [], 0
        for sentence, text in zip(self.sentences, texts, strict=True):
            parts.append(Change(position, sentence.start, self.input[position : sentence.start]))
            parts.append(Change(sentence.start, sentence.end, text))
            position = sentence.end + (not text and self.input[sentence.end : sentence.end + 1] == " ")
        return self.masks(masked).on([*parts, Change(position, len(self.input), self.input[position:])])

    def masks(self, masked: Iterable[str]) -> Masks:
        chosen = set(masked)
        return Masks(self.input, (each for each in self.identifiers if each.placeholder in chosen))

    def record(self) -> dict[str, Any]:
        """Ready for JSON. It holds the original too, so it is not for publishing."""
        return {"output": self.output, **asdict(self), "left": [each.placeholder for each in self.left]}
