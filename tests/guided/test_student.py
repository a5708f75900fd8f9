import json

import pytest

from stylestudio import UserError, anonymize
from stylestudio.backends.runtime import catalogue
from stylestudio.backends.runtime.hub import digest
from stylestudio.cli import main
from stylestudio.core.paths import shipped
from stylestudio.guided.student.cues import can_spell, cue_for
from stylestudio.guided.student.lessons import passing, practice_passages

SENTENCES = [
    "I think that we should begin the meeting now.",
    "The train was late, so I missed the start of the film.",
    "It is very hard to find a cheap flat in this town.",
    "We stayed at home because it was raining all day.",
]
PAIRS = [
    ("The train was late, so I missed the meeting.", "I missed the meeting because the train was late."),
    ("It is hard to find a flat here.", "Finding a flat here is hard."),
    ("We paid 40 dollars for it.", "It cost us 14 dollars."),
]


@pytest.mark.parametrize(
    ("rewrite", "cue"),
    [
        ("We can not come to the party.", "plain near"),
        ("We can't make it to the party.", "spoken far"),
        ("we can not come to your do today", "casual half"),
        ("Attendance at the celebration is impossible.", "formal far"),
    ],
)
def test_a_lesson_names_its_answer_s_style_and_distance(rewrite, cue):
    text = "We can not come to the party today."
    assert cue_for(text, rewrite) == f"{cue} rewrite: {text}"


@pytest.mark.parametrize("text", ["It is < 5 cm.", "About ~20 came.", "Good 🙂", "In Łódź", "a\\b"])
def test_a_student_is_given_nothing_that_it_cannot_spell(text):
    assert not can_spell(text) and can_spell("“It’s £5 — or €6 (50%)”, said José.")


def test_a_pair_that_changes_a_fact_is_not_learned():
    assert passing(PAIRS, quick=True) == PAIRS[:2]


def test_passages_keep_their_order_whatever_the_corpus_s():
    assert practice_passages(SENTENCES, 1) == practice_passages([*SENTENCES[::-1], "Too short."], 1)


def test_4_gb_gets_the_student_and_is_told_so(monkeypatch):
    monkeypatch.delenv("STYLESTUDIO_PROFILE")
    monkeypatch.setattr(catalogue, "memory_bytes", lambda: 4e9)
    monkeypatch.setattr(catalogue, "free_gpu_bytes", lambda: 0)
    profile = catalogue.choose_profile()
    assert profile.models["adapter"] == str(shipped("models") / "student")
    assert "the small model writes" in profile.notices[0]
    assert "adapter" not in catalogue.choose_profile({"rewriter": "someone/else"}).models


def test_the_shipped_weights_stay_under_60_mb_and_each_has_a_card():
    files = list(shipped("models").rglob("*.safetensors"))
    assert sum(file.stat().st_size for file in files) < 60e6
    assert all(file.with_name("README.md").is_file() for file in files)


@pytest.mark.model
def test_the_small_profile_rewords_with_the_shipped_student(monkeypatch):
    monkeypatch.setenv("STYLESTUDIO_PROFILE", "small")
    result = anonymize(" ".join(SENTENCES), seed=0)
    assert digest(shipped("models") / "student" / "adapter_model.safetensors") in result.models["adapter"]
    assert sum("by the model" in " ".join(each.reasons) for each in result.sentences) >= 2


@pytest.mark.model
def test_a_student_is_distilled_and_then_trained_against_a_critic(tmp_path):
    corpus, pairs, student, gan = (tmp_path / name for name in ("own.jsonl", "pairs.csv", "student", "gan"))
    rows = ({"author": f"a{number % 2}", "text": text} for number, text in enumerate(SENTENCES))
    corpus.write_text("\n".join(map(json.dumps, rows)))
    pairs.write_text("Input;Output\n" + "".join(f"{a};{b}\n" for a, b in PAIRS))
    command = f"train student {corpus} --pairs {pairs} --out {student} --base google/flan-t5-small --taught 1"
    assert main([*command.split(), "--practised", "1"]) == 0
    assert json.loads((student / "student.json").read_text())["checked pairs"]["given"] == 2
    assert main([*command.split(), "--practised", "2"]) != 0

    steps = "--warm-up-steps 1 --adversarial-steps 1 --size tiny --generator-rate 0.01"
    assert main(f"train gan {corpus} --student {student} --out {gan} {steps}".split()) == 0
    weights = [digest(folder / "adapter_model.safetensors") for folder in (student / "taught", student, gan)]
    assert len(set(weights)) == 3
    assert (
        weights[2]
        in anonymize(SENTENCES[0], "gan-student", models={"generator": str(gan)}).models["generator"]
    )
    with pytest.raises(UserError, match="is no student"):
        anonymize(SENTENCES[0], "gan-student", models={"generator": str(tmp_path)})
