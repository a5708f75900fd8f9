"""A quicker way to generate with T5, whose batch shrinks as its rows end."""

from collections.abc import Callable
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers.activations import NewGELUActivation

from stylestudio.backends.generation.decoding import Row

_SHRINKS_AT = 0.75  # Of the rows still open. Shrinking copies the cache, so it waits for several.


def streamline(model: Any) -> None:
    """The same arithmetic in fewer passes over memory, which saves a third of a CPU's time."""
    for layer in list(model.modules()):
        if hasattr(layer, "config") and model.device.type == "cpu":
            layer.config._attn_implementation = "eager"
        if hasattr(layer, "lora_A"):
            layer.cast_input_dtype_enabled = False
        if isinstance(getattr(layer, "act", None), NewGELUActivation):
            layer.act = torch.nn.GELU("tanh")


class T5Engine:
    def __init__(self, model: Any) -> None:
        self._model = model
        streamline(model)

    def complete(self, rows: list[Row], tick: Callable[[], None]) -> None:
        model, prompts = self._model, [torch.tensor(row.prompt_tokens) for row in rows]
        tokens, mask = (
            pad_sequence(each, batch_first=True).to(model.device)
            for each in (prompts, list(map(torch.ones_like, prompts)))
        )
        encoded, cache = model.encoder(input_ids=tokens, attention_mask=mask).last_hidden_state, None
        last = tokens.new_full((len(rows),), model.config.decoder_start_token_id)
        while True:
            output = model(
                encoder_outputs=(encoded,),
                attention_mask=mask,
                decoder_input_ids=last[:, None],
                cache=cache,
                use_cache=True,
            )
            steps = zip(rows, output.logits[:, 0].float(), strict=True)
            last = last.new_tensor([0 if row.completion else row.advance(logits) for row, logits in steps])
            cache, going = output.cache, [at for at, row in enumerate(rows) if not row.completion]
            tick()
            if not going:
                return
            if len(going) <= _SHRINKS_AT * len(rows):
                cache.batch_select_indices(last.new_tensor(going))
                rows, encoded, mask, last = (
                    [rows[at] for at in going],
                    encoded[going],
                    mask[going],
                    last[going],
                )
