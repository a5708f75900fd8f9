"""A small encoder-decoder with an adapter that rewrites one sentence, in a named register and with named words."""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import torch
from transformers import AutoModelForSeq2SeqLM

from stylestudio.backends import loading
from stylestudio.backends.hub import digest, fetch
from stylestudio.backends.linear import pack_layers
from stylestudio.backends.memo import remember_texts
from stylestudio.backends.residence import Resident
from stylestudio.errors import ModelUnavailable
from stylestudio.paths import shipped
from stylestudio.progress import report, stage

REGISTERS = ("casual", "plain", "formal")
WEIGHTS_FILE = "adapter_model.safetensors"
SETTINGS_FILE = "adapter_config.json"

_BATCH = 32
_MARKS = (".", ",", ";", "?", "!")
_COPY_BONUS = 1.0  # On the logit of whatever would go on copying the sentence.
_OWED_BONUS = 3.0  # On the logit of a word that must be kept and has not been written yet.


class Wish(NamedTuple):
    sentence: str
    register: str
    owed: tuple[str, ...] = ()  # The sentence's words that should survive.
    others: tuple[tuple[str, float], ...] = ()  # What else it may write, with a bonus on each word's logit.

    @property
    def prompt(self) -> str:
        return f"{self.register}: {self.sentence}"


def load_rewriter(name: str | None = None) -> "Rewriter":
    """None is the shipped adapter."""
    return _load(_folder(name), adapter_base(name), digest(_folder(name) / WEIGHTS_FILE))


def adapter_base(name: str | None) -> str:
    folder = _folder(name)
    try:
        (folder / WEIGHTS_FILE).stat()
        return json.loads((folder / SETTINGS_FILE).read_text(encoding="utf-8"))["base_model_name_or_path"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelUnavailable(
            f"{folder} is not an adapter's folder. It needs {SETTINGS_FILE} and {WEIGHTS_FILE}, as PEFT saves them."
        ) from error


def _folder(name: str | None) -> Path:
    return Path(name).expanduser() if name else shipped("models") / "rewriter"


@cache
def _load(folder: Path, base: str, revision: str) -> "Rewriter":
    return Rewriter(folder, base, revision)


class Rewriter:
    """Left free, so small a model drops and invents content. So it may write only the words that a wish names."""

    def __init__(self, folder: Path, base: str, revision: str) -> None:
        self._folder, self._checkpoint = folder, fetch(base)
        self._tokenizer = loading.load_tokenizer(self._checkpoint)
        self._model = Resident(self._load, loading.file_bytes(self._checkpoint))
        self._spellings = lru_cache(maxsize=50_000)(self._find_spellings)
        self.signature = f"{self._checkpoint.signature}+adapter@{revision}"

    def rewrite(self, wishes: Sequence[Wish]) -> list[str | None]:
        """None where the model did not stop."""
        by_length = sorted(set(wishes), key=lambda wish: (len(wish.sentence), wish))
        written: dict[Wish, str | None] = {}
        for start in range(0, len(by_length), _BATCH):
            batch = by_length[start : start + _BATCH]
            with stage("Rewording", start, len(by_length)):
                texts = remember_texts(f"rewriter|{self.signature}", batch, self._write)
            written |= zip(batch, texts, strict=True)
        return [written[wish] for wish in wishes]

    def _load(self) -> Any:
        loading.import_bitsandbytes_offline()  # Or PEFT imports it.
        from peft import PeftModel

        base = loading.load_model(AutoModelForSeq2SeqLM, self._checkpoint)
        with loading.explained(self._checkpoint):
            model = PeftModel.from_pretrained(base, self._folder).merge_and_unload()
        pack_layers(model.get_encoder())
        pack_layers(model.get_decoder())
        return model

    def _find_spellings(self, word: str) -> list[list[int]]:
        """Its tokens inside a sentence, and at the start of one."""
        raised = word[:1].upper() + word[1:]
        forms = [f" {word}", f" {raised}", raised]
        return self._tokenizer(forms, add_special_tokens=False, split_special_tokens=True)["input_ids"]

    def _bonuses(self, wish: Wish, source: list[int]) -> dict[int, float]:
        marks = self._tokenizer.convert_tokens_to_ids(list(_MARKS))
        bonuses = dict.fromkeys([*source, *marks], 0.0)
        for word, bonus in [*((word, 0.0) for word in wish.owed), *wish.others]:
            for tokens in self._spellings(word):
                bonuses |= {token: bonuses.get(token, 0.0) for token in tokens}
                if bonus and len(tokens) == 1:
                    bonuses[tokens[0]] = bonus
        return bonuses

    @torch.inference_mode()
    def _write(self, wishes: list[Wish]) -> list[str | None]:
        model, tokenizer = self._model.get(), self._tokenizer
        prompts = [wish.prompt for wish in wishes]
        inputs = tokenizer(prompts, padding=True, split_special_tokens=True, return_tensors="pt").to(
            model.device
        )
        source, mask = inputs["input_ids"], inputs["attention_mask"]
        bonuses = [
            self._bonuses(wish, row[: row.index(tokenizer.eos_token_id) + 1])
            for wish, row in zip(wishes, source.tolist(), strict=True)
        ]
        # Scoring only these tokens also saves the output layer, a third of each step.
        allowed = sorted({token for own in bonuses for token in own})
        column = {token: place for place, token in enumerate(allowed)}
        bias = torch.tensor([[own.get(token, -torch.inf) for token in allowed] for own in bonuses])
        owed = [[{column[own[0]] for own in self._spellings(word)} for word in wish.owed] for wish in wishes]
        for row, words in enumerate(owed):
            bias[row, list(set().union(*words))] += _OWED_BONUS
        following: list[dict[int, list[int]]] = [{} for _ in wishes]
        for own, tokens in zip(following, source.tolist(), strict=True):
            for token, after in pairwise(tokens[: tokens.index(tokenizer.eos_token_id) + 1]):
                own.setdefault(token, []).append(column[after])
        head = model.get_output_embeddings().weight[allowed].T
        encoded, past = model.get_encoder()(**inputs).last_hidden_state, None
        live = list(range(len(wishes)))
        rows = [[model.config.decoder_start_token_id] for _ in wishes]
        texts: list[str | None] = [None] * len(wishes)
        for _ in range(int(1.3 * source.shape[1]) + 4):
            report("Writing")
            step = model.get_decoder()(
                input_ids=torch.tensor([rows[row][-1:] for row in live], device=model.device),
                encoder_hidden_states=encoded,
                encoder_attention_mask=mask,
                cache=past,
                use_cache=True,
            )
            past = step.cache
            logits = (step.last_hidden_state[:, 0] @ head).cpu() + bias[live]
            for place, row in enumerate(live):
                logits[place, following[row].get(rows[row][-1], [])] += _COPY_BONUS
            chosen = logits.argmax(1).tolist()
            for row, place in zip(live, chosen, strict=True):
                rows[row].append(allowed[place])
                if paid := next((word for word in owed[row] if place in word), None):
                    owed[row].remove(paid)
                    bias[row, list(paid.difference(*owed[row]))] -= _OWED_BONUS
                if allowed[place] == tokenizer.eos_token_id:
                    texts[row] = tokenizer.decode(rows[row], skip_special_tokens=True).strip()
            going = [place for place, row in enumerate(live) if texts[row] is None]
            if not going:
                break
            if len(going) < len(live):
                kept = torch.tensor(going, device=model.device)
                live, encoded, mask = [live[place] for place in going], encoded[kept], mask[kept]
                past.batch_select_indices(kept)
        return texts
