"""Rebuild the adapter in models/rewriter. A finished stage is kept, so a second call resumes.

It learns to rebuild sentences from their paraphrases. Then it rewrites real sentences, and is tuned on those of its
own outputs that pass the search's checks.
"""

import random
import shutil
from collections import defaultdict
from itertools import compress
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from reference_data import parser_with_data, stored_cache
from rewriter_pairs import Pair, real_sentences, translated_pairs, written_pairs
from safetensors.torch import load_file, save_file
from transformers import AutoModelForSeq2SeqLM

from stylestudio.backends import loading
from stylestudio.backends.hub import fetch
from stylestudio.backends.linear import can_pack
from stylestudio.backends.rewriter import REGISTERS, SETTINGS_FILE, WEIGHTS_FILE, Wish, load_rewriter
from stylestudio.cli.output import ProgressPrinter
from stylestudio.paths import shipped
from stylestudio.progress import listening, report
from stylestudio.search.checks import ModelChecks
from stylestudio.search.faithfulness import words_of
from stylestudio.search.rewording import wish_for
from stylestudio.search.salvaging import usable_changes
from stylestudio.text.editing import Change, apply

BASE = "facebook/bart-base"
RANK = 16
BATCH = 12
PRACTICE_SENTENCES = 900
PRACTICE_PENALTY = 1.5  # On the sentence's own function words, so that it tries others.


def train(pairs: list[Pair], start: Path | None, out: Path, *, epochs: int, rate: float) -> None:
    torch.manual_seed(0)
    checkpoint = fetch(BASE)
    base, tokenizer = (
        loading.load_model(AutoModelForSeq2SeqLM, checkpoint),
        loading.load_tokenizer(checkpoint),
    )
    settings = LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules="all-linear", task_type="SEQ_2_SEQ_LM")
    model = (
        PeftModel.from_pretrained(base, start, is_trainable=True) if start else get_peft_model(base, settings)
    )
    schedule = _schedule(pairs, epochs)
    weights = [each for each in model.parameters() if each.requires_grad]
    optimizer = torch.optim.AdamW(weights, rate, fused=True)
    for step, batch in enumerate(schedule):
        report(f"Training {out.name} on {len(pairs):,} pairs", step, len(schedule))
        optimizer.param_groups[0]["lr"] = rate * min((step + 1) / 10, 1, 2 * (1 - step / len(schedule)))
        with torch.autocast(model.device.type, torch.bfloat16, enabled=can_pack(torch.bfloat16)):
            loss = _loss(model, tokenizer, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        optimizer.zero_grad()
    model.peft_config["default"].base_model_name_or_path = BASE
    model.save_pretrained(out, save_embedding_layers=False)
    halved = {name: tensor.half() for name, tensor in load_file(out / WEIGHTS_FILE).items()}
    save_file(halved, out / WEIGHTS_FILE)


def _schedule(pairs: list[Pair], epochs: int) -> list[list[Pair]]:
    rng, schedule = random.Random(0), []
    for _ in range(epochs):
        order = sorted(pairs, key=lambda pair: len(pair[1]) + 15 * rng.random())
        batches = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
        schedule += rng.sample(batches, len(batches))
    return schedule


def _loss(model: Any, tokenizer: Any, batch: list[Pair]) -> torch.Tensor:
    inputs, answers = (
        tokenizer(texts, padding=True, return_tensors="pt").to(model.device)
        for texts in ([wish.prompt for wish, _ in batch], [wanted for _, wanted in batch])
    )
    return model(**inputs, labels=answers["input_ids"].masked_fill(answers["attention_mask"] == 0, -100)).loss


def own_pairs(adapter: Path, sentences: list[str]) -> list[Pair]:
    """Both ways: to the rewrite, and from it back to the real sentence."""
    wishes = [
        wish_for(each, REGISTERS[at % 3], dict.fromkeys(words_of(each), -PRACTICE_PENALTY))
        for at, each in enumerate(sentences)
    ]
    written = zip(wishes, load_rewriter(str(adapter)).rewrite(wishes), strict=True)
    tried = [
        (wish, change) for wish, text in written if text for change in usable_changes(wish.sentence, text)
    ]
    passed = ModelChecks().passes([(wish.sentence, apply(wish.sentence, [change])) for wish, change in tried])
    changes: dict[Wish, list[Change]] = defaultdict(list)
    for wish, change in compress(tried, passed):
        changes[wish].append(change)
    print(f"{len(changes)} of {len(wishes)} rewrites had a part that passed the checks.")
    kept = [(wish, apply(wish.sentence, own)) for wish, own in changes.items()]
    return kept + [(Wish(text, "plain"), wish.sentence) for wish, text in kept]


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--work", type=Path, required=True, help="a folder for each stage's adapter")
    parser.add_argument("--first-stage-only", action="store_true", help="stop there, and ship nothing")
    options = parser.parse_args()
    first, second = options.work / "paraphrases", options.work / "own-outputs"
    with ProgressPrinter() as printer, listening(printer), stored_cache():
        if not (first / WEIGHTS_FILE).exists():
            train(written_pairs() + translated_pairs(options.data), None, first, epochs=2, rate=6e-4)
        if options.first_stage_only:
            return
        if not (second / WEIGHTS_FILE).exists():
            own = own_pairs(first, real_sentences(options.data, PRACTICE_SENTENCES))
            train(
                own + random.Random(0).sample(written_pairs(), len(own)), first, second, epochs=1, rate=3e-4
            )
    for name in (SETTINGS_FILE, WEIGHTS_FILE):
        shutil.copyfile(second / name, shipped("models") / "rewriter" / name)


if __name__ == "__main__":
    main()
