import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stylestudio import UserError
from stylestudio.io import read_corpus, read_texts
from stylestudio.io.exports import x_archive
from stylestudio.io.exports.replies import typed_part
from stylestudio.io.files import File

TURNS = [
    ("Jo", "are you in?"),
    ("Max Reed", "Not yet."),
    ("Jo", "ok then"),
    ("Max Reed", "Bring the key, please."),
]
TYPED = (
    "We need:\n\n-clay\n--two buckets\n\nFrom: York\nTo: Hull\nDate: 3 May 2024\n\n---\n\nOn time, I hope."
)


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "below",
    [
        "",
        "-- \nJo Reed. Potter.",
        "--\nJo Reed\nExample Ltd",
        "Sent from my iPhone",
        "This email is confidential and is\nintended only for the addressee.",
        "________________________________\nFrom: Max Reed\nSent: Friday\nTo: Jo\nSubject: kiln\n\nhiya",
        "De : Max <max@example.org>\nEnvoyé : vendredi 17 mai 2024 17:29\nÀ : Jo\nObjet : four\n\nhiya",
        "*Van:* Max\n*Verzonden:* vrijdag 17 mei 2024 17:29\n*Aan:* Jo\n*Onderwerp:* oven\n\nhiya",
        "Saatja: Max <max@example.org>\nSaadetud: 17. mai 2024 17:29\nAdressaat: Jo\nTeema: ahi\n\nhiya",
        "-----Ursprüngliche Nachricht-----\nhiya",
        "Begin forwarded message:\n\nhiya",
        "On Fri, 17 May 2024 at 17:29, Max Reed <\nmax@example.org> wrote:\n\n> hiya",
        "Am 17.05.24 um 17:29 schrieb Max:\n> hiya",
        "El vie, 17 may 2024 a las 17:29, Max escribió:\n\nhiya",
    ],
)
def test_a_reply_is_read_whole_and_alone(below):
    assert typed_part(f"{TYPED}\n\n{below}\n") == TYPED


def test_answers_between_quotations_stay(saved):
    assert typed_part("On Monday, Max wrote:\n> Clay?\nYes.\n\n> Keys?\nNo.") == "Yes.\n\nNo."
    markup = "On 17 May 2024, at 17:29, Max wrote:<blockquote>Clay?</blockquote><p>Yes.</p>"
    assert read_texts(saved("a.eml", f"From: jo@example.org\nContent-Type: text/html\n\n{markup}")) == [
        "Yes."
    ]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["-a", "--b", "_c", "Note: d", "On it:", "From here", "", "1. e"])))
def test_no_typed_line_cuts_a_mail(lines):
    body = "\n".join([*lines, "Bye."]).strip()
    assert typed_part(body) == body


@pytest.mark.parametrize(
    "envelope", ["From ", "From", "From - Fri May 17 2024", "From jo@example.org 2024-05-17"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_mailbox_is_split_at_any_envelope(saved, envelope, end):
    mails = (
        f"{envelope}\nX-Id: 1\nFrom: {who} <{who}@example.org>\n\nHi.\n\nFrom now on\nPS: {who}\n\n"
        for who in "ab"
    )
    corpus = read_corpus(saved("Inbox", "".join(mails).replace("\n", end)))
    assert corpus.texts == {who: [f"Hi.\n\nFrom now on\nPS: {who}"] for who in "ab"}


@pytest.mark.parametrize(
    "layout",
    [
        "{name}: {text}\n",
        "**{name}:** {text}\n\n",
        "[10:1{n}] <{nick}> {text}\n",
        "2024-05-17 10:1{n}:00\t{name}\t{text}\n",
        "{name} (10:1{n} AM): {text}\n",
        "10:1{n}:02 From {name} to Everyone: {text}\n",
        "{name} — Today at 5:2{n} PM\n{text}\n",
        "{name}, [17.05.24 17:2{n}]\n{text}\n\n",
        "17 May 2024 5:2{n} pm (Read)\n{name}\n{text}\n\n",
        "{nick}\n{n} hours ago\n{text}\n\n",
        "{name}\n{text}\n\n",
    ],
)
def test_a_conversation_in_an_unknown_layout_is_refused(saved, layout):
    turns = (
        layout.format(name=name, nick=name[:2].lower(), text=text, n=n)
        for n, (name, text) in enumerate(TURNS)
    )
    file = saved("log.txt", "".join(turns))
    with pytest.raises(UserError, match="looks like a conversation"):
        read_texts(file)
    assert len(read_texts(file, mode="whole")) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Pros: cheap\nCons: loud\nPros: light\nCons: ugly",
        "Edit: a typo\n\nUpdate: fixed\n\nEdit: again",
        "1 May 2024 09:00\nRain\nI stayed in.\n\n2 May 2024 09:30\nThe mill\nWe walked.\n\n"
        "3 May 2024 08:00\nSun\nAt last.",
        "Honestly: no.\nOne thing: it leaks.\nMy view: sell it.\nIt went at 10:30 today.",
        "Monday: gym\nTuesday: rest\nMonday: gym again",
    ],
)
def test_one_writer_s_labels_are_no_conversation(saved, text):
    assert " ".join(read_texts(saved("a.txt", text))).split() == text.split()


@pytest.mark.parametrize(
    ("column", "mine", "theirs", "me"),
    [
        ("is_from_me", "1", "0", "me"),
        ("key_from_me", "1.0", "0.0", "me"),
        ("fromMe", "true", "false", "me"),
        ("Type", "Outgoing", "Incoming", "me"),
        ("role", "user", "assistant", "user"),
        ("Sender ID", "7", "8", "7"),
        ("Name", "Jo", "Max", "Jo"),
    ],
)
def test_a_table_of_messages_has_senders_to_choose_from(saved, column, mine, theirs, me):
    rows = [(mine, "in yet?"), (theirs, "no"), (mine, "Liked “no”"), (mine, "ok")]
    as_csv = "\n".join(map(",".join, [(column, "text"), *rows]))
    as_json = json.dumps([{column: who, "text": text} for who, text in rows])
    for file in (saved("a.csv", as_csv), saved("a.json", as_json)):
        with pytest.raises(UserError, match="2 authors"):
            read_texts(file)
        assert read_texts(file, author=me) == ["in yet?", "ok"]


def test_a_row_that_does_not_say_who_sent_it_is_nobody_s(saved):
    with pytest.raises(UserError, match=r"me: 2, \(no sender\): 1"):
        read_texts(saved("a.csv", "is_from_me,text\n1,a\n#N/A,b\n1,c"))


def test_other_columns_make_no_senders(saved):
    table = "name,type,in_reply_to_user_id,is_self,text\nTea,post,1,true,a\nJam,reply,2,false,b"
    assert read_texts(saved("a.csv", table)) == ["a", "b"]


MARKUP = '<p><span><a href="/@max">@<span>max</span></a></span> Tea &amp; jam.</p><p>It&#39;s<br>good.</p>'


@pytest.mark.parametrize(
    "export",
    [
        [
            {"content": MARKUP, "reblog": None, "account": {"acct": "jo"}},
            {"content": "<p>No.</p>", "reblog": {"id": "1"}, "account": {"acct": "jo"}},
        ],
        {
            "@context": "https://www.w3.org/ns/activitystreams",
            "orderedItems": [
                {"type": "Announce", "object": "a"},
                {"type": "Create", "object": {"content": MARKUP}},
            ],
        },
        [{"id": 1, "body": "<p>Tea &amp; jam.</p><p>It&#39;s<br>good.</p>"}],
    ],
)
def test_posts_that_are_stored_as_html_are_plain_text(saved, export):
    assert read_texts(saved("posts.json", json.dumps(export))) == ["Tea & jam.\n\nIt's\ngood."]


def test_a_long_post_on_x_is_read_once_and_whole(saved):
    long = "Tea & toast, " * 30 + "and jam."
    notes = "window.YTD.note_tweet.part0 = " + json.dumps([{"noteTweet": {"core": {"text": long}}}])
    texts = [long[:270].replace("&", "&amp;") + "… https://t.co/a", "Well…"]
    tweets = "window.YTD.tweets.part0 = " + json.dumps([{"tweet": {"full_text": text}} for text in texts])
    assert read_texts(saved("note-tweet.js", notes)) == [long]
    short = x_archive.posts(File("tweets.js", tweets.encode()), [File("note-tweet.js", notes.encode())])
    assert [post.text for post in short] == ["Well…"]


def test_whatsapp_keeps_typed_lines_that_look_like_its_own(saved):
    typed = ["see plan.doc (the old one)", "Location: my place", "<sigh>", "you deleted", "Null"]
    added = ["plan.doc (Datei angehängt)", "IMG-20250301-WA0001.jpg (bifogad fil)", "<Medien ausgeschlossen>"]
    chat = "".join(f"3/1/25, 9:02 - Jo: {text}\n" for text in [*typed, *added])
    assert read_texts(saved("chat.txt", chat)) == typed
