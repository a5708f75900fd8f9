"""What a method of either job returns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Flag:
    """Something about a rewrite that its reader should check."""

    kind: str
    message: str


@dataclass(frozen=True)
class Rewrite:
    input: str
    output: str
    flags: tuple[Flag, ...] = ()
    neutral: str | None = None  # The paraphrase that the output was written from, where there is one.
    reasons: tuple[str, ...] = ()  # Each edit and why it was made, where the method can say.
    refused: str | None = (
        None  # A wording that the gate did not pass. It is on offer, and is never used unasked.
    )
    objections: tuple[Flag, ...] = ()  # To that wording. The flags are about the output.
    doubt: float = 0.0  # The check's chance that the output is unsound, where it has read it.
