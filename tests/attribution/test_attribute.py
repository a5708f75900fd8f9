import json

import numpy as np
import pytest

from stylestudio import UserError, attribute
from stylestudio.attribution.attackers.delta import Delta
from stylestudio.cli import main
from stylestudio.io import read_corpus, read_records
from stylestudio.io.demo import demo_corpus
from stylestudio.io.saving import save_jsonl

KNOWN = {name: own[:-6] for name, own in demo_corpus().texts.items()}
HELD = {name: "\n".join(own[-6:]) for name, own in demo_corpus().texts.items()}
FORMAL, WORDY, LOUD = "Professor Semicolon", "Baron von Aside", "Captain Capslock"
NOTICE = (
    "This message and any files sent with it are meant only for the person to whom they are addressed, and they may "
    "hold matter that is private or protected by law. If it has reached you by mistake, you must not read, copy or "
    "forward it, and we ask that you tell the sender at once and then destroy every copy. Although the firm checks its "
    "mail for harmful software, it accepts no blame for any loss that may follow from opening an attachment. Views "
    "given here belong to the sender alone, unless a partner has confirmed them in writing on the paper of the firm."
)


def test_held_out_texts_find_their_authors_with_style_apart_from_topic():
    found = dict(zip(HELD, attribute(list(HELD.values()), KNOWN, closed=True), strict=True))
    assert [each.author for each in found.values()] == list(HELD)

    def marked(name, kind):
        spans = (span for each in found[name].evidence if each.kind == kind for span in each.spans)
        return {found[name].text[start:end] for start, end in spans}

    assert ";" in marked(FORMAL, "style") and "washer" in marked("Markdown Badger", "topic")
    assert not any(marked(name, "style") & marked(name, "topic") for name in found)
    assert found[FORMAL].accuracy > 0.7 and found[FORMAL].trials > 20


def test_a_name_comes_with_its_ratio_in_words():
    [found] = attribute(HELD[WORDY], KNOWN)
    assert (found.answer, found.author) == ("this person", WORDY) and found.evidence
    assert found.ranking[0].likelihood_ratio >= 15 and f"evidence for {WORDY}" in found.reading


@pytest.mark.parametrize("stranger", HELD)
def test_a_stranger_gets_no_name_and_nothing_speaks_for_anyone(stranger):
    [found] = attribute(HELD[stranger], {name: own for name, own in KNOWN.items() if name != stranger})
    assert (found.author, found.evidence, len(found.ranking)) == (None, (), 7)


def test_a_stranger_gets_none_of_these_and_a_short_text_a_warning():
    others = {name: own for name, own in KNOWN.items() if name != FORMAL}
    stranger, short = attribute([HELD[FORMAL], "ok then"], others, false_alarm=0.5)
    assert stranger.answer == "none of these" and stranger.reading.startswith("None of these")
    assert short.answer == "cannot tell" and "2 words" in short.reason and "2 words" in short.warnings[0]


def test_one_candidate_is_enough():
    own, other = attribute([HELD[WORDY], HELD[LOUD]], {WORDY: KNOWN[WORDY]})
    assert own.author == WORDY and own.evidence and own.trials == 0
    assert other.answer == "none of these" and f"someone other than {WORDY}" in other.reading


def test_a_reference_of_similar_writers_explains_a_likeness_away():
    lookalike, candidate = KNOWN[WORDY][::2], {"ann": KNOWN[WORDY][1::2]}
    [alone] = attribute(HELD[WORDY], candidate)
    [beside] = attribute(HELD[WORDY], candidate, reference={"bob": lookalike, "ann": lookalike})
    assert beside.ranking[0].score < alone.ranking[0].score
    assert "1 were used" in beside.warnings[0]


def test_a_candidate_who_is_in_the_reference_under_another_name_is_left_out_of_it():
    [found] = attribute(HELD[WORDY], KNOWN, reference={"pen name": KNOWN[WORDY]})
    assert found.author == WORDY and "left out of the reference" in found.warnings[0]


def test_a_notice_shared_with_another_candidate_is_left_out():
    known = KNOWN | {FORMAL: [f"{text}\n\n{NOTICE}" for text in KNOWN[FORMAL]]}
    rewrapped = NOTICE.replace(", ", ",\n").upper()
    found, plain, bare = attribute([f"{rewrapped}\n\n{HELD[WORDY]}", HELD[WORDY], NOTICE], known)
    assert found.author == WORDY and found.ranking == plain.ranking
    [passage] = found.shared
    assert (found.text[passage.start : passage.end], passage.authors) == (rewrapped, (FORMAL,))
    assert f"{len(NOTICE.split())} words of the text were left out" in found.warnings[0]
    assert all(start >= passage.end for each in found.evidence for start, _ in each.spans)
    assert bare.answer == "cannot tell" and "apart from the shared passages" in bare.reason


def test_another_language_gets_no_name():
    sentences = [f"Wir haben den Bericht Nummer {number} gestern abgeschickt." for number in range(90)]
    [found] = attribute(" ".join(sentences[:10]), {"ann": sentences[10:], **KNOWN})
    assert found.answer == "cannot tell" and "English" in found.reason
    assert {each.likelihood_ratio for each in found.ranking} == {1}


def test_accuracy_is_near_chance_where_authors_cannot_be_told_apart():
    posts = np.random.default_rng(0).permutation([post.text for post in demo_corpus().posts]).tolist()
    assert (
        attribute("one more text of a few words", {str(at): posts[at::4] for at in range(4)})[0].accuracy
        < 0.45
    )


def test_delta_is_the_mean_distance_of_z_scores():
    delta = Delta(["a a a b", "a b b b"], np.array([0, 1]))
    assert delta.distances("a a a b").tolist() == pytest.approx([0, 2])


@pytest.mark.parametrize(
    ("text", "candidates", "options", "cause"),
    [
        (" ", KNOWN, {}, "empty"),
        ("hi", {"ann": ["too short"]}, {}, "a candidate with 50 words"),
        ("hi", {FORMAL: KNOWN[FORMAL], "ann": ["too short"]}, {"closed": True}, "2 candidates"),
        ("hi", KNOWN, {"reference": KNOWN}, "is not a candidate"),
        ("hi", KNOWN, {"reference": {str(at): ["x"] for at in range(501)}}, "limit is 500"),
        ("hi", KNOWN, {"false_alarm": 2}, "from 0 to 0.5"),
    ],
)
def test_bad_input_names_its_cause(text, candidates, options, cause):
    with pytest.raises(UserError, match=cause):
        attribute(text, candidates, **options)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "writing", [["ab " * 50], ["!!! " * 60], ["日本 語 " * 40, "x"], [f"w{n}" for n in range(60)]]
)
def test_the_least_writing_that_is_allowed_gives_a_ranking(writing):
    [found] = attribute("?", {"ann": writing, "bob": [" ".join(KNOWN[FORMAL])]})
    assert len(found.ranking) == 2 and json.dumps(found.record(), allow_nan=False)


def test_the_command_takes_a_document_whole_and_leaves_it_out_of_its_author_s_writing(tmp_path, capsys):
    rows = [{"author": name, "text": text} for name, own in KNOWN.items() for text in (*own, HELD[name])]
    save_jsonl(corpus := tmp_path / "corpus.jsonl", rows)
    (tmp_path / "memo.txt").write_text(HELD[FORMAL], encoding="utf-8")
    command = ["attribute", str(tmp_path / "memo.txt"), "--candidates", str(corpus)]
    assert main([*command, "--json"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["ranking"][0]["author"] == FORMAL
    assert "left out of those" in printed.err and "not proof" in printed.err
    assert main([*command, "--closed"]) == 0
    assert "Style: semicolons" in capsys.readouterr().out


def test_the_command_shows_how_files_were_grouped_and_reads_a_reference(tmp_path, capsys):
    (tmp_path / "known").mkdir()
    for number in (1, 2):
        text = "\n".join(KNOWN[WORDY][number - 1 :: 2])
        (tmp_path / "known" / f"Alice essay {number}.txt").write_text(text, encoding="utf-8")
    (tmp_path / "memo.txt").write_text(HELD[WORDY], encoding="utf-8")
    save_jsonl(tmp_path / "others.jsonl", [{"author": "bob", "text": text} for text in KNOWN[LOUD]])
    paths = [str(tmp_path / name) for name in ("memo.txt", "known", "others.jsonl")]
    assert main(["attribute", paths[0], "--candidates", paths[1], "--reference", paths[2], "--json"]) == 0
    printed = capsys.readouterr()
    assert [each["author"] for each in json.loads(printed.out)["ranking"]] == ["Alice"]
    assert "Alice essay 1, Alice essay 2" in printed.err


def test_real_authors_are_named_and_strangers_rarely(shared_data):
    names = json.loads((shared_data / "partitions.json").read_text(encoding="utf-8"))["riddell_juola"]["dev"]
    essays = {name: [] for name in names}
    for record in read_records(shared_data / "riddell_juola.jsonl.gz", required=["author", "text", "kind"]):
        if record.values["author"] in essays and record.values["kind"] == "natural":
            essays[record.values["author"]].append(record.values["text"])
    writers = [name for name in names for _ in range(3)]
    texts = [text for name in names for text in essays[name][-3:]]
    authors, strangers = [], []
    for group in (names[start::3] for start in range(3)):
        found = attribute(texts, {name: essays[name][:-3] for name in group})
        for writer, each in zip(writers, found, strict=True):
            if writer in group:
                authors.append(each.author == writer)
            else:
                strangers.append(each.author is not None)
    assert np.mean(authors) >= 0.7 and np.mean(strangers) <= 0.05


@pytest.mark.slow
def test_the_disputed_federalist_papers_go_to_madison(shared_data):
    texts = read_corpus(shared_data / "federalist.jsonl.gz").texts
    candidates = {name: texts[name] for name in ("Hamilton", "Jay", "Madison")}
    assert [each.author for each in attribute(texts["disputed"], candidates, closed=True)] == ["Madison"] * 12


@pytest.mark.slow
@pytest.mark.parametrize("names", [("Hamilton",), ("Hamilton", "Jay")])
def test_madison_s_papers_get_no_name_when_he_is_no_candidate(shared_data, names):
    texts = read_corpus(shared_data / "federalist.jsonl.gz").texts
    found = attribute(texts["Madison"], {name: texts[name] for name in names})
    assert [each.author for each in found] == [None] * 14


def test_a_shared_notice_does_not_draw_madison_s_text_to_hamilton(shared_data):
    cases = shared_data.parent / "cases"
    text = (cases / "boilerplate_query.txt").read_text(encoding="utf-8")
    [found] = attribute(text, cases / "boilerplate.zip")
    assert found.ranking[0].author == "Madison" and found.author in (None, "Madison")
    assert {author for passage in found.shared for author in passage.authors} == {"Hamilton"}
