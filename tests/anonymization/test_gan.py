import json
import random
from dataclasses import replace

import pytest
import torch

from stylestudio.anonymization.dataset import Document
from stylestudio.anonymization.methods.gan import storage
from stylestudio.anonymization.methods.gan.generator import Generator, padded
from stylestudio.anonymization.methods.gan.settings import SIZES, Objective
from stylestudio.anonymization.methods.gan.synonyms import can_replace
from stylestudio.anonymization.methods.gan.training import losses
from stylestudio.anonymization.methods.gan.training.batches import Examples
from stylestudio.anonymization.methods.gan.training.collapse import CollapseWatch
from stylestudio.anonymization.methods.gan.training.discriminators import StyleCritic
from stylestudio.anonymization.methods.gan.training.recipe import Plan, train_gan
from stylestudio.anonymization.methods.gan.vocabulary import END, PAD, SPECIAL, Vocabulary, learn_vocabulary
from stylestudio.anonymization.methods.word_vectors import read_word_vectors
from stylestudio.backends.training import loop
from stylestudio.core.errors import Cancelled, ModelUnavailable, UserError
from stylestudio.core.progress import listening

WORDS = ["".join(pair) for pair in zip("abcdefghijklmnopqrstuvwx", "aeiou" * 5, strict=False)]
CPU = torch.device("cpu")


def documents():
    """Each author has words of their own, and shares the rest."""
    rng = random.Random(0)
    return [
        Document(
            f"a{author}",
            f"{author} {number}",
            tuple(" ".join(rng.choices(WORDS[:12] + WORDS[12 + 4 * author :][:4], k=5)) for _ in range(10)),
        )
        for author in range(3)
        for number in range(6)
    ]


@pytest.fixture
def generator():
    torch.manual_seed(0)
    return Generator(
        SIZES["tiny"].shape, torch.nn.functional.normalize(torch.randn(50, 32), dim=1), copies=True
    )


def test_the_defaults_are_the_paper_s():
    assert tuple(vars(Objective()).values()) == (1, 7, 6, 0.00008, 0.0004, 0.05, 0.5, 1)
    assert (SIZES["paper"].shape.blocks, SIZES["small"].shape.blocks, SIZES["paper"].adversarial_steps) == (
        4,
        4,
        15_000,
    )


def test_wordpiece_splits_rare_words_and_hides_numbers():
    vocabulary = learn_vocabulary(["the cat sat on [GPE] 's mat", "the cats sat"], 200)
    words = ["the", "[PERSON]", "mats", "1,200", "東"]
    assert vocabulary.decode(vocabulary.encode(words)) == ["the", "[PERSON]", "mats", "[NUM]", "[UNK]"]
    assert len(vocabulary.encode(["mats"])) > 1


def test_writing_step_by_step_matches_the_parallel_pass_whatever_the_padding(generator):
    inputs = padded([[11, 12, 13, 14, 15], [16, 17]], CPU)
    encoded, seen = generator.encode(inputs), []
    tokens = generator.unroll(inputs, encoded, lambda logits: seen.append(logits) or logits.argmax(-1))
    parallel, stepwise = generator.logits(generator.predict(encoded, tokens)), torch.stack(seen, 1)
    assert torch.allclose(parallel[tokens != PAD][:, END:], stepwise[tokens != PAD][:, END:], atol=1e-4)
    alone = generator.unroll(
        short := padded([[16, 17]], CPU), generator.encode(short), lambda logits: logits.argmax(-1)
    )[0]
    assert tokens[1, : len(alone)].tolist() == alone.tolist()


def test_a_shortlist_keeps_each_token_in_its_place_and_among_its_choices(generator):
    generator.shortlist = torch.tensor([[token + 20 * (10 < token < 16)] for token in range(50)])
    inputs = padded([[11, 12, 13, 14, 15]] * 20, CPU)
    tokens = generator.unroll(
        inputs, generator.encode(inputs), lambda logits: logits.isfinite().float().multinomial(1)[:, 0]
    )
    assert set((tokens - inputs)[:, :5].flatten().tolist()) == {0, 20}
    assert tokens[:, 5].tolist() == [END] * 20


def test_sampling_is_hard_forwards_and_soft_backwards(generator):
    output = losses.sample_straight_through(generator, padded([[11, 12, 13]], CPU), 1.0)
    assert torch.equal(output.vectors, losses.embed(generator.embeddings, output.tokens).vectors)
    output.vectors.sum().backward()
    assert all(
        parameter.grad.abs().sum() > 0 for name, parameter in generator.named_parameters() if "weight" in name
    )
    assert not generator.embeddings.requires_grad


def test_content_similarity_is_one_for_a_copy_and_falls_with_each_loss(generator):
    original, *others = (
        losses.embed(generator.embeddings, padded([row], CPU)).at_length(7)
        for row in ([11, 12, 13, 14, 15, 16],) * 2 + ([11, 12, 20, 14, 15, 16], [11, 12])
    )
    same, swapped, cut = (losses.content_similarity(original, other).item() for other in others)
    assert same == pytest.approx(1)
    assert same > swapped > cut


def test_the_penalty_is_the_squared_distance_of_the_gradient_s_norm_from_one(generator):
    sentence = losses.embed(generator.embeddings, padded([[11, 12, 13]], CPU))
    penalty = losses.gradient_penalty(
        lambda vectors, _: 3 * 32**0.5 * vectors[:, 0], sentence, sentence, torch.eye(32)[:1], 0.5
    )
    assert penalty.item() == pytest.approx(4)


def test_the_critic_ignores_padding(generator):
    critic, sentence = StyleCritic(32, 16, 2), losses.embed(generator.embeddings, padded([[11, 12, 13]], CPU))
    longer = sentence.at_length(9)
    assert torch.allclose(
        critic(sentence.vectors, sentence.present), critic(longer.vectors, longer.present), atol=1e-5
    )


def test_each_sentence_has_two_partners_by_its_author_and_two_by_others():
    examples, rng = Examples(documents(), Vocabulary([*SPECIAL, *WORDS]), 24), random.Random(0)
    for example in examples.batch(30, rng):
        partners = examples.partners(example, rng)
        assert [other.author == example.author for other in partners] == [True, True, False, False]
        assert example.document not in [other.document for other in partners]


@pytest.mark.parametrize(
    ("output", "warning"), [([11, 12, 13], None), ([11, 10, 13], "“aa” is being put"), ([], "lack 100%")]
)
def test_mode_collapse_is_noticed(output, warning):
    said = []
    CollapseWatch([*SPECIAL, *WORDS], said.append).see([[11, 12, 13]] * 1000, [output] * 1000)
    assert [warning in each for each in said] == [True] * bool(warning)


def test_training_learns_and_a_stopped_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
    size = replace(SIZES["tiny"], pretraining_steps=200, warm_up_steps=100, adversarial_steps=30)
    train_gan(documents(), tmp_path / "whole", Plan(size=size), print)
    curves = {
        name: (tmp_path / f"whole/{name}.csv").read_text().splitlines()
        for name in ("pretraining", "adversarial")
    }
    first, *_, last = (float(line.split(",")[1]) for line in curves["pretraining"][1:])
    assert last < first / 2
    first, *_, last = (float(line.split(",")[1]) for line in curves["adversarial"][1:])
    assert last > first + 0.1
    assert "content similarity" in (tmp_path / "whole/adversarial.svg").read_text()

    plan, started = Plan(size=size, pretrained=tmp_path / "whole"), []

    def stop(progress):
        if progress.done == 127:
            raise Cancelled

    with pytest.raises(Cancelled), listening(stop):
        train_gan(documents(), tmp_path / "stopped", plan, print)
    with listening(lambda progress: started.append(progress.done)):
        train_gan(documents(), tmp_path / "stopped", plan, print)
    assert started[0] == 125
    whole, resumed, before = (
        storage.load(tmp_path / place).generator.state_dict()
        for place in ("whole", "stopped", "whole/pretrained.safetensors")
    )
    assert all(torch.equal(whole[name], resumed[name]) for name in whole)
    assert torch.equal(whole["embeddings"], before["embeddings"])
    assert not torch.equal(whole["read.weight"], before["read.weight"])

    with pytest.raises(UserError, match=r"other settings \(style_weight\)"):
        train_gan(
            documents(), tmp_path / "stopped", replace(plan, objective=Objective(style_weight=2)), print
        )
    assert json.loads((tmp_path / "stopped/training.json").read_text())["style_weight"] == 1


def test_a_user_s_vectors_become_the_embeddings(tmp_path):
    rng = random.Random(0)
    rows = {word: [rng.gauss(0, 1) for _ in range(40)] for word in WORDS}
    rows[WORDS[1]] = [value + rng.gauss(0, 0.05) for value in rows[WORDS[0]]]
    (tmp_path / "own.vec").write_text(
        "24 40\n" + "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in rows.items())
    )
    size = replace(SIZES["tiny"], pretraining_steps=1, adversarial_steps=0)
    train_gan(documents(), tmp_path / "out", Plan(size=size, vectors=tmp_path / "own.vec"), print)
    assert storage.load(tmp_path / "out/pretrained.safetensors").word_vectors().neighbours(
        WORDS[0], 3, 0.9
    ) == [WORDS[1]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a 1 2\nb 1\n", "line 2"),
        (b"a 1 x\n", "numbers only"),
        (b"a 1 nan\n", "finite"),
        (b"\xba\x16O/", r"not its \.bin"),
        (b"", "0 lower-case"),
    ],
)
def test_a_bad_vectors_file_is_explained(tmp_path, content, cause):
    (tmp_path / "bad.vec").write_bytes(content)
    with pytest.raises(UserError, match=cause):
        read_word_vectors(tmp_path / "bad.vec")


def test_a_damaged_generator_is_explained(tmp_path):
    (tmp_path / storage.GENERATOR_FILE).write_text("not weights")
    with pytest.raises(ModelUnavailable, match="Cannot load a generator"):
        storage.load(tmp_path)


@pytest.mark.parametrize(
    ("new", "fits"), [("issues", True), ("issue", False), ("concerned", False), ("quickly", False)]
)
def test_a_word_is_replaced_only_by_another_in_the_same_form(new, fits):
    assert can_replace("concerns", new) == fits
