"""The model's part of guided: scripted where a test needs certain answers, and on a real small model."""

import re

import pytest

from stylestudio import UserError, anonymize, imitate
from stylestudio.backends.generation import language
from stylestudio.backends.generation.prompts import Completion
from stylestudio.backends.runtime import catalogue, memo
from stylestudio.core.progress import listening, watching
from stylestudio.guided.imitating import protect_post
from stylestudio.guided.passages import Passage, passages_of_post
from stylestudio.guided.voice import voice_of
from stylestudio.io.demo import demo_corpus
from stylestudio.text.similarity import words
from tests.support import SHOUTING

VOICES = {name: posts[:16] for name, posts in demo_corpus().texts.items()}
LATE = "The train was late, and I missed the start of the meeting."
REWORDED = "The train was late, and I missed the beginning of the meeting."
BEGINNINGS = [*SHOUTING, "THE BEGINNING WAS THE BEST BIT", "BACK TO THE BEGINNING"]


def message(prompt):
    return re.sub(r"(?s).*<text>(.*)</text>", r"\1", prompt.text)


class Scripted:
    """Answers each text from a list, in turn, and copies any other."""

    signature, context_tokens, parameters = "scripted/model@1", 4096, 1

    def __init__(self):
        self.answers, self.prompts = {}, []

    def count_tokens(self, text):
        return len(text.split())

    def generate(self, prompts, *, label, finished):
        self.prompts += prompts
        completions = [
            Completion((self.answers.get(text) or [text]).pop(0)) for text in map(message, prompts)
        ]
        for index, completion in enumerate(completions):
            finished(index, completion)
        return completions


@pytest.fixture
def model(monkeypatch):
    scripted = Scripted()
    monkeypatch.setattr(language, "load_language_model", lambda *_: scripted)
    with memo.caching_in(memo.MemoryCache(20_000)):
        yield scripted


@pytest.mark.model
def test_the_sound_part_of_an_answer_is_used_without_the_rest(model):
    model.answers[LATE] = [REWORDED.replace("late", "early")]
    (rewrite,) = imitate([LATE], BEGINNINGS)
    assert "WAS LATE" in rewrite.output and "THE BEGINNING" in rewrite.output and rewrite.flags == ()


@pytest.mark.model
def test_a_sound_rewording_that_gains_nothing_is_not_used(model):
    model.answers[LATE] = [REWORDED]
    assert "THE START" in imitate([LATE], [*SHOUTING, "WHAT A START", "A GOOD START"])[0].output


@pytest.mark.model
def test_a_statement_gains_no_tag_question(model):
    model.answers[LATE] = [LATE.replace(".", ", wasn't it?")]
    assert imitate([LATE], [*SHOUTING, "GREAT, WASN'T IT?"])[0].output.rstrip(".").endswith("THE MEETING")


@pytest.mark.model
@pytest.mark.parametrize(
    ("original", "answer"),
    [
        ("We paid 40 dollars for the part.", "We paid 14 dollars for the part."),
        ("None of the others on the ward will complain.", "None but those on the ward will complain."),
        (
            "My bonus was cut, and the nurse who helped me was sacked.",
            "My bonus was cut, and the nurse who helped me was also sacked.",
        ),
        ("That was when I noticed it.", "That was when I noticed the object."),
        ("The trip would have been a lot of fun.", "The trip was a lot of fun."),
        ("I am fairly sure the door was locked.", "I am certain the door was locked."),
        ("The firm never paid the obligor at all.", "The firm never paid the obliger at all."),
    ],
)
def test_a_model_s_mistake_is_not_exported_and_no_flag_speaks_of_it(model, original, answer):
    model.answers[original] = [answer]
    (sentence,) = anonymize(original, strength=1, samples=[original] * 9, seed=0).sentences
    kept = set(words(sentence.output.replace("'ve", " have").replace("I'm", "I am")))
    lost, new = set(words(original)) - set(words(answer)), set(words(answer)) - set(words(original))
    assert lost <= kept and not new & kept and sentence.flags == ()


@pytest.mark.model
def test_a_slip_is_put_right_where_the_model_and_the_speller_agree(model):
    model.answers["The maintanence was late."] = ["The maintenance was late."]
    assert anonymize("The maintanence was late.").output == "The maintenance was late."


@pytest.mark.model
def test_a_draft_is_masked_and_has_the_whole_document(model):
    drafts = []
    with watching(drafts.append):
        anonymize("To: Dana Whitlock\n\n202-555-0143\n\nWe told Dana about it.\n\n> Ask Whitlock.")
    whole = "".join(each.before + each.output for each in drafts[0].values())
    assert whole == "To: [PERSON 1]\n\n[PHONE 1]\n\nWe told [PERSON 1] about it.\n\n> Ask [PERSON 1]."
    assert "Dana" not in repr(drafts)


@pytest.mark.model
def test_the_draft_comes_before_the_model_is_fetched_and_is_then_replaced(model, monkeypatch):
    events = []
    model.answers[LATE] = [REWORDED]
    monkeypatch.setattr(language, "load_language_model", lambda *_: events.append("fetched") or model)
    with watching(lambda early: events.extend(early.values())):
        imitate([LATE], BEGINNINGS)
    draft, fetched, arrived = events[:3]
    assert (draft.output.startswith("THE TRAIN WAS LATE"), draft.model, fetched) == (True, "", "fetched")
    assert "BEGINNING" in arrived.output and arrived.model == model.signature


@pytest.mark.model
def test_the_model_is_steered_and_sees_the_sentence_that_is_referred_to(model):
    anonymize("Few homes were built. This is why we did not move to Leeds.")
    prompt = next(each for each in model.prompts if each.text.startswith("This"))
    assert prompt.shown[-1][0] == "Few homes were built."
    assert ("is", "why") in prompt.steering.pairs and prompt.steering.copy_penalty > 0
    assert not {"not", "Leeds"} & {second for _, second in prompt.steering.pairs}
    assert dict(prompt.steering.biases)["why"] < 0


@pytest.mark.model
def test_an_author_s_examples_are_paraphrased_once(model):
    imitate([LATE], SHOUTING)
    asked = len(model.prompts)
    imitate(["The soup is cold."], SHOUTING)
    assert "The bus is late" in map(message, model.prompts[:asked])
    assert set(map(message, model.prompts[asked:])) == {"The soup is cold."}


@pytest.mark.model
@pytest.mark.parametrize("author", ["Captain Capslock", "Sparkle Gremlin", "lowercase moth"])
def test_a_death_notice_gets_no_cheer(model, author):
    notice = "My grandmother passed away on Sunday."
    model.answers[notice] = ["Grandma died on Sunday!! lol", "My grandmother died on Sunday ✨"]
    for rewrite in imitate([notice, "We are sad that Tom has left us."], VOICES[author], strength=1):
        assert not any(sign in rewrite.output.lower() for sign in ("!", "lol", "✨", "tbh"))


def test_a_server_needs_consent_unless_the_rules_work_alone():
    models = {"rewriter": "http://127.0.0.1:9/v1/chat/completions#m"}
    with pytest.raises(UserError, match="Nothing was sent"):
        anonymize(LATE, models=models)
    assert anonymize(LATE, models=models, quick=True).models == {}


def test_a_machine_short_of_memory_gets_the_smaller_model_and_is_told(monkeypatch):
    monkeypatch.delenv("STYLESTUDIO_PROFILE")
    monkeypatch.setattr(catalogue, "free_gpu_bytes", lambda: 0)
    for memory, name, told in ((8e9, "SmolLM3-3B", False), (6e9, "SmolLM2-1.7B-Instruct", True)):
        monkeypatch.setattr(catalogue, "memory_bytes", lambda memory=memory: memory)
        profile = catalogue.choose_profile()
        assert (
            profile.models["rewriter"].endswith(name)
            and any(name in each for each in profile.notices) == told
        )


def test_only_a_post_s_own_prose_goes_to_the_model():
    post = "> quoted words here\n\n- a list item\n- We kept this one.\n\n"
    post += '    code = here + now\n\n"All of this is quoted."\nok'
    assert [each.text for each in passages_of_post(0, protect_post(post, ()))] == ["We kept this one."]


def test_links_and_entities_survive_the_model():
    text = "Tom &amp; Ann liked [this page](https://example.org/a_long/path) a lot"
    passage = Passage(0, 0, len(text), text)
    assert "example.org" not in passage.for_model and passage.restored(passage.for_model) == text


@pytest.mark.parametrize(
    ("author", "register", "mannerisms"),
    [
        ("Professor Semicolon", "formal", {"semicolons"}),
        ("Sergeant Fullstop", "terse", set()),
        ("Baron von Aside", "everyday", {"asides", "dashes"}),
    ],
)
def test_a_voice_is_read_from_the_examples(author, register, mannerisms):
    voice = voice_of(VOICES[author])
    assert (voice.register, voice.mannerisms) == (register, mannerisms)


@pytest.mark.model
def test_a_real_model_s_rewrites_reach_the_output_of_both_jobs():
    texts = [
        "I think that we should begin the meeting now.",
        "The shop was closed, so we went home.",
        "It is very important to check the results carefully.",
        "We bought a big house near the river.",
        "However, a lot of people do like to walk to work in the morning.",
        "There is a good chance that it will rain later on.",
    ]
    models, progress = {"rewriter": "HuggingFaceTB/SmolLM2-360M-Instruct"}, []
    with listening(progress.append):
        imitation = imitate(texts, VOICES["Professor Semicolon"][:3], models=models)
    anonymization = anonymize(" ".join(texts), models=models, seed=1)
    for result, rewrites in ((imitation, imitation), (anonymization, anonymization.sentences)):
        assert result.models["rewriter"].startswith(models["rewriter"])
        written = [each for each in rewrites if any("by the model" in why for why in each.reasons)]
        assert any(words(each.input) != words(each.output) for each in written)
    assert any(each.seconds_left and "SmolLM2-360M" in each.label for each in progress)


@pytest.mark.model
def test_an_adapter_writes_in_place_of_the_model(tmp_path):
    from peft import LoraConfig, get_peft_model
    from transformers import AutoModelForSeq2SeqLM

    base = AutoModelForSeq2SeqLM.from_pretrained("google/flan-t5-small")
    get_peft_model(base, LoraConfig(task_type="SEQ_2_SEQ_LM")).save_pretrained(tmp_path)
    result = imitate([LATE], SHOUTING, models={"adapter": str(tmp_path)})
    assert "+adapter@" in result.models["adapter"] and "MEETING" in result[0].output
    with pytest.raises(UserError, match="not an adapter's folder"):
        imitate([LATE], SHOUTING, models={"adapter": str(tmp_path / "none")})


def test_a_wrapped_sentence_goes_whole_and_another_language_not_at_all():
    wrapped = "We walked along the river for a long while until the old\nmill came into view."
    post = f"{wrapped}\nJe ne sais pas pourquoi nous sommes venus ici hier."
    assert [each.text for each in passages_of_post(0, protect_post(post, ()))] == [wrapped.replace("\n", " ")]
