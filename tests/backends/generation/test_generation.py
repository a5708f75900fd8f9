"""Both engines must give what transformers' own `generate` gives, prompt by prompt."""

import shutil

import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer

from stylestudio.backends.generation import packed, padded
from stylestudio.backends.generation.language import load_language_model
from stylestudio.backends.generation.prompts import Prompt
from stylestudio.backends.runtime import int8
from stylestudio.backends.runtime.hub import fetch
from stylestudio.backends.runtime.linear import can_pack
from stylestudio.core.errors import Cancelled, UserError
from stylestudio.core.progress import listening

pytestmark = pytest.mark.model

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PREFIX = "Copy each line.\nLine: the red door is shut\nCopy: the red door is shut\nLine:"
LINES = ["a cat", "we walked along the river until the old mill came into view", "it is 5 past nine"]
TEXTS = [f"{PREFIX} {line}\nCopy:" for line in LINES]


def plain_tokens(folder, texts, limits, auto_class=AutoModelForCausalLM):
    model = auto_class.from_pretrained(folder, dtype=torch.float32)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    results = []
    for text, limit in zip(texts, limits, strict=True):
        ids = tokenizer(text, return_tensors="pt").input_ids
        output = model.generate(
            ids, attention_mask=torch.ones_like(ids), max_new_tokens=limit, do_sample=False
        )
        results.append(tuple(output[0, 1 if model.config.is_encoder_decoder else ids.shape[1] :].tolist()))
    return results


def random_checkpoint(folder, architecture, **settings):
    tokenizer = AutoTokenizer.from_pretrained(fetch(SMALL).folder)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "num_key_value_heads": 2}
    sizes |= {
        "intermediate_size": 32,
        "ffn_dim": 32,
        "word_embed_proj_dim": 32,
        "rotary_dim": 4,
        "head_dim": 8,
    }
    # Large weights make the output depend on every position, so that a wrong mask shows.
    config = AutoConfig.for_model(
        architecture, vocab_size=len(tokenizer), initializer_range=0.5, init_std=0.5, **sizes, **settings
    )
    config.eos_token_id = tokenizer.eos_token_id
    torch.manual_seed(0)
    AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    for file in fetch(SMALL).folder.glob("tokenizer*"):
        shutil.copy(file, folder)
    return str(folder)


@pytest.mark.parametrize(
    ("architecture", "window"),
    [*((name, None) for name in packed.ARCHITECTURES + padded.PREFIX_SHARING_ARCHITECTURES), ("mistral", 8)],
)
def test_each_architecture_gives_the_plain_loops_tokens(tmp_path, architecture, window):
    own = {"pad_token_id": 0, "no_rope_layer_interval": 2} if architecture == "smollm3" else {}
    folder = random_checkpoint(tmp_path / "model", architecture, sliding_window=window, **own)
    limits = [3, 9, 6]
    completions = load_language_model(folder).generate(list(map(Prompt, TEXTS, limits)))
    assert [completion.tokens for completion in completions] == plain_tokens(folder, TEXTS, limits)


def test_a_real_model_gives_the_plain_loops_tokens_in_fewer_steps_than_tokens():
    model, steps = load_language_model(SMALL), []
    model.generate([Prompt(TEXTS[0], 1)])
    with listening(steps.append):
        completions = model.generate([Prompt(text, 12) for text in TEXTS[1:]])
    assert [c.tokens for c in completions] == plain_tokens(fetch(SMALL).folder, TEXTS[1:], [12, 12])
    assert completions[0].text.startswith(" we walked along the river")
    assert len(steps) < 12


def test_an_encoder_decoder_gives_the_plain_loops_tokens():
    texts = ["Translate to German: The house is small.", "Answer yes or no. Is ice cold, most of the time?"]
    completions = load_language_model("google/flan-t5-small").generate([Prompt(text, 12) for text in texts])
    expected = plain_tokens(fetch("google/flan-t5-small").folder, texts, [12, 12], AutoModelForSeq2SeqLM)
    assert [completion.tokens for completion in completions] == expected
    assert "Haus" in completions[0].text


@pytest.mark.parametrize("architecture", ["llama", "bloom"])
def test_the_shared_prefix_goes_through_the_model_once(tmp_path, architecture):
    model = load_language_model(random_checkpoint(tmp_path / "model", architecture))
    prefix, fed = "word " * 300, []

    def count(module, inputs):
        if isinstance(module, torch.nn.Embedding):
            fed.append(inputs[0].numel())

    with torch.nn.modules.module.register_module_forward_pre_hook(count):
        model.generate([Prompt(prefix + ending, 2) for ending in ("cat", "dog", "bird")])
    assert 300 <= sum(fed) < 330


def test_a_stop_ends_the_text_and_a_limit_is_reported():
    stopped, cut = load_language_model(SMALL).generate([Prompt(TEXTS[2], 20, stop="\n"), Prompt(TEXTS[1], 2)])
    assert (stopped.text, stopped.truncated) == (" it is 5 past nine", False)
    assert (cut.text, cut.truncated) == (" we walked", True)


def test_a_sample_depends_on_its_seed_and_not_on_its_batch():
    model = load_language_model(SMALL)
    prompts = [Prompt("My favourite", 6, temperature=1.0, top_p=0.9, seed=seed) for seed in range(3)]
    together = model.generate(prompts)
    assert model.generate(prompts[1:2]) == together[1:2]
    assert len({completion.text for completion in together}) == 3


def test_twins_that_part_ways_write_what_each_would_alone():
    model = load_language_model(SMALL)
    prompts = [
        Prompt(text, 4 + 2 * seed, temperature=0.5 * bool(seed), top_p=0.9, seed=seed)
        for text in ("Once upon a", "The weather in the north is usually")
        for seed in range(4)
    ]
    assert model.generate(prompts) == [model.generate([each])[0] for each in prompts]


def test_the_model_still_works_after_a_cancel():
    model, seen = load_language_model(SMALL), []
    expected = model.generate([Prompt(TEXTS[2], 5)])

    def cancel_midway(progress):
        seen.append(progress)
        if len(seen) == 2:
            raise Cancelled

    with listening(cancel_midway), pytest.raises(Cancelled):
        model.generate([Prompt(PREFIX + " and on" * 300, 5)])
    assert model.generate([Prompt(TEXTS[2], 5)]) == expected


def test_a_prompt_beyond_the_context_is_refused_not_cut():
    with pytest.raises(UserError, match="reads at most 8192"):
        load_language_model(SMALL).generate([Prompt("word " * 9000, 5)])


@pytest.mark.parametrize(
    ("name", "precision", "layers"),
    [
        (SMALL, "int8", int8.__name__),
        (SMALL, "nf4", "bitsandbytes"),
        ("openai-community/gpt2", "int8", "bitsandbytes"),
    ],
)
def test_a_quantized_model_generates_and_says_so(name, precision, layers):
    model = load_language_model(name, precision)
    assert "Thursday" in model.generate([Prompt("Monday, Tuesday, Wednesday,", 3)])[0].text
    assert model.signature.endswith(f"/{precision}")
    assert any(type(module).__module__.startswith(layers) for module in model._running.get().model.modules())


@pytest.mark.skipif(not int8.own_kernel(), reason="this CPU has no kernel of our own")
def test_rows_that_share_and_reuse_pooled_cells_each_copy_their_own_line(monkeypatch):
    monkeypatch.setattr("stylestudio.backends.generation.language._POOLED_ROWS", 3)
    prompts = [Prompt(text, most, stop="\n") for text in TEXTS for most in (20, 30)]
    written = load_language_model(SMALL, "int8").generate(prompts)
    assert [each.text.strip() for each in written] == [line for line in LINES for _ in range(2)]


@pytest.mark.skipif(not can_pack(torch.bfloat16), reason="this CPU has no bfloat16 arithmetic")
def test_bfloat16_generates_in_less_memory_and_says_so():
    full, half = (load_language_model(SMALL, precision) for precision in ("full", "bf16"))
    for model in (full, half):
        assert "Thursday" in model.generate([Prompt("Monday, Tuesday, Wednesday,", 3)])[0].text
    assert half.loaded_bytes < 0.7 * full.loaded_bytes
    assert half.signature.endswith("/bf16")


def test_a_short_answer_is_handed_over_before_a_long_one_ends():
    events = []
    prompts = [Prompt("1, 2, 3, 4,", 30), Prompt("Monday, Tuesday,", 1)]
    with listening(lambda _: events.append("step")):
        load_language_model(SMALL).generate(prompts, finished=lambda index, _: events.append(index))
    assert events[events.index(1) : events.index(0)].count("step") > 5
