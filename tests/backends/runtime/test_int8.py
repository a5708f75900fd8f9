import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from stylestudio.backends.generation.language import LocalModel
from stylestudio.backends.generation.packed_attention import Prefix, Suffixes
from stylestudio.backends.generation.pooled import Pool
from stylestudio.backends.generation.prompts import Prompt
from stylestudio.backends.runtime import int8
from stylestudio.backends.runtime.hub import fetch
from stylestudio.backends.runtime.kernels.kernel import AMX, AVX2, AVX512, VNNI

each_kernel = pytest.mark.parametrize("kernel", [AVX2, AVX512, VNNI, AMX], ids=lambda each: each.name)


def skip_without(kernel):
    if not kernel.is_available:
        pytest.skip(f"this is not Linux on a CPU with {', '.join(kernel.features)}")


@pytest.mark.parametrize("way", ["as chosen", "oneDNN", "floats"])
def test_each_token_has_its_own_scale(monkeypatch, way):
    if way != "as chosen":
        int8.largest_level()
        monkeypatch.setattr(int8, "own_kernel", lambda: None)
    if way == "floats":
        monkeypatch.setattr(int8, "has_onednn", lambda: False)
    torch.manual_seed(0)
    weight, bias = torch.randn(64, 192), torch.zeros(64)
    rows = torch.randn(1, 7, 192) * torch.logspace(-3, 3, 7)[:, None]
    expected = rows @ weight.T
    errors = (int8.Int8Linear(*int8.quantize(weight), bias)(rows) - expected).norm(dim=-1) / expected.norm(
        dim=-1
    )
    assert errors.max() < 0.05


def test_one_large_input_does_not_drown_the_others():
    torch.manual_seed(0)
    weight, rows = torch.randn(64, 2048), torch.randn(8, 2048)
    weight[:, 5], rows[:, 5] = 0.0, 100.0
    expected = rows @ weight.T
    assert (int8.Int8Linear(*int8.quantize(weight))(rows) - expected).norm() < 0.12 * expected.norm()


@each_kernel
@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.integers(1, 19), st.integers(1, 20), st.integers(1, 3), st.sampled_from([-1, 1]), st.integers(1, 64)
)
def test_no_lane_overflows_at_the_extremes(kernel, rows, panels, blocks, sign, filled):
    skip_without(kernel)
    inputs, outputs, level = (
        torch.zeros(rows, 64 * blocks),
        kernel.panel * panels,
        sign * kernel.largest_level,
    )
    inputs[:, :filled] = 3.0
    weights = kernel.arrange(torch.full((outputs, 64 * blocks), level, dtype=torch.int8))
    product = kernel.multiply(int8._mixed(inputs), weights, torch.ones(outputs))
    assert torch.allclose(product, torch.full((rows, outputs), 3.0 * filled * level), rtol=0.04)


@each_kernel
def test_each_weight_meets_its_own_input_and_scale(kernel):
    skip_without(kernel)
    torch.manual_seed(0)
    levels = torch.randint(-kernel.largest_level, kernel.largest_level + 1, (608, 192), dtype=torch.int8)
    rows, scales = torch.randn(21, 192), torch.rand(608)
    expected = int8._mixed(rows) @ levels.float().T * scales
    assert (kernel.multiply(rows, kernel.arrange(levels), scales) - expected).norm() < 0.04 * expected.norm()


@pytest.mark.parametrize("count", [1, 16, 17, 32, 33, 100])
def test_amx_gives_exactly_what_vnni_gives(count):
    skip_without(AMX)
    torch.manual_seed(0)
    weights = AMX.arrange(torch.randint(-127, 128, (608, 192), dtype=torch.int8))
    rows, scales = torch.randn(count, 192), torch.rand(608)
    assert torch.equal(AMX.multiply(rows, weights, scales), VNNI.multiply(rows, weights, scales))


@pytest.mark.model
def test_a_real_model_is_converted_once_and_a_damaged_copy_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setattr(int8, "cache_folder", lambda: tmp_path)
    checkpoint = fetch("HuggingFaceTB/SmolLM2-135M-Instruct")
    file = int8.quantized_file(checkpoint)
    file.parent.mkdir()
    file.write_bytes(b"damaged")

    def answer():
        return LocalModel(checkpoint, "int8").generate([Prompt("Monday, Tuesday, Wednesday,", 3)])[0].text

    assert answer().startswith(" Thursday")
    monkeypatch.setattr(int8, "_quantized", None)
    assert answer().startswith(" Thursday")


@pytest.mark.parametrize("kernel", [AVX2, AVX512], ids=lambda each: each.name)
@pytest.mark.parametrize(("group", "width"), [(1, 64), (3, 64), (4, 128), (7, 80)])
def test_pooled_attention_equals_padded_attention(kernel, group, width):
    skip_without(kernel)
    torch.manual_seed(0)

    def fed(count):
        return (3 * torch.randn(heads, count, width).half().float() for heads in (2 * group, 2, 2))

    prefix = Prefix([0] * 9)
    prefix.attend(0, *fed(9), 0.1)
    # So few cells that those of the slot that ends are needed again.
    both = Pool(kernel, prefix, 1, slots=3, capacity=16, size=22), Suffixes(prefix, 3, 16)
    for starts, counts, copied in (
        ([0, 0], [7, 5], (0, 2)),
        ([7, 5, 7], [1, 3, 2], (2, 1)),
        ([8, 8, 0], [1, 1, 11], (0, 0)),
    ):
        given = list(fed(sum(counts)))
        assert torch.equal(*(each.plan(starts, counts, "cpu") for each in both))
        assert torch.allclose(*(each.attend(0, *given, 0.1) for each in both), atol=0.03)
        for each in both:
            each.copy(*copied)
