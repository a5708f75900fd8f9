import pytest

from stylestudio.text.protected import protected_spans


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("See https://a.org/X_(y)?q=1&b=2.", ["https://a.org/X_(y)?q=1&b=2"]),
        ("(on www.a.org/B), or youtu.be/Xy and a.com!", ["www.a.org/B", "youtu.be/Xy", "a.com"]),
        ('[It](/wiki/A_(b) "Title") is', ['(/wiki/A_(b) "Title")']),
        ("Mail Jo.B+x@a.co.uk.", ["Jo.B+x@a.co.uk"]),
        ("Run `ls -A` or ``a ` b``", ["`ls -A`", "``a ` b``"]),
        ("Try\n```py\nX = 1\n\nY\n```\nok", ["```py\nX = 1\n\nY\n```"]),
        ("Try\n~~~\nnever closed", ["~~~\nnever closed"]),
        ("Try\n\n    X = 1\n\n    Y\nok", ["    X = 1\n\n    Y"]),
        ("&gt; AT&amp;T &#39; <br>", ["&gt;", "&amp;", "&#39;", "<br>"]),
        ("Ask /u/Jo in r/CFB or @Jo", ["/u/Jo", "r/CFB", "@Jo"]),
        ("Well...and/or e.g. 3.5 R&D; <3 it`s\n    wrapped.Then", []),
    ],
)
def test_protected_spans(text, parts):
    assert [text[start:end] for start, end in protected_spans(text)] == parts
