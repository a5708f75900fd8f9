import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stylestudio.io import read_corpus
from stylestudio.io.file_authors import authors_of


@pytest.mark.parametrize(
    ("stems", "authors"),
    [
        ("Austen_Emma|Austen_Persuasion|Eliot_Romola", "Austen|Austen|Eliot"),
        ("Jane_Austen_Emma|Jane_Austen_Sanditon|Eliot_Romola", "Jane_Austen|Jane_Austen|Eliot"),
        ("Mary Lee - Tides|Mary Lee - Salt|Bo - Rain", "Mary Lee|Mary Lee|Bo"),
        ("Alice essay 1|alice essay 2|Bob's letter|Bob (2)", "Alice|Alice|Bob|Bob"),
        ("Alice essay 1|Alice essay 2", "Alice|Alice"),
        ("alice1|alice2|bob1|bob2", "alice|alice|bob|bob"),
        ("Ann_Lee_1|Ann_Lee_2|Ann_Roe_1", "Ann_Lee|Ann_Lee|Ann_Roe"),
        ("author_1_post1|author_1_post2|author_2_post1", "author_1|author_1|author_2"),
    ],
)
def test_names_that_group(stems, authors):
    found = authors_of(stems.split("|"))
    assert [found[stem] for stem in stems.split("|")] == authors.split("|")


@pytest.mark.parametrize(
    "stems",
    [
        "Ann_Lee|Ann_Roe",
        "Ann Lee|Ann Roe|Bo Roe",
        "Ann_Lee|Ann_Roe|Bo_Poe|Cy_Doe",
        "source_1|source_2|target_1|target_2",
        "test_user_1|test_user_2|bob",
        "user1|user2|bob",
        "Alice 1|Alice 2",
        "post 1|post 2|essay 1|essay 2",
    ],
)
def test_names_that_may_be_different_people_stay_apart(stems):
    assert all(stem == author for stem, author in authors_of(stems.split("|")).items())


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.lists(st.sampled_from(["Ann", "Bo", "essay", "user", "2", "_", " ", " - "]), min_size=1).map(
            "".join
        )
    )
)
def test_every_file_gets_an_author_from_its_own_name(stems):
    found = authors_of(stems)
    assert all(found[stem] and found[stem] in stem for stem in stems)


def test_a_zip_of_titles_gives_each_file_as_one_document(tmp_path):
    with zipfile.ZipFile(tmp_path / "novels.zip", "w") as archive:
        for name in ("Wren_Harbour", "Wren_Orchard", "Yusuf_Crossing", "Yusuf_Salt"):
            archive.writestr(f"{name}.txt", f"First of {name}.\n\nAnd its second paragraph.")
    corpus = read_corpus(tmp_path / "novels.zip")
    assert {name: len(texts) for name, texts in corpus.texts.items()} == {"Wren": 2, "Yusuf": 2}
    assert corpus.posts[0].doc == "Wren_Harbour"
