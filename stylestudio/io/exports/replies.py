"""The part of an e-mail's body that its sender typed.

Quotations are known by their shape, since mail programs word them in every language. The libraries for this
know few languages, and cut a mail at a dash or lose the answers between its quotations.
"""

import re

from stylestudio.io.exports.typed import without_quotes

_ADDRESS = r"\w@[\w-]+\.\w"
_CLOCK = r"\b\d\d?[:.h]\d\d\b"
_YEAR = r"(?<!\d)(?:19|20)\d\d(?!\d)|\b\d\d?[./-]\d\d?[./-]\d\d\b"

_FIELD = r"[ *]*[^\W\d][\w .-]{0,24}\*?\s?[:：].*"
_FIELDS = re.compile(rf"(?m)^{_FIELD}(?:\n(?:.*@.*\n)?\n?{_FIELD}){{1,8}}")
_SENDER = re.compile(
    r"(?im)^[ *]*(?:from|von|de|van|da|fra|från|od|от|від|lähettäjä|feladó|kimden|από|发件人|寄件者|差出人|보낸 사람)"
    r"\*?\s?[:：]"
)
_SUBJECT = re.compile(r"(?im)^[ *]*(?:subject|betreff|objet|asunto|assunto|oggetto|onderwerp|emne|ämne)\b")
_FORWARDING = (
    r"forwarded|original message|weitergeleitet|ursprüngliche|transféré|réexpédié|d'origine|reenviado|mensaje original"
    r"|inoltrato|messaggio originale|doorgestuurd|oorspronkelijk|encaminhada|mensagem original"
)
_FORWARDED = re.compile(
    rf"(?im)^ ?-{{2,20}}[\w ]{{0,20}}(?:{_FORWARDING}).{{0,120}}--[ \t]*$|^begin forwarded message:"
    rf"|^ ?-{{4,20}} ?\w[^\n-]{{3,40}}-{{4,20}}[ \t]*\n+(?={_FIELD}\n{_FIELD}\n{_FIELD})"
)
_DIVIDER = re.compile(rf"(?i)[-_=*\s]*|.{{0,30}}(?:{_FORWARDING}).{{0,20}}:\s*")
_WROTE = (
    r"(?i)\b(?:wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|geschreven|skrev|kirjoitti|napisa"
    r"|(?:на)?пи[сш])|写道"
)
_OPENS_ATTRIBUTION = re.compile(
    rf"(?:On|Am|Le|El|Em|Il|Op|Den|W dniu)\b.*(?:{_YEAR})|.*(?:{_YEAR}).*{_CLOCK}"
)

_SIGNATURE = re.compile(r"(?m)^-- $")
_SHORT_SIGNATURE = re.compile(r"(?m)^(?:--|__+)[ \t]*\n+(?:.{0,80}(?<![a-z][.!?])\n+){1,8}\Z")
_ADDED_LAST = re.compile(
    r"(?im)^(?:(?:sent from (?:my|mail|outlook|yahoo)|get outlook for|envoyé de mon|enviado desde mi|inviato da"
    r"|verstuurd vanaf mijn)(?: \S+){1,4}|von meinem .{1,30} gesendet"
    r"|(?:\w+(?: \w+)?: )?(?:this|the information in this) (?:e-?mail|message)\b"
    r"(?=(?:.|\n(?!\n)){0,400}\bconfidential)(?=(?:.|\n(?!\n)){0,600}\b(?:intended|addressee))(?:.|\n(?!\n)){1,2000})\s*\Z"
)


def typed_part(body: str) -> str:
    body = _before_earlier_mail(body.replace("\xa0\n", " \n"))
    typed = without_quotes("\n".join(_without_attributions(body.split("\n"))))
    typed = _SIGNATURE.split(typed, maxsplit=1)[0]
    typed = _ADDED_LAST.sub("", typed).strip()
    return _SHORT_SIGNATURE.sub("", f"{typed}\n").strip()


def _before_earlier_mail(body: str) -> str:
    """Outlook marks no quoted line. It puts the earlier mail below, under its sender, date and subject."""
    ends = [
        fields.start() + start
        for fields in _FIELDS.finditer(body)
        if (start := _header_start(fields[0])) >= 0
    ]
    ends += (forwarded.start() for forwarded in _FORWARDED.finditer(body))
    if not ends:
        return body
    lines = body[: min(ends)].split("\n")
    while lines and _DIVIDER.fullmatch(lines[-1]):
        lines.pop()
    return "\n".join(lines)


def _header_start(fields: str) -> int:
    """-1 for fields that were typed, such as a journey's From, To and Date."""
    sender = _SENDER.search(fields)
    start = sender.start() if sender else 0
    lines = [line for line in fields[start:].split("\n") if line]
    has_address = bool(re.search(_ADDRESS, lines[0]))
    has_moment = any(re.search(_YEAR, line) and re.search(_CLOCK, line) for line in lines[1:])
    if sender:
        is_header = (has_address and len(lines) > 1) or (len(lines) > 2 and bool(_SUBJECT.search(fields)))
        return start if is_header or (has_moment and len(lines) > 3) else -1
    return start if has_address and has_moment and len(lines) > 3 else -1


def _without_attributions(lines: list[str]) -> list[str]:
    """Leaves out "On Monday, Jo wrote:", and all below it if the quotation there is not marked."""
    kept: list[str] = []
    for index, line in enumerate(lines):
        if line.startswith(">") or not line.rstrip().endswith((":", "：")):
            kept.append(line)
            continue
        # A long one is wrapped.
        wrapped = [] if _OPENS_ATTRIBUTION.match(line[:200]) else _wrapped_start(kept)
        whole = " ".join([*wrapped, line])[-400:]
        following = next((each for each in lines[index + 1 : index + 5] if each.strip()), ">")
        is_stamped = re.search(_ADDRESS, whole) or (re.search(_YEAR, whole) and re.search(_CLOCK, whole))
        says_wrote = re.search(_WROTE, whole)
        if following.lstrip().startswith(">") and (is_stamped or says_wrote):
            del kept[len(kept) - len(wrapped) :]
        elif is_stamped and says_wrote:
            return kept[: len(kept) - len(wrapped)]
        else:
            kept.append(line)
    return kept


def _wrapped_start(lines: list[str]) -> list[str]:
    for count in (1, 2):
        if len(lines) >= count and all(lines[-count:]) and _OPENS_ATTRIBUTION.match(lines[-count][:200]):
            return lines[-count:]
    return []
