"""round-trip (Keswani et al.): English to German to French and back, with local models."""

from collections.abc import Sequence

from stylestudio.anonymization.base import Anonymizer, Others, Proposal
from stylestudio.anonymization.preparation import Sentence
from stylestudio.backends.catalogue import TRANSLATOR_ROLES, choose_profile
from stylestudio.backends.language import LocalModel, load_language_model
from stylestudio.backends.prompts import Prompt
from stylestudio.imitation.base import Options
from stylestudio.text.facts import Flag

UNTRANSLATED = Flag("untranslated", "A translation was empty or did not end, so the sentence was kept")


class RoundTrip(Anonymizer):
    def __init__(self, options: Options, others: Others) -> None:
        super().__init__(options, others)
        names = choose_profile(options.models).models
        self._legs = {role: load_language_model(names[role]) for role in TRANSLATOR_ROLES}
        self.models = {
            role: model.signature if _only_translates(model) else f"stand-in: {model.signature}"
            for role, model in self._legs.items()
        }
        self.settings = {"temperature": options.temperature}
        self.notices = [
            f"{name} stands in for a translation model, and may well destroy the meaning."
            for name in dict.fromkeys(
                model.signature for model in self._legs.values() if not _only_translates(model)
            )
        ]

    def rewrite(self, sentences: Sequence[Sentence], samples: Sequence[str]) -> list[Proposal]:
        texts = {index: sentence.text for index, sentence in enumerate(sentences)}
        for role, model in self._legs.items():
            source, target = role.title().split("_")
            prompts = [self._prompt(model, text, source, target) for text in texts.values()]
            answers = model.generate(prompts, label=f"Translating into {target}")
            texts = {
                index: answer.text.strip()
                for index, answer in zip(texts, answers, strict=True)
                if answer.text.strip() and not answer.truncated
            }
        return [
            Proposal(texts[index]) if index in texts else Proposal(sentence.text, (UNTRANSLATED,))
            for index, sentence in enumerate(sentences)
        ]

    def _prompt(self, model: LocalModel, text: str, source: str, target: str) -> Prompt:
        return Prompt(
            text if _only_translates(model) else f"Translate {source} to {target}: {text}",
            max_tokens=min(3 * model.count_tokens(text) + 16, 400),
            temperature=self.options.temperature,
            top_p=0.9,
            seed=self.options.seed_for(text),
        )


def _only_translates(model: LocalModel) -> bool:
    return model.architecture in ("marian", "fsmt")
