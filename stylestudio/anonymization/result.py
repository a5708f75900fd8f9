"""An anonymized document, sentence by sentence."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from stylestudio.core.rewrites import Flag
from stylestudio.giveaways.habits.marks import Habit
from stylestudio.giveaways.identity.disclosures import Disclosure
from stylestudio.giveaways.identity.identifiers import Identifier, mask, still_shown
from stylestudio.io.formats.word.writing import word_bytes

Status = Literal["rewritten", "flagged", "refused", "unchanged"]


@dataclass(frozen=True)
class SentenceRewrite:
    input: str
    output: str  # The input, unless the status is "rewritten" or "flagged".
    status: Status
    flags: tuple[Flag, ...]
    refused: str | None  # The rewrite that was not used.
    start: int  # In the document.
    end: int
    reasons: tuple[str, ...] = ()  # Each edit and why it was made, where the method can say.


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
        pieces, position, chosen = [], 0, set(masked)
        for sentence, text in zip(self.sentences, texts, strict=True):
            pieces += [self.input[position : sentence.start], text]
            position = sentence.end + (not text and self.input[sentence.end : sentence.end + 1] == " ")
        whole = "".join([*pieces, self.input[position:]])
        return mask(whole, (each for each in self.identifiers if each.placeholder in chosen))

    def record(self) -> dict[str, Any]:
        """Ready for JSON. It holds the original too, so it is not for publishing."""
        return {"output": self.output, **asdict(self), "left": [each.placeholder for each in self.left]}
