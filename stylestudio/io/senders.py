"""Who sent each row of a table of messages, where no column is called `author`."""

import re
from collections.abc import Mapping, Sequence

from stylestudio.io.exports.typed import OWNER

_OTHERS, _UNKNOWN = "others", "(no sender)"

_FLAG = re.compile(r"(?:is|key|z|zis)?(?:fromme|me|mine|own|sender|sent|out|outgoing|outbound)")
_DIRECTION = re.compile(r"(?:message|msg)?(?:direction|type|box)|folder|status")
_SENT = {"sent", "outgoing", "outbound", "out", "send"}
_RECEIVED = {"received", "incoming", "inbound", "in", "inbox", "receive"}
_SENDER = re.compile(
    r"(?:from|sender|author|user|speaker|poster|participant|member|person|account|actor|nick|who|handle|display"
    r"|(?:sent|posted|created|written)?by)(?:user)?(?:id|name|displayname|handle|number|phone|email|address|jid)?"
)
_MAYBE_SENDER = re.compile(r"(?:first|full|contact)?name|contact|phone|number|address")  # Or else a title.
_ROLES = {"user", "assistant", "human", "bot", "agent", "customer", "system"}
_REACTION = re.compile(
    r"(?s)(?:Loved|Liked|Disliked|Laughed at|Emphasi[sz]ed|Questioned|Reacted \S+ to|Removed an? [\w ]+ from) "
    r"(?:[“\"].*[”\"]|an? (?:image|attachment|movie))"
)


def senders_of(rows: Sequence[Mapping[str, str]], authors: Sequence[str]) -> list[str] | None:
    """None where the other columns add nothing to the `authors` that the rows already have."""
    if all(authors) and len(set(authors)) > 1:
        return None
    names = dict.fromkeys(name for row in rows for name in row)
    columns = {
        bare: [row.get(name, "").strip() for row in rows]
        for name in names
        if _may_tell(bare := re.sub(r"[\W_]", "", name.lower()))
    }
    sent, named = _sent(columns), None if any(authors) else _named(columns)
    if sent is None:
        return named and [name or _UNKNOWN for name in named]
    if all(sent):
        return None
    # Beside a direction, a name is that of the other person, whoever wrote.
    return [
        _UNKNOWN if own is None else OWNER if own else name or _OTHERS
        for own, name in zip(sent, named or authors, strict=True)
    ]


def is_reaction(text: str) -> bool:
    """An iPhone stores a tap on a message as a message that quotes it."""
    return bool(_REACTION.fullmatch(text))


def _may_tell(column: str) -> bool:
    return column == "role" or any(
        each.fullmatch(column) for each in (_FLAG, _DIRECTION, _SENDER, _MAYBE_SENDER)
    )


def _sent(columns: Mapping[str, list[str]]) -> list[bool | None] | None:
    """For each row, whether the owner sent it, if its cell says."""
    for name, cells in columns.items():
        values = [cell.lower() for cell in cells]
        kinds = set(values) - {""}
        if _FLAG.fullmatch(name):
            flags = list(map(_truth, values))
            if 2 * flags.count(None) <= len(flags):
                return flags
        if _DIRECTION.fullmatch(name) and kinds & (_SENT | _RECEIVED):
            return [value not in _RECEIVED for value in values]
        if name == "type" and "address" in columns and kinds and kinds <= set("123456"):  # Android's own.
            return [value != "1" for value in values]
    return None


def _truth(cell: str) -> bool | None:
    try:
        return {1.0: True, 0.0: False}.get(float(cell))
    except ValueError:
        return {"true": True, "yes": True, "false": False, "no": False}.get(cell)


def _named(columns: Mapping[str, list[str]]) -> list[str] | None:
    for name, cells in sorted(columns.items(), key=lambda column: "name" not in column[0]):
        people = set(cells) if re.match("sender|from|handle", name) else set(cells) - {""}
        is_role = name == "role" and {cell.lower() for cell in people} <= _ROLES
        comes_back = _MAYBE_SENDER.fullmatch(name) and len(people) < len(cells)
        if len(people) > 1 and (_SENDER.fullmatch(name) or is_role or comes_back):
            return cells
    return None
