"""gan: the trained generator as an anonymization method."""

from collections.abc import Sequence
from itertools import chain

import torch

from stylestudio.anonymization.base import Anonymizer, Others
from stylestudio.anonymization.methods.gan.generator import padded
from stylestudio.anonymization.methods.gan.recasting import recast
from stylestudio.anonymization.methods.gan.storage import load_for_use
from stylestudio.anonymization.methods.gan.synonyms import can_replace
from stylestudio.anonymization.methods.gan.vocabulary import END, PAD
from stylestudio.anonymization.methods.restoring import restore
from stylestudio.anonymization.preparation import Sentence
from stylestudio.anonymization.review import facts_changed
from stylestudio.backends.runtime.catalogue import choose_profile
from stylestudio.core.options import Options
from stylestudio.core.progress import report
from stylestudio.core.rewrites import Rewrite
from stylestudio.text.english.function_words import is_function_word

_BATCH = 64
_CANDIDATES = 8
_WORD_PENALTY = 2.0  # On the input's own words, for a free generator: left alone, it mostly copies.
_WEAK = "The shipped generator hinders attackers little, and breaks about half of the sentences."

Part = tuple[int, ...]


class Gan(Anonymizer):
    def __init__(self, options: Options, others: Others) -> None:
        super().__init__(options, others)
        name = choose_profile(options.models).models.get("generator")
        stored = load_for_use(name)
        self.notices = [] if name else [_WEAK]
        self._generator, self._vocabulary = stored.generator, stored.vocabulary
        self.models = {"generator": stored.signature}
        self._is_free = self._generator.copy_path is not None and self._generator.shortlist is None
        self.derived = {"candidates": _CANDIDATES} | (
            {"word_penalty": _WORD_PENALTY} if self._is_free else {}
        )
        self._penalties = _WORD_PENALTY * torch.tensor(
            [
                self._is_free and stored.vocabulary.is_word(each) and not is_function_word(each)
                for each in stored.vocabulary.tokens
            ]
        )

    def rewrite(self, sentences: Sequence[Sentence], samples: Sequence[str]) -> list[Rewrite]:
        vocabulary = self._vocabulary
        encoded = [[vocabulary.encode([word.text]) for word in sentence.words] for sentence in sentences]
        parts = [self._parts(words) for words in encoded]
        pending = sorted(set(chain.from_iterable(parts)), key=lambda part: (len(part), part))
        written: dict[Part, list[str]] = {}
        for start in range(0, len(pending), _BATCH):
            report("Rewriting", start, len(pending))
            written |= self._write(pending[start : start + _BATCH])
        return [
            Rewrite(
                sentence.text,
                self._as_text(sentence, words, [word for part in own for word in written[part]]),
            )
            for sentence, words, own in zip(sentences, encoded, parts, strict=True)
        ]

    def _as_text(self, sentence: Sentence, words: list[list[int]], after: list[str]) -> str:
        """Where a free rewording would change a fact, only its swaps of single words are kept."""
        before = ["".join(self._vocabulary.decode(word)) for word in words]
        text = recast(sentence, before, after, self._vocabulary.is_word) if self._is_free else None
        if text and not facts_changed(sentence, text):
            return text
        return restore(sentence, before, after, self._may_replace)

    def _may_replace(self, old: str, new: str) -> bool:
        vocabulary, shortlist = self._vocabulary, self._generator.shortlist
        if not (vocabulary.is_word(old) and vocabulary.is_word(new)):
            return False
        return (
            can_replace(old, new)
            if shortlist is None
            else vocabulary.ids[new] in shortlist[vocabulary.ids[old]]
        )

    def _parts(self, words: list[list[int]]) -> list[Part]:
        """Of about equal length, each short enough for the generator."""
        longest, total = self._generator.shape.longest, sum(map(len, words))
        aim = total / -(-total // longest) if total else 0
        parts: list[Part] = []
        for word in words:
            if not parts or len(parts[-1]) >= aim or len(parts[-1]) + len(word) > longest:
                parts.append(())
            parts[-1] += tuple(word[:longest])
        return parts

    def _write(self, parts: list[Part]) -> dict[Part, list[str]]:
        streams = [torch.Generator().manual_seed(self.options.seed_for(part)) for part in parts]
        inputs = padded(parts, torch.device("cpu"))
        penalties = torch.zeros(len(parts), len(self._penalties)).scatter_(1, inputs, self._penalties[inputs])

        def choose(logits: torch.Tensor) -> torch.Tensor:
            """Samples, as in training."""
            best = (logits - penalties).topk(_CANDIDATES)
            noise = -torch.stack(
                [torch.empty(_CANDIDATES).exponential_(generator=own) for own in streams]
            ).log()
            return best.indices.gather(1, (best.values + noise).argmax(1, keepdim=True))[:, 0]

        with torch.inference_mode():
            rows = self._generator.unroll(inputs, self._generator.encode(inputs), choose).tolist()
        kept = ([token for token in row if token not in (PAD, END)] for row in rows)
        return dict(zip(parts, map(self._vocabulary.decode, kept), strict=True))
