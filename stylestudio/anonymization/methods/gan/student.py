"""gan-student: the student rewriter, after the GAN's adversarial training."""

from collections.abc import Sequence

from stylestudio.anonymization.base import Anonymizer, Others
from stylestudio.anonymization.preparation import Sentence
from stylestudio.anonymization.review import facts_changed
from stylestudio.backends.runtime.catalogue import choose_profile
from stylestudio.core.errors import ModelUnavailable
from stylestudio.core.options import Options
from stylestudio.core.paths import shipped
from stylestudio.core.rewrites import Rewrite
from stylestudio.guided.passages import Passage
from stylestudio.guided.proposers.model import Attempt, Brief, Writer
from stylestudio.guided.student.cues import is_student

_COPY_PENALTY, _WORD_PENALTY = 3.0, 4.0
_ATTEMPTS = (Attempt(1.0), Attempt(0.6, 0.5))
_BRIEF = Brief("", (), keeps_negations=True, word_penalty=_WORD_PENALTY, styles=("plain", "plain"))
_UNCHECKED = "This model rewords freely, and about half of its rewrites are broken. Read every sentence."


class StudentGan(Anonymizer):
    def __init__(self, options: Options, others: Others) -> None:
        super().__init__(options, others)
        name = choose_profile(options.models).models.get("generator") or str(
            shipped("models") / "student-gan"
        )
        if not is_student(name):
            raise ModelUnavailable(
                f"{name} is no student. Name a folder from `stylestudio train gan --student`."
            )
        self._writer = Writer({"adapter": name}, copy_penalty=_COPY_PENALTY, seed=options.seed)
        self.models = {"generator": self._writer.model.signature}
        self.derived = {"copy_penalty": _COPY_PENALTY, "word_penalty": _WORD_PENALTY}
        self.notices = [_UNCHECKED]
        self._written: dict[Sentence, str] = {}

    def rewrite(self, sentences: Sequence[Sentence], samples: Sequence[str]) -> list[Rewrite]:
        self.prepare(sentences)
        return [Rewrite(each.text, self._written[each]) for each in sentences]

    def prepare(self, sentences: Sequence[Sentence]) -> None:
        """A sentence whose facts no attempt keeps stays as it is."""
        left = {
            each: Passage(0, 0, len(each.text), each.text) for each in sentences if each not in self._written
        }
        for attempt in _ATTEMPTS:
            answers: dict[Passage, str] = {}
            wanted = [
                (passage, attempt._replace(temperature=attempt.temperature or self.options.temperature))
                for passage in left.values()
            ]
            self._writer.write(_BRIEF, wanted, label="Rewriting", arrived=answers.__setitem__)
            for sentence, passage in list(left.items()):
                if (text := passage.restored(answers[passage])) and not facts_changed(sentence, text):
                    self._written[sentence] = text
                    del left[sentence]
        self._written |= {each: each.text for each in left}
