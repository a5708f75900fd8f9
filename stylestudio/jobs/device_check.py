"""Does this machine run the model layer? Everything is built on the spot, so no download is needed."""

import math
import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import AutoModel, LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

from stylestudio.anonymization.dataset import Document
from stylestudio.anonymization.methods.gan.settings import SIZES, Objective
from stylestudio.anonymization.methods.gan.storage import PRETRAINED_FILE, shipped_folder
from stylestudio.anonymization.methods.gan.training.adversarial import Adversarial
from stylestudio.anonymization.methods.gan.training.collapse import CollapseWatch
from stylestudio.anonymization.methods.gan.training.learners import PaperLearner
from stylestudio.backends.embeddings.batches import embed_whole, unit
from stylestudio.backends.generation.language import LocalModel
from stylestudio.backends.generation.prompts import Prompt
from stylestudio.backends.runtime import int8, loading
from stylestudio.backends.runtime.hub import Checkpoint, fetch
from stylestudio.core.errors import UserError
from stylestudio.core.progress import report
from stylestudio.io.demo import demo_corpus
from stylestudio.io.tables import Table

_POSTS = 16
_PROMPT_TOKENS = 6
_NEW_TOKENS = 10
_TRAINING_STEPS = 80
_LEAST_AGREEMENT = 0.9
_LEAST_COSINE = 0.999
_GAN_STEPS = 3

Row = tuple[bool, list[str]]


def check_device() -> tuple[Table, bool]:
    texts = [post.text for post in demo_corpus().posts if len(post.text.split()) > 16][:_POSTS]
    with TemporaryDirectory() as folder:
        checkpoint, prompts, expected = _small_model(Path(folder), texts)
        rows = {
            f"generator, {precision}": _generation(checkpoint, precision, prompts, expected)
            for precision in ("full", "int8", "nf4")
        }
        int8.quantized_file(checkpoint).unlink(missing_ok=True)
        rows["encoder"] = _encoding(checkpoint, texts)
    rows["GAN training"] = _gan_steps()
    name = torch.cuda.get_device_name() if loading.device() == "cuda" else "the CPU, not a GPU"
    cells = [[label, "passed" if passed else "FAILED", *rest] for label, (passed, rest) in rows.items()]
    table = Table(
        f"On {name}, with torch {torch.__version__}.",
        ["Check", "Result", "Against float32", "Speed", "Memory"],
        cells,
        [
            "The model is tiny, so its speed and memory show that each path works, not what a large model gains."
        ],
    )
    return table, all(passed for passed, _ in rows.values())


def _small_model(folder: Path, texts: list[str]) -> tuple[Checkpoint, list[Prompt], list[list[int]]]:
    """It learns the texts by heart: an untrained model's choices are near ties, which any rounding changes."""
    pieces = ByteLevelBPETokenizer()
    pieces.train_from_iterator(texts, 600, min_frequency=1, show_progress=False, special_tokens=["</s>"])
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=pieces._tokenizer, eos_token="</s>", pad_token="</s>"
    )
    tokens = torch.tensor([row[: _PROMPT_TOKENS + _NEW_TOKENS] for row in tokenizer(texts)["input_ids"]])
    torch.manual_seed(0)
    sizes = {"hidden_size": 128, "intermediate_size": 256, "num_hidden_layers": 2, "num_attention_heads": 4}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=len(tokenizer), eos_token_id=0, **sizes))
    optimizer = torch.optim.AdamW(model.parameters(), 3e-3)
    for step in range(_TRAINING_STEPS):
        report("Training a small model", step, _TRAINING_STEPS)
        model(tokens, labels=tokens).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    starts = tokens[:, :_PROMPT_TOKENS]
    expected = model.generate(starts, attention_mask=torch.ones_like(starts), max_new_tokens=_NEW_TOKENS)
    prompts = [Prompt(tokenizer.decode(start), _NEW_TOKENS) for start in starts]
    return fetch(str(folder)), prompts, expected[:, _PROMPT_TOKENS:].tolist()


def _generation(
    checkpoint: Checkpoint, precision: str, prompts: list[Prompt], expected: list[list[int]]
) -> Row:
    _forget_peak()
    try:
        model = LocalModel(checkpoint, precision)
        model.generate(prompts[:1])
    except UserError as error:
        return False, [str(error), "", ""]
    start = time.perf_counter()
    written = [each.tokens for each in model.generate(prompts)]
    speed = sum(map(len, written)) / (time.perf_counter() - start)
    same = sum(list(own) == other for own, other in zip(written, expected, strict=True))
    memory = f"{model.loaded_bytes / 1e6:.1f} MB of weights{_peak()}"
    return same >= _LEAST_AGREEMENT * len(prompts), [
        f"{same} of {len(prompts)} completions the same",
        f"{speed:,.0f} tokens a second",
        memory,
    ]


def _encoding(checkpoint: Checkpoint, texts: list[str]) -> Row:
    _forget_peak()
    tokenizer = loading.load_tokenizer(checkpoint)
    expected = unit(embed_whole(tokenizer, loading.load_model(AutoModel, checkpoint), texts, 256))
    resident = loading.resident_encoder(AutoModel, checkpoint)
    model, start = resident.get(), time.perf_counter()
    cosine = (unit(embed_whole(tokenizer, model, texts, 256)) * expected).sum(1).min()
    speed = len(texts) / (time.perf_counter() - start)
    return bool(cosine >= _LEAST_COSINE), [
        f"least cosine {cosine:.4f}, in {str(model.dtype).removeprefix('torch.')}",
        f"{speed:,.0f} posts a second",
        f"{resident.bytes / 1e6:.1f} MB of weights{_peak()}",
    ]


def _gan_steps() -> Row:
    _forget_peak()
    learner, size = PaperLearner(shipped_folder() / PRETRAINED_FILE, synonyms_only=False), SIZES["tiny"]
    generator = learner.network
    before = torch.nn.utils.parameters_to_vector(generator.parameters()).detach().clone()
    documents = [Document(post.author, post.text, (post.text.lower(),)) for post in demo_corpus().posts]
    watch = CollapseWatch(learner.tokens, lambda _: None)
    stage = Adversarial(learner, learner.examples(documents), size, Objective(), watch)
    start, rng = time.perf_counter(), random.Random(0)
    losses = [stage.step(size.warm_up_steps + step, rng) for step in range(_GAN_STEPS)]
    speed = _GAN_STEPS / (time.perf_counter() - start)
    finite = all(math.isfinite(value) for step in losses for value in step.values())
    moved = not torch.equal(before, torch.nn.utils.parameters_to_vector(generator.parameters()))
    return finite and moved, ["", f"{speed:.1f} steps a second", _peak().removeprefix(", ")]


def _forget_peak() -> None:
    if loading.device() == "cuda":
        torch.cuda.reset_peak_memory_stats()


def _peak() -> str:
    return (
        f", {torch.cuda.max_memory_allocated() / 1e6:.0f} MB at the peak"
        if loading.device() == "cuda"
        else ""
    )
