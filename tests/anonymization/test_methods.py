import json
import random
import re

import numpy as np
import pytest
import sentencepiece
from transformers import MarianConfig, MarianMTModel, MarianTokenizer

from stylestudio import UserError, anonymize
from stylestudio.anonymization.api import Request, retry_sentence
from stylestudio.anonymization.base import Others
from stylestudio.anonymization.draft import Draft
from stylestudio.anonymization.methods import mutant_x
from stylestudio.anonymization.preparation import analyse
from stylestudio.anonymization.registry import METHODS
from stylestudio.backends.runtime.catalogue import TRANSLATOR_ROLES
from stylestudio.cli import main
from stylestudio.core.options import Options
from stylestudio.core.paths import shipped
from stylestudio.guided.method import GuidedOptions
from stylestudio.io.demo import demo_corpus
from tests.anonymization.memo import memo
from tests.support import SHOUTING

pytestmark = pytest.mark.model

DEMO = demo_corpus().texts


def skeleton(text):
    return re.sub(r"[A-Za-z'][A-Za-z' ]*", "w", text)


@pytest.mark.parametrize("method", ["gan", "wordnet"])
def test_words_change_and_layout_figures_names_and_quotations_do_not(method):
    document = memo(1)
    result = anonymize(document, method, seed=0, mask=[], strict=False)
    assert result.output != document
    assert skeleton(result.output) == skeleton(document)
    for kept in ("Dana Whitlock", "March", "nobody", "never", '"keep your head down"', "tips@example.org"):
        assert kept in result.output
    assert anonymize(document, method, seed=0, mask=[], strict=False).output == result.output


def test_the_shipped_generator_is_small_and_rewrites_long_and_odd_sentences():
    assert sum(file.stat().st_size for file in (shipped("models") / "generator").iterdir()) <= 15e6
    texts = [
        ", and ".join(["the big company quickly bought a small factory"] * 12) + ".",
        "שלום 🎉 world",
        "HELLO THERE",
        "x" * 300,
    ]
    proposals = METHODS.load("gan", Options(), Others()).rewrite(analyse(texts), [])
    assert [skeleton(each.output) for each in proposals[1:]] == [*map(skeleton, texts[1:])]
    assert len(proposals[0].output.split()) == pytest.approx(len(texts[0].split()), rel=0.2)
    assert proposals[2].output.isupper()


def test_a_retry_draws_another_rewrite():
    text = "However, everyone did not want to assist, although it is a very large job that we need to begin."
    request = Request(options=GuidedOptions(quick=True))
    first = retry_sentence(request, text, 0).output
    assert len({text, first, retry_sentence(request, text, 0, [first]).output}) == 3


def test_styll_imitates_the_decoy():
    result = anonymize("- The coffee is cold.", "styll", decoy=SHOUTING, strict=False)
    assert result.output.startswith("- ") and "COFFEE" in result.output
    assert "suspicion" in result.notices[-1]


def test_a_general_model_translates_as_a_labelled_stand_in():
    (proposal,) = (method := METHODS.load("round-trip", Options(), Others())).rewrite(
        analyse(["The house is small."]), []
    )
    assert not proposal.flags and "is" in proposal.output.split()
    assert method.stand_ins == list(TRANSLATOR_ROLES)
    assert "may well destroy the meaning" in method.notices[0]


def test_a_marian_checkpoint_is_given_the_bare_sentence(tmp_path):
    import torch

    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(["cold tea", "hot tea"]),
        model_prefix=str(tmp_path / "pieces"),
        model_type="word",
        vocab_size=6,
        minloglevel=2,
    )
    (tmp_path / "vocab.json").write_text(
        json.dumps({"</s>": 0, "<unk>": 1, "▁cold": 2, "▁hot": 3, "▁tea": 4, "<pad>": 5})
    )
    tokenizer = MarianTokenizer(*[str(tmp_path / "pieces.model")] * 2, str(tmp_path / "vocab.json"))
    sizes = {
        f"{side}_{name}": size
        for side in ("encoder", "decoder")
        for name, size in (("layers", 1), ("attention_heads", 2), ("ffn_dim", 32))
    }
    torch.manual_seed(0)
    model = MarianMTModel(
        MarianConfig(
            vocab_size=6,
            d_model=16,
            pad_token_id=5,
            decoder_start_token_id=5,
            scale_embedding=True,
            init_std=0.2,
            **sizes,
        )
    ).eval()
    batch = tokenizer(["cold tea", "hot tea"], text_target=["hot tea", "cold tea"], return_tensors="pt")
    optimizer = torch.optim.Adam(model.parameters(), 0.01)
    for _ in range(80):
        optimizer.zero_grad()
        model(**batch).loss.backward()
        optimizer.step()
    model.final_logits_bias[0, 5], model.generation_config.bad_words_ids = (
        100,
        [[5]],
    )  # It may not write its padding.
    for part in (model, tokenizer):
        part.save_pretrained(tmp_path / "marian")
    method = METHODS.load(
        "round-trip", Options(models=dict.fromkeys(TRANSLATOR_ROLES, str(tmp_path / "marian"))), Others()
    )
    assert [each.output for each in method.rewrite(analyse(["cold tea", "hot tea"]), [])] == [
        "hot tea",
        "cold tea",
    ]
    assert method.notices == []


def test_mutant_x_stops_at_the_first_success_and_says_when_it_cannot():
    def classify(population):
        return np.array(
            [
                [0.2, 0.8] if {"large", "hound"} <= set(words) else [0.9 - 0.1 * ("large" in words), 0.1]
                for words in population
            ]
        )

    def search(words, choices):
        return mutant_x.evolve(words, choices, classify, 0, random.Random(0))

    assert search(("a", "big", "dog"), {1: ["large", "huge"], 2: ["hound"]}) == ("a", "large", "hound")
    assert search(("a", "big", "dog"), {1: ["large"]}) == mutant_x.NOT_FOUND
    assert search(("large", "hound"), {0: ["big"]}) == mutant_x.ALREADY_HIDDEN


def test_mutant_x_fools_its_own_classifier_and_needs_candidates():
    with pytest.raises(UserError, match="needs candidates"):
        anonymize("Some text here.", "mutant-x")
    own, other = (
        [f"The {thing} was {word} today." for thing in ("car", "dog", "shop", "road")]
        for word in ("big", "huge")
    )
    method = METHODS.load("mutant-x", Options(), Others({"other": other}))
    assert "huge" in method.rewrite(analyse(["The dog was big today."]), own)[0].output


def test_the_command_prints_the_document_and_warns_beside_it(tmp_path, capsys):
    (tmp_path / "memo.txt").write_bytes(
        memo(1).replace("team", "te\u200bam").replace("\n", "\r\n").encode("utf-16")
    )
    assert main(["anonymize", str(tmp_path / "memo.txt"), "--show", "202-555-0143", "--quick"]) == 0
    printed = capsys.readouterr()
    assert "[PERSON 1]" in printed.out and "[EMAIL 1]" in printed.out and "202-555-0143" in printed.out
    assert "\u200b" not in printed.out
    assert all(
        part in printed.err for part in ("zero width space", "--mask phone: 202-555-0143", "no guarantee")
    )
    assert main(["anonymize", str(tmp_path / "memo.txt"), "--json", "--strict", "--method", "gan"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert len(record["sentences"]) == 8
    assert all(each["output"] == each["input"] for each in record["sentences"] if each["refused"])
    assert "Whitlock" not in record["output"]


@pytest.mark.parametrize(
    ("document", "options", "cause"),
    [
        (" ", {}, "no text"),
        ("12 + 3", {}, "no sentences"),
        ("a " * 10_001, {}, "in parts"),
        ("Hi.", {"mask": ["people"]}, "person"),
        (None, {}, "not text"),
    ],
    ids=["blank", "symbols", "long", "mask", "none"],
)
def test_bad_input_is_explained(document, options, cause):
    with pytest.raises(UserError, match=cause):
        anonymize(document, **options)


def test_a_draft_follows_the_user_s_choices():
    draft = Draft(anonymize(memo(1), quick=True, mask=[]))
    for index in range(len(draft.choices)):
        draft.revert(index)
    assert draft.text == memo(1)
    draft.edit(3, "The repairs were to cost $4,300,\u200b but it was never spent.")
    assert [flag.kind for flag in draft.choices[3].flags] == ["number"]
    assert "$4,300, but" in draft.text
    assert not draft.offer(3, retry_sentence(Request("wordnet"), "Aa. Bb. Cc. Dd.", 3))
    draft.hide("the depot")
    assert draft.text.startswith("Subject: Inspections at [NAME 1]\n")
    with pytest.raises(UserError, match="in the text"):
        draft.hide("depo")


def test_without_a_seed_a_fresh_one_is_drawn_and_it_reproduces(tmp_path, capsys):
    (tmp_path / "memo.txt").write_text(memo(1))
    assert main(["anonymize", str(tmp_path / "memo.txt"), "--quick", "--json"]) == 0
    first, second = json.loads(capsys.readouterr().out), anonymize(memo(1), quick=True)
    assert len({0, first["seed"], second.seed}) == 3
    assert anonymize(memo(1), quick=True, seed=first["seed"]).output == first["output"]
