"""What each sender typed in an e-mail or a mailbox."""

import re
from collections.abc import Iterator, Sequence
from email import message_from_bytes, policy
from email.utils import parseaddr

from stylestudio.io.exports.replies import typed_part
from stylestudio.io.files import File
from stylestudio.io.formats.html.reading import own_page_text
from stylestudio.io.formats.mail import body_of, is_mail
from stylestudio.text.corpus import Post

# Programs write anything after "From", or nothing. What tells it from a typed line is the header below it.
_ENVELOPE = re.compile(
    rb"(?m)^(?:\xef\xbb\xbf)?From(?: .*)?\n(?=(?:[\w-]+:.*\n|[ \t].*\n){0,300}?(?i:from:.*@|message-id:|received:))"
    rb"|^(?:\xef\xbb\xbf)?From \S+ +\w{3} \w{3} [ \d]\d.*\n"
)


def is_mailbox(file: File) -> bool:
    return bool(_ENVELOPE.match(_unix_lines(file.data[:100_000]).lstrip())) or is_mail(file)


def posts(file: File, _beside: Sequence[File]) -> Iterator[Post]:
    names: dict[str, str] = {}
    for data in filter(bytes.strip, _ENVELOPE.split(_unix_lines(file.data))):
        message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=policy.default)
        name, address = parseaddr(str(message.get("From", "")))
        body = re.sub(r"(?m)^>(?=From )", "", body_of(message, file.name, _marked_text))
        yield Post(names.setdefault(address.lower(), name or address), typed_part(body))


def _unix_lines(data: bytes) -> bytes:
    return re.sub(rb"\r\n?", b"\n", data)


def _marked_text(markup: str) -> str:
    """With a ">" where each quotation stood, as in plain text."""
    return own_page_text(re.sub(r"(?i)(?=<blockquote\b)", "<div>&gt;</div>", markup))
