import pytest

from stylestudio.text.english.language import foreign_spans


def foreign(text):
    return [span.of(text) for span in foreign_spans(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Ich war gestern im Lager, und der Chef hat nichts gesagt.",
        "Ich bin im Lager.",
        "Je ne sais pas pourquoi nous sommes venus ici.",
        "No me gusta nada este trabajo.",
        "Мы отправили отчёт.",
        "报告已经发出。",
    ],
)
def test_another_language_is_found_alone_and_among_english(text):
    english = "We sent the report to the board, but nobody has answered it yet, and the pump still leaks."
    assert foreign(text) == [text] == foreign(f"{english}\n\n{text}\n\n{english}")


@pytest.mark.parametrize(
    "text",
    [
        "Later van den Berg denied it, and Mr van den Berg left.",
        "Please call me.\n\nRegards,\nMaria de los Santos",
        "ur gonna luv dis m8 srsly",
        "The judge called it de minimis.",
        "WHY IS THE BUS LATE",
        "Hello",
    ],
)
def test_names_slang_and_loans_are_english(text):
    assert foreign(text) == []
