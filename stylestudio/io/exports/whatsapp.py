"""WhatsApp's exported chats, from Android and iOS."""

import re
from collections.abc import Iterator, Sequence

from stylestudio.io.files import File
from stylestudio.text.corpus import Post

_MOMENT = (
    r"\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}\.?,?(?:\s[^\W\d]{1,5})?\s\d\d?[:.]\d\d(?:[:.]\d\d)?"
    r"(?:\s?[AaPp]\.?\s?[Mm]\.?|\s[^\W\d]{1,9}\.?)?"
)
_STAMP = re.compile(rf"(?m)^[\u200e\u200f]?(?:\[{_MOMENT}\]|{_MOMENT}\s[-–])[ \xa0]")
_SENDER = re.compile(r"([^\n:]{1,80}):(?:[ \xa0]|$)")
_EVENT = re.compile(r"(?i) (?:changed|created|added|removed|pinned) (?:the|this|group|you|their|a)\b")
# iOS opens whatever it wrote itself with a direction mark. Android's placeholders are known by their shape.
_NOT_TYPED = re.compile(
    r"(?i)\u200e.*|<(?-i:[^\W\da-z])[^<>\n]*>|<?(?:media|image|video|audio|sticker|GIF|document|contact card) omitted>?"
    r"|(?-i:null|POLL:\n.*)|this message was deleted\.?|you deleted this message\.?|missed (?:voice|video) call"
    r"|(?:live )?location(?:: https?://\S+| shared)"
    r"|waiting for this message(?:\. this may take a while.*)?|messages and calls are end-to-end.*",
    re.S,
)
_ATTACHED = (
    "file attached|Datei angehängt|archivo adjunto|fichier joint|(?:arquivo|ficheiro) anexado|file allegato"
    "|bestand bijgevoegd"
)
# An attachment opens its message. In other languages it has a direction mark, or a name that WhatsApp gave it.
_ADDED = re.compile(
    rf"(?im)\A(?:.*\.\w{{2,4}} \((?:{_ATTACHED})\)|(?:\u200e.*|\w+-\d{{8}}-WA\d+)\.\w{{2,4}} \([\w ]+\))$\n?"
    r"|^<media omitted>\n| ?\u200e?<(?:this message was edited|attached: [^>\n]*)>| \u200e\w+ omitted$"
)
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202c\u2068\u2069"))


def is_chat(file: File) -> bool:
    """A diary may open with a date and a time too, but names no sender."""
    opening = file.opening.lstrip()
    return bool(_STAMP.match(opening)) and any(
        _SENDER.match(opening, each.end()) for each in _STAMP.finditer(opening)
    )


def posts(file: File, _beside: Sequence[File]) -> Iterator[Post]:
    for message in _STAMP.split(file.text):
        sender = _SENDER.match(message)
        if sender and not _EVENT.search(sender[1]) and "\u200e" not in message[sender.end() :][:1]:
            text = _ADDED.sub("", message[sender.end() :]).strip("\n")
            text = re.sub(r"(?<!\s)( *)\n\s*\Z", r"\1", text)
            if not _NOT_TYPED.fullmatch(text):
                yield Post(
                    sender[1].translate(_DIRECTION_MARKS).strip("~ \u202f"), text.translate(_DIRECTION_MARKS)
                )
