"""The body of an e-mail."""

import re
from collections.abc import Callable
from email import message_from_bytes, policy
from email.message import EmailMessage

from stylestudio.core.errors import UserError
from stylestudio.io.files import File, suffix_of
from stylestudio.io.formats.html.reading import page_text
from stylestudio.io.formats.unseen import LeftOut

# A memo has From and To as well, but none of these.
_HEADERS = re.compile(r"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:mime-version|message-id|received|return-path):")


def is_mail(file: File) -> bool:
    return suffix_of(file.name) == ".eml" or bool(_HEADERS.match(file.opening))


def mail_document(file: File) -> tuple[str, list[str]]:
    message = message_from_bytes(file.data.removeprefix(b"\xef\xbb\xbf"), policy=policy.default)
    attached = [part.get_filename() or part.get_content_type() for part in message.iter_attachments()]
    notices = [f"Only the body of {file.name} was read. Its sender, subject and other headers were left out."]
    if attached:
        notices.append(f"Its attachments were left out: {', '.join(attached)}.")
    left_out = LeftOut()
    text = body_of(message, file.name, lambda markup: page_text(markup, left_out))
    return text, [*notices, *left_out.notices(file.name)]


def body_of(message: EmailMessage, name: str, read_html: Callable[[str], str]) -> str:
    if (body := message.get_body(("plain", "html"))) is None:
        return ""
    data = body.get_payload(decode=True)
    assert isinstance(data, bytes)
    try:
        text = File(name, data, body.get_content_charset()).text
    except LookupError as error:
        raise UserError(f"{name} is in an unknown character set. Paste its text instead.") from error
    if body.get_content_subtype() == "html":
        return read_html(text)
    return re.sub(r"(?m)(?<!^--) \n", " ", text) if body.get_param("format") == "flowed" else text
