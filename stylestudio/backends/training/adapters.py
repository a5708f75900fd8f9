"""An encoder-decoder with a low-rank adapter that is being trained, and a stage that teaches it answers."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSeq2SeqLM

from stylestudio.backends.generation.t5 import streamline
from stylestudio.backends.runtime import loading
from stylestudio.backends.runtime.adapter import WEIGHTS_FILE, base_of
from stylestudio.backends.runtime.hub import Checkpoint, fetch
from stylestudio.backends.training.loop import descend
from stylestudio.backends.training.precision import mixed_precision, trains_in_bf16
from stylestudio.core.errors import UserError

_RANK = 16
_BATCH_TOKENS = 1000  # Of prompts and answers together.
_WARM_UP_STEPS = 15


def t5_checkpoint(name: str) -> Checkpoint:
    if loading.load_config(checkpoint := fetch(name)).model_type != "t5":
        raise UserError(f"{name} is not a T5 model. Name one such as google/flan-t5-base.")
    return checkpoint


class Adapted:
    def __init__(self, base: str, folder: Path | None = None) -> None:
        """With a `folder`, it starts from the adapter there."""
        loading.import_bitsandbytes_offline()  # Or PEFT imports it.
        from peft import LoraConfig, PeftModel, get_peft_model

        checkpoint = t5_checkpoint(base)
        self.tokenizer = loading.load_tokenizer(checkpoint)
        model = loading.load_model(AutoModelForSeq2SeqLM, checkpoint)
        model = model.bfloat16() if trains_in_bf16() else model
        new = LoraConfig(task_type="SEQ_2_SEQ_LM", r=_RANK, lora_alpha=2 * _RANK, target_modules="all-linear")
        self._peft: Any = (
            PeftModel.from_pretrained(model, folder, is_trainable=True)
            if folder
            else get_peft_model(model, new)
        )
        self._peft.active_peft_config.base_model_name_or_path = base
        self.model = self._peft.get_base_model().eval()  # One pass needs no dropout.
        streamline(model)
        self.weights = nn.ParameterList(each for each in model.parameters() if each.requires_grad)

    @classmethod
    def open(cls, folder: Path) -> "Adapted":
        return cls(base_of(folder), folder)

    def encode(self, text: str) -> list[int]:
        return self.tokenizer(text, split_special_tokens=True)["input_ids"]

    def padded(self, rows: Sequence[Sequence[int]]) -> Tensor:
        """T5 pads with zero."""
        return pad_sequence(list(map(torch.tensor, rows)), batch_first=True).to(self.model.device)

    def save(self, folder: Path) -> None:
        from peft import get_peft_model_state_dict

        weights = get_peft_model_state_dict(self._peft, save_embedding_layers=False)
        config = self._peft.active_peft_config
        config.target_modules = sorted(config.target_modules)
        config.save_pretrained(folder)
        partial = folder / f"{WEIGHTS_FILE}.partial"
        save_file({name: each.half().cpu() for name, each in weights.items()}, partial)
        partial.replace(folder / WEIGHTS_FILE)


class Answering:
    """One pass of maximum likelihood over prompts and their answers, in batches of like length."""

    def __init__(self, adapted: Adapted, lessons: Sequence[tuple[str, str]], rate: float, seed: int) -> None:
        self._adapted, self._rate = adapted, rate
        encoded = [(adapted.encode(prompt), adapted.encode(answer)) for prompt, answer in lessons]
        random.Random(seed).shuffle(encoded)
        self._batches: list[list[tuple[list[int], list[int]]]] = [[]]
        for prompt, answer in sorted(encoded, key=lambda each: (len(each[1]) // 3, len(each[0]))):
            if len(self._batches[-1]) * (len(prompt) + len(answer)) >= _BATCH_TOKENS:
                self._batches.append([])
            self._batches[-1].append((prompt, answer))
        random.Random(seed).shuffle(self._batches)
        self.steps = len(self._batches)
        self._optimizer = torch.optim.Adam(adapted.weights, rate, betas=(0.9, 0.98), fused=True)
        self.parts = {"adapter": adapted.weights, "optimizer": self._optimizer}

    def step(self, number: int, rng: random.Random) -> dict[str, float]:
        adapted = self._adapted
        prompts, answers = map(adapted.padded, zip(*self._batches[number], strict=True))
        with mixed_precision():
            loss = adapted.model(
                input_ids=prompts,
                attention_mask=prompts != 0,
                labels=answers.masked_fill(answers == 0, -100),
                use_cache=False,
            ).loss
        share = min((number + 1) / _WARM_UP_STEPS, 1, 1.5 * (1 - number / self.steps))
        descend(self._optimizer, loss, self._rate * share)
        return {"likelihood loss": loss.item()}
