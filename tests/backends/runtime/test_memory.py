import gc
import shutil

import psutil
import pytest
import torch
from transformers import AutoModelForTokenClassification, DebertaV2Config, DebertaV2Model

from stylestudio.backends.generation.language import LocalModel
from stylestudio.backends.generation.packed import PackedEngine
from stylestudio.backends.generation.prompts import Prompt
from stylestudio.backends.runtime import eviction
from stylestudio.backends.runtime.catalogue import meter_model
from stylestudio.backends.runtime.deberta import skip_unused_distances
from stylestudio.backends.runtime.eviction import Resident
from stylestudio.backends.runtime.hub import Checkpoint, fetch
from stylestudio.backends.runtime.int8 import quantize_encoder
from stylestudio.backends.runtime.linear import pack_layers
from stylestudio.backends.runtime.loading import load_model
from stylestudio.core.errors import ModelUnavailable

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def test_the_model_used_longest_ago_makes_room_and_comes_back(monkeypatch):
    monkeypatch.setattr(eviction, "_loaded", type(eviction._loaded)())
    monkeypatch.setenv("STYLESTUDIO_MODEL_MEMORY_GB", "0.001")
    first, second, third = models = [Resident(lambda: torch.nn.Linear(1000, 100)) for _ in range(3)]
    for used in (first, second, first, third):
        used.get()
    assert [each.is_loaded for each in models] == [True, False, True]
    assert second.get().out_features == 100
    assert [each.is_loaded for each in models] == [False, True, True]


@pytest.mark.model
def test_a_batch_that_runs_out_of_memory_is_halved_and_gives_the_same_text(monkeypatch):
    model, step, room = LocalModel(fetch(SMALL)), PackedEngine._step, 2
    prompts = [Prompt(f"Count: {start}, {start + 1}, {start + 2},", 4) for start in range(6)]
    expected = model.generate(prompts)

    def cramped(engine, live, *rest):
        if len(live) > room and live[0][0].tokens:
            raise torch.OutOfMemoryError
        step(engine, live, *rest)

    monkeypatch.setattr(PackedEngine, "_step", cramped)
    assert model.generate(prompts) == expected
    room = 0
    with pytest.raises(ModelUnavailable, match="out of memory on a single prompt"):
        model.generate(prompts)


@pytest.mark.model
@pytest.mark.parametrize("prepare", [quantize_encoder, pack_layers])
def test_a_converted_encoder_lets_go_of_its_file(prepare, tmp_path):
    checkpoint = fetch(meter_model("cased_names"))
    copy = Checkpoint("copy", shutil.copytree(checkpoint.folder, tmp_path / "copy"), "0")

    def is_mapped():
        gc.collect()
        return any(str(copy.folder) in each.path for each in psutil.Process().memory_maps())

    model = load_model(AutoModelForTokenClassification, copy)
    assert is_mapped()
    prepare(model)
    assert not is_mapped()


@pytest.mark.parametrize("length", [1, 5, 40])
def test_deberta_gives_the_same_without_its_unused_distances(length):
    torch.manual_seed(0)
    config = DebertaV2Config(
        vocab_size=50,
        hidden_size=32,
        intermediate_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        initializer_range=0.5,
        relative_attention=True,
        position_buckets=16,
        pos_att_type=["p2c", "c2p"],
        share_att_key=True,
    )
    model, tokens = DebertaV2Model(config).eval(), torch.randint(50, (2, length))
    expected = model(tokens).last_hidden_state
    assert torch.allclose(skip_unused_distances(model)(tokens).last_hidden_state, expected, atol=1e-4)
    assert model.encoder.layer[0].attention.self.pos_ebd_size == min(length, 16)
