"""What an anonymization method is given and what it returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from stylestudio.anonymization.preparation import Sentence
from stylestudio.backends.generation.prompts import LanguageModel
from stylestudio.core.methods import Method
from stylestudio.core.options import Options
from stylestudio.core.rewrites import Rewrite


@dataclass(frozen=True)
class Others:
    """Other people's writing."""

    candidates: Mapping[str, Sequence[str]] = field(default_factory=dict)  # Who else an attacker may suspect.
    decoy: Sequence[str] = ()  # Someone to imitate.


class Anonymizer(Method):
    evens_spacing = False  # Whether two spaces between sentences become one.
    tidies_fragments = (
        False  # Whether it is also given headings, cells and the like, which it must not reword.
    )

    @property
    def reader(self) -> LanguageModel | None:
        """A model that it has loaded anyway, and that can also look for disclosures."""
        return None

    def __init__(self, options: Options, others: Others) -> None:
        super().__init__(options)

    def prepare(self, sentences: Sequence[Sentence]) -> None:
        """An evaluation says what the next few calls will bring, so that they can share a batch. Optional."""

    def rewrite(self, sentences: Sequence[Sentence], samples: Sequence[str]) -> list[Rewrite]:
        """One rewrite a sentence. `samples` are the author's own writing."""
        raise NotImplementedError
