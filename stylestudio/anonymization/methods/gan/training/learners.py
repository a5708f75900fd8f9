"""The two generators as adversarial training sees them: the paper's, and the student."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

import torch
from torch import Tensor, nn

from stylestudio.anonymization.dataset import Document
from stylestudio.anonymization.methods.gan import storage
from stylestudio.anonymization.methods.gan.embeddings import at_width
from stylestudio.anonymization.methods.gan.generator import EXTRA_TOKENS, padded
from stylestudio.anonymization.methods.gan.synonyms import shortlist
from stylestudio.anonymization.methods.gan.training.batches import Examples
from stylestudio.anonymization.methods.gan.training.losses import Draws, Embedded, sample_straight_through
from stylestudio.anonymization.methods.gan.vocabulary import PAD
from stylestudio.backends.embeddings.batches import unit
from stylestudio.backends.runtime.loading import device
from stylestudio.backends.training.adapters import Adapted
from stylestudio.backends.training.precision import mixed_precision
from stylestudio.guided.student.cues import RECORD_FILE, can_spell, cue
from stylestudio.io.saving import save_text
from stylestudio.text.document import sentence_spans, unwrapped

_STUDENT_WIDTH = 128  # Of the embeddings that the losses read.
_STUDENT_WORDS = range(5, 27)


class Learner(Protocol):
    network: nn.Module  # What learns.
    embeddings: Tensor
    tokens: Sequence[str]

    def examples(self, documents: Iterable[Document]) -> Examples: ...
    def padded(self, rows: Sequence[Sequence[int]]) -> Tensor: ...
    def sample(self, inputs: Tensor, temperature: float) -> Embedded: ...
    def save(self, folder: Path) -> None: ...


class PaperLearner:
    def __init__(self, start: Path, *, synonyms_only: bool) -> None:
        stored = storage.load(start)
        self._generator, self._vocabulary = stored.generator.to(device()).train(), stored.vocabulary
        self.network: nn.Module = self._generator
        self.embeddings: Tensor = self._generator.embeddings
        self.tokens: Sequence[str] = self._vocabulary.tokens
        if synonyms_only:
            self._generator.shortlist = shortlist(self._vocabulary, self.embeddings)

    def examples(self, documents: Iterable[Document]) -> Examples:
        return Examples(documents, self._vocabulary, self._generator.shape.longest)

    def padded(self, rows: Sequence[Sequence[int]]) -> Tensor:
        return padded(rows, self.embeddings.device)

    def sample(self, inputs: Tensor, temperature: float) -> Embedded:
        return sample_straight_through(self._generator, inputs, temperature)

    def save(self, folder: Path) -> None:
        storage.save(self._generator, self._vocabulary, folder / storage.GENERATOR_FILE)


class StudentLearner:
    """It reads and writes real sentences, so it is the embeddings that hide case, names and numbers from the losses."""

    def __init__(self, start: Path) -> None:
        self._start, self._adapted = start, Adapted.open(start)
        model, tokenizer = self._adapted.model, self._adapted.tokenizer
        self.network: nn.Module = self._adapted.weights
        self.tokens: Sequence[str] = tokenizer.convert_ids_to_tokens(range(len(tokenizer)))
        lower = {token: at for at, token in enumerate(self.tokens) if not any(map(str.isdigit, token))}
        vectors = model.get_input_embeddings().weight.float().cpu().numpy()[: len(self.tokens)]
        vectors = unit(at_width(vectors - vectors.mean(0), _STUDENT_WIDTH))
        rows = [lower.get(token.lower(), tokenizer.unk_token_id) for token in self.tokens]
        self.embeddings = torch.from_numpy(vectors[rows]).float().to(model.device)
        self._end: int = tokenizer.eos_token_id
        self._cue = self._adapted.encode(cue("", "plain", "far").strip())[:-1]

    def examples(self, documents: Iterable[Document]) -> Examples:
        def real(text: str) -> tuple[str, ...]:
            sentences = (unwrapped(text[start:end]) for start, end in sentence_spans(text))
            return tuple(
                each for each in sentences if len(each.split()) in _STUDENT_WORDS and can_spell(each)
            )

        own = (replace(document, sentences=real(document.text)) for document in documents)
        return Examples(own, self, 2 * _STUDENT_WORDS.stop)

    def encode(self, words: Iterable[str]) -> list[int]:
        return self._adapted.encode(" ".join(words))[:-1]

    def padded(self, rows: Sequence[Sequence[int]]) -> Tensor:
        return self._adapted.padded([[*row, self._end] for row in rows])

    def sample(self, inputs: Tensor, temperature: float) -> Embedded:
        model, draws = self._adapted.model, Draws()
        prompts = torch.cat([inputs.new_tensor(self._cue).expand(len(inputs), -1), inputs], 1)
        given = {"input_ids": prompts, "attention_mask": prompts != PAD}

        def forced(_tokens: Tensor, logits: Tensor) -> Tensor:
            chosen = draws.choose(
                logits[:, : len(self.tokens)].float().index_fill(1, inputs.new_tensor([PAD]), -torch.inf)
            )
            return torch.full_like(logits, -torch.inf).scatter_(1, chosen[:, None], 0)

        with mixed_precision():
            most = inputs.shape[1] + EXTRA_TOKENS
            tokens = model.generate(**given, max_new_tokens=most, logits_processor=[forced]).clone()
        with mixed_precision():
            logits = model(**given, decoder_input_ids=tokens[:, :-1], use_cache=False).logits
        return draws.straight_through(
            tokens[:, 1:], logits.gather(2, draws.candidates).float(), self.embeddings, temperature
        )

    def save(self, folder: Path) -> None:
        self._adapted.save(folder)
        save_text(folder / RECORD_FILE, (self._start / RECORD_FILE).read_text(encoding="utf-8"))
