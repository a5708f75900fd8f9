import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stylestudio import UserError
from stylestudio.io.formats.html.reading import MAX_DEPTH, own_page_text, page_text
from stylestudio.io.formats.unseen import LeftOut


def read(markup):
    found = page_text(markup, left_out := LeftOut())
    return found, " ".join(left_out.notices("a"))


@pytest.mark.parametrize(
    "style",
    [
        "color: white",
        "color: #FDFDFD",
        "color: rgb(250 250 250)",
        "color: rgba(0, 0, 0, 0)",
        "--ink: #fff; color: var(--ink)",
        "font-size: 1pt",
        "font: 0/0 a",
        "opacity: 0",
        "display: none",
        "visibility: hidden",
        "position: absolute; left: -9999px",
        "height: 0; overflow: hidden",
    ],
)
@pytest.mark.parametrize(
    "page",
    [
        '<p>It was <span style="{}">copy <b>six</b> </span>open.</p>',
        "<style>span {{color: red}} p > .x {{ {} }}</style><p>It was <span class=x>copy six </span>open.</p>",
    ],
)
def test_unseen_text_is_left_out_and_listed(style, page):
    assert read(page.format(style)) == ("It was open.", "Hidden text in a was left out: “copy six”")


@pytest.mark.parametrize(
    ("markup", "expected", "listed"),
    [
        (
            "It was <del>not </del><s>so </s>safe.",
            "It was safe.",
            "Struck-out text in a was left out: “not so”",
        ),
        (
            'By <span style="background:#000">Jo</span>.',
            "By [text left out].",
            "Blacked-out text in a was left out: “Jo”",
        ),
        ("<table><tr><td>A<font color=ffffff>B</font></table>", "A", "Hidden text in a was left out: “B”"),
        ("10<sup>4</sup> of CO<sub>2</sub> on the 4<sup>th</sup>", "10⁴ of CO₂ on the 4th", ""),
        ('$250<a style="vertical-align:super"><span>3</span></a>', "$250³", ""),
        ("<body bgcolor=navy text=white>Seen</body> too", "Seen too", ""),
        ('<div style="background:url(a.png)"><p style="color:#fff">Seen</p></div>', "Seen", ""),
        ('<div style="font-size:0"><p style="font-size:14px">Seen</p></div>', "Seen", ""),
        (
            "<style>@media print {p {display:none}} p:hover {color:#fff} ??</style><p>Seen<!-- no -->",
            "Seen",
            "",
        ),
    ],
)
def test_a_page_is_read_as_it_is_shown(markup, expected, listed):
    found, notices = read(markup)
    assert (" ".join(found.split()), notices) == (expected, listed)


@pytest.mark.parametrize("opening", ["<div><font face=a>", "<div><span>", "<ul><li>", "<table><tr><td>"])
def test_tags_that_are_never_closed_lose_nothing(opening):
    found = own_page_text("".join(f"{opening}Post {number}.<br>" for number in range(400)))
    assert [line.split()[-1] for line in found.splitlines() if "Post" in line] == [
        f"{n}." for n in range(400)
    ]


def test_deeper_nesting_is_refused_by_name():
    with pytest.raises(UserError, match="nested over"):
        own_page_text("<div>a" * (MAX_DEPTH + 1))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(
        st.sampled_from(
            ["Z", "<p>", "</p>", "<b>", "</div>", "<td>", "<table>", "<li>", "</html>", "&", "<br>"]
        )
    )
)
def test_no_text_is_lost_in_broken_markup(pieces):
    assert read("".join(pieces))[0].count("Z") == pieces.count("Z")
