import pytest

from stylestudio.text.hidden import remove_hidden


@pytest.mark.parametrize(
    ("marked", "clean"),
    [
        ("se\u200bcret\u200d pl\u200can\u2060\ufeff", "secret plan"),
        ("soft\u00adware", "software"),
        ("two\u00a0words\u2009here", "two words here"),
        ("tagged\U000e0041\U000e0042", "tagged"),
        ("a\ufe01b\U000e0101", "ab"),
        ("😀\U000e0100\U000e0101", "😀"),
        ("left\u200e to \u202eright", "left to right"),
        ("p\u0430yment by \u039faks", "payment by Oaks"),
        ("It is \u0430 secret", "It is a secret"),
        ("ｗide and \U0001d41bold", "wide and bold"),
        ("one\u2028two", "one\ntwo"),
    ],
)
def test_marks_are_removed_and_reported(marked, clean):
    text, report = remove_hidden(marked)
    assert text == clean
    assert report


@pytest.mark.parametrize(
    "text",
    [
        "👨\u200d👩\u200d👧 ❤\ufe0f 👍🏽 🏳\ufe0f\u200d🌈 👩🏽\u200d💻 1\ufe0f\u20e3 🇬🇧",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "می\u200cخواهم",
        "क्\u200dष",
        "שלום\u200f world",
        "Он сказал, а она нет",
        "The Russian сорока is a magpie",
        "5 μg of café\tand Ωμέγα",
        "東京\u3000ＡＢＣ",
    ],
)
def test_emoji_and_other_scripts_are_unharmed(text):
    assert remove_hidden(text) == (text, [])


def test_the_report_names_and_counts():
    assert remove_hidden("a\u200bb\u200bc")[1] == ["2 × zero width space (U+200B)"]
