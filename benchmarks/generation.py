"""Time STYLL's step 3 on one real author pair, against calling transformers' `generate` once a post."""

import json
import re
import sys
import time
from collections.abc import Sequence
from typing import Any

import torch
from reference_data import parser_with_data, split_corpus, stored_cache
from transformers import AutoModelForCausalLM

from stylestudio.backends import loading
from stylestudio.backends.catalogue import choose_profile
from stylestudio.backends.hub import fetch
from stylestudio.backends.language import LocalModel
from stylestudio.backends.prompts import Prompt
from stylestudio.imitation.base import Options
from stylestudio.imitation.styll import Styll

Tokens = list[tuple[int, ...]]


def ours(name: str, prompts: Sequence[Prompt]) -> tuple[float, Tokens]:
    model = LocalModel(fetch(name))  # A new one, which has not seen the prefix.
    model.generate([Prompt("Warming up", 2)])
    start = time.perf_counter()
    completions = model.generate(prompts)
    return time.perf_counter() - start, [completion.tokens for completion in completions]


def plain_loop(name: str, prompts: Sequence[Prompt]) -> tuple[float, Tokens]:
    model, tokenizer = (
        loading.load_model(AutoModelForCausalLM, fetch(name)),
        loading.load_tokenizer(fetch(name)),
    )

    def generate(prompt: Prompt) -> tuple[int, ...]:
        inputs = tokenizer(prompt.text, return_tensors="pt").to(model.device)
        length = inputs["input_ids"].shape[1]

        def stopped(tokens: Any, *_: Any, **__: Any) -> Any:
            found = prompt.stop and re.search(prompt.stop, tokenizer.decode(tokens[0, length:]))
            return torch.tensor([bool(found)], device=model.device)

        output = model.generate(
            **inputs, max_new_tokens=prompt.max_tokens, do_sample=False, stopping_criteria=[stopped]
        )
        return tuple(output[0, length:].tolist())

    generate(Prompt("Warming up", 2))
    start = time.perf_counter()
    tokens = [generate(prompt) for prompt in prompts]
    return time.perf_counter() - start, tokens


def main() -> int:
    parser = parser_with_data(__doc__)
    parser.add_argument("--source", default="single-s01")
    parser.add_argument("--target", default="single-t01")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    texts = split_corpus(options.data, options.source.split("-")[0]).texts
    with stored_cache():
        fitted = Styll(Options()).fit(texts[options.target])
        prompts = fitted.prompts(texts[options.source])
    name = choose_profile().models["rewriter"]
    (fast, our_tokens), (slow, their_tokens) = ours(name, prompts), plain_loop(name, prompts)
    same = sum(mine == theirs for mine, theirs in zip(our_tokens, their_tokens, strict=True))
    if options.json:
        seconds = {"stylestudio": round(fast, 2), "transformers": round(slow, 2)}
        print(json.dumps({"seconds": seconds, "model": name, "posts": len(prompts), "same_tokens": same}))
    else:
        print(f"{name}, {torch.get_num_threads()} threads")
        print(f"{fast:.1f} s against {slow:.1f} s, {slow / fast:.1f} times as fast")
        print(f"The same greedy tokens for {same} of {len(prompts)} posts")
    return 0 if same == len(prompts) else 1


if __name__ == "__main__":
    sys.exit(main())
