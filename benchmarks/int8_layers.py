"""What int8 gains in speed and loses in perplexity, on the profile's rewriter."""

import time
from collections.abc import Callable
from itertools import islice
from typing import Any

import torch
from reference_data import parser_with_data, running_words
from transformers import AutoModelForCausalLM

from stylestudio.backends.generation.packed import PackedEngine
from stylestudio.backends.generation.packed_attention import Prefix
from stylestudio.backends.generation.pooled import Pool
from stylestudio.backends.runtime import int8, loading
from stylestudio.backends.runtime.catalogue import choose_profile
from stylestudio.backends.runtime.hub import Checkpoint, fetch
from stylestudio.backends.runtime.linear import PackedLinear
from stylestudio.io.tables import Table, to_markdown

WORDS = 400
ROWS = (8, 32, 256)
_SHAPE = 11008, 2048  # The default model's largest layers.
_LAYERS = 4  # More than a cache holds.


def speed_table() -> Table:
    weights = [torch.randn(_SHAPE) for _ in range(_LAYERS)]
    ways: dict[str, Callable[[torch.Tensor], Any]] = {
        "float32, packed": lambda weight: PackedLinear(weight, None, torch.float32),
        "int8, oneDNN": lambda weight: int8.Int8Linear(weight.to(torch.int8), torch.ones(len(weight))),
        "int8, as chosen for this CPU": lambda weight: int8.Int8Linear(*int8.quantize(weight)),
    }
    cells = []
    for name, make in ways.items():
        layers = list(map(make, weights))
        cells.append([name, *(f"{min(_seconds(layers, rows) for _ in range(3)) * 1e3:.1f}" for rows in ROWS)])
    caption = f"Milliseconds for one {_SHAPE[0]} by {_SHAPE[1]} layer, on {torch.get_num_threads()} threads."
    return Table(caption, ["", *(f"{rows} rows" for rows in ROWS)], cells)


def _seconds(layers: list[Any], rows: int) -> float:
    inputs, start = torch.randn(rows, _SHAPE[1]), time.perf_counter()
    for layer in layers:
        layer(inputs)
    return (time.perf_counter() - start) / len(layers)


def _as_generating(checkpoint: Checkpoint, tokens: torch.Tensor) -> Any:
    """With the keys and values rounded too, where they are pooled."""
    model, count = int8.load_model(checkpoint, loading.load_config(checkpoint)), tokens.shape[1]
    if not (kernel := int8.own_kernel()):
        return model(input_ids=tokens)
    PackedEngine(model, kernel)
    pool = Pool(kernel, Prefix(), model.config.num_hidden_layers, 1, count, count)
    pool.plan([0], [count], model.device)
    return model(input_ids=tokens, use_cache=False, memory=pool, tick=lambda: None)


def quality_table(text: str) -> Table:
    checkpoint = fetch(choose_profile().models["rewriter"])
    tokens = loading.load_tokenizer(checkpoint)(text, return_tensors="pt")["input_ids"]
    plain = AutoModelForCausalLM.from_pretrained(checkpoint.folder, dtype=torch.bfloat16, use_kernels=False)
    outputs = {"int8": _as_generating(checkpoint, tokens), "bf16": plain(input_ids=tokens)}
    logits = {name: own.logits[0, :-1].float() for name, own in outputs.items()}
    cells = [
        [
            name,
            f"{torch.nn.functional.cross_entropy(own, tokens[0, 1:]).exp():.2f}",
            f"{(own.argmax(1) == logits['bf16'].argmax(1)).float().mean():.0%}",
        ]
        for name, own in logits.items()
    ]
    return Table(
        f"{checkpoint.name} on {WORDS} words of essays.", ["", "Perplexity", "Same top token"], cells
    )


if __name__ == "__main__":
    data = parser_with_data(__doc__).parse_args().data
    with torch.inference_mode():
        print(to_markdown(speed_table()), flush=True)
        print(to_markdown(quality_table("".join(islice(running_words(data), WORDS)))))
