import json
import shutil
from types import SimpleNamespace

import huggingface_hub
import pytest

from stylestudio import ModelUnavailable, UserError
from stylestudio.backends.generation.language import load_language_model
from stylestudio.backends.generation.prompts import Prompt
from stylestudio.backends.runtime import catalogue, hub, loading
from stylestudio.backends.runtime.memo import MemoryCache, caching_in, remember_texts
from stylestudio.core.progress import listening
from tests.backends.generation.test_generation import random_checkpoint


@pytest.mark.parametrize(("free", "profile"), [(0, "cpu"), (4e9, "cpu"), (16e9, "gpu")])
def test_the_hardware_picks_the_profile(monkeypatch, free, profile):
    monkeypatch.delenv("STYLESTUDIO_PROFILE")
    monkeypatch.setattr(catalogue, "free_gpu_bytes", lambda: free)
    assert catalogue.choose_profile().name == profile


@pytest.mark.parametrize(("free", "precision"), [(8e9, "nf4"), (16e9, "int8")])
def test_free_memory_picks_the_quantization(free, precision):
    assert loading.quantization_for(7_600_000_000, free) == precision


def test_an_argument_beats_the_environment_which_beats_the_profile(monkeypatch):
    monkeypatch.setenv("STYLESTUDIO_PROFILE", "paper")
    monkeypatch.setenv("STYLESTUDIO_MODEL_DESCRIBER", "from/environment")
    monkeypatch.setenv("STYLESTUDIO_MODEL_PARAPHRASER", "from/environment")
    models = catalogue.choose_profile({"describer": "from/argument"}).models
    assert [models[role] for role in catalogue.LANGUAGE_ROLES] == [
        "from/environment",
        "from/argument",
        "bigscience/bloom-7b1",
    ]


def test_an_unknown_profile_lists_the_real_ones(monkeypatch):
    monkeypatch.setenv("STYLESTUDIO_PROFILE", "cpus")
    with pytest.raises(UserError, match="Did you mean 'cpu'"):
        catalogue.choose_profile()


def test_a_failed_download_says_how_to_fix_it(monkeypatch):
    def offline(*_, **__):
        raise ConnectionError("no route")

    monkeypatch.setattr(huggingface_hub, "model_info", offline)
    with pytest.raises(ModelUnavailable, match=r"nobody/nothing \(no route\).*hf download nobody/nothing"):
        hub.fetch("nobody/nothing")


def test_a_download_takes_one_format_of_weights_last_and_no_code(monkeypatch):
    names = ["model.safetensors", "pytorch_model.bin", "own.py", "onnx/config.json", "config.json"]
    listing, taken = SimpleNamespace(siblings=[SimpleNamespace(rfilename=each) for each in names]), []
    monkeypatch.setattr(huggingface_hub, "model_info", lambda _: listing)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda _, file: taken.append(file))
    with pytest.raises(ModelUnavailable):
        hub.fetch("nobody/nothing")
    assert taken == ["config.json", "model.safetensors"]


def test_a_folder_with_a_missing_shard_is_not_a_model(tmp_path):
    (tmp_path / "config.json").write_text("{}")
    (tmp_path / "a.safetensors").touch()
    index = {"weight_map": {"x": "a.safetensors", "y": "b.safetensors"}}
    (tmp_path / "model.safetensors.index.json").write_text(json.dumps(index))
    with pytest.raises(ModelUnavailable, match="not a model folder"):
        hub.fetch(str(tmp_path))


def test_a_model_s_own_code_is_never_run(tmp_path):
    config = {"model_type": "homemade", "auto_map": {"AutoConfig": "own.Config"}}
    (tmp_path / "config.json").write_text(json.dumps(config))
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (tmp_path / "model.safetensors").touch()
    with pytest.raises(ModelUnavailable, match="never runs"):
        load_language_model(str(tmp_path))
    assert not (tmp_path / "ran").exists()


@pytest.mark.model
def test_weights_load_on_first_use_and_once(tmp_path):
    folder, seen = random_checkpoint(tmp_path / "model", "llama"), []
    with listening(lambda progress: seen.append(progress.label)):
        load_language_model(folder).count_tokens("hello")
        assert not seen
        for _ in range(2):
            load_language_model(folder).generate([Prompt("hello there", 1)])
    assert seen.count(f"Loading {folder}") == 1


@pytest.mark.model
def test_a_damaged_or_unsuitable_model_is_named(tmp_path):
    folder = random_checkpoint(tmp_path / "model", "llama")
    shutil.copy(tmp_path / "model" / "config.json", tmp_path / "model" / "model.safetensors")
    with pytest.raises(ModelUnavailable, match=f"Cannot load {folder}"):
        load_language_model(folder).generate([Prompt("hello there", 1)])
    with pytest.raises(ModelUnavailable, match="cannot write text"):
        load_language_model("sentence-transformers/all-MiniLM-L6-v2")


def test_each_distinct_text_is_computed_once_a_signature():
    seen = []

    def shout(texts):
        seen.extend(texts)
        return [text.upper() or None for text in texts]

    with caching_in(MemoryCache(100)):
        assert remember_texts("one", ["bb", "a", "bb", ""], shout) == ["BB", "A", "BB", None]
        assert remember_texts("one", ["a", "", "c"], shout) == ["A", None, "C"]
        remember_texts("two", ["a"], shout)
    assert seen == ["", "a", "bb", "c", "a"]


def test_weights_that_were_cached_without_their_tokenizer_are_completed(tmp_path, monkeypatch):
    for name in ("config.json", "model.safetensors"):
        (tmp_path / name).write_text("{}")
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_: str(tmp_path / "config.json"))
    downloads = []
    monkeypatch.setattr(
        hub, "_download_with_progress", lambda name: downloads.append((tmp_path / "tokenizer.json").touch())
    )
    assert hub.fetch("some/model") == hub.fetch("some/model") and len(downloads) == 1
