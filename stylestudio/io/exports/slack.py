"""Slack's workspace export: a file of messages for each channel and day, beside users.json."""

import html
import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from stylestudio.io.exports.typed import without_quotes
from stylestudio.io.files import File
from stylestudio.text.corpus import Post

_TYPED = (None, "thread_broadcast", "file_share", "me_message")
_CODE = re.compile(r"<([@#!]?)([^<>|]+)(?:\|([^<>]*))?>")


def is_chat(file: File) -> bool:
    signs = (r"\A\s*\[", r'"ts":\s*"\d+\.\d+"', r'"type":\s*"message"')
    return all(re.search(sign, file.opening) for sign in signs)


def posts(file: File, beside: Sequence[File]) -> Iterator[Post]:
    messages = json.loads(file.text)
    names = {each["user"]: _name(each["user_profile"]) for each in messages if "user_profile" in each}
    listed = next((_users(each.text) for each in beside if each.name.endswith("users.json")), {})

    def name(user: str) -> str:
        return listed.get(user) or names.get(user) or user

    def as_typed(code: re.Match[str]) -> str:
        return code[1].replace("!", "@") + (code[3] or name(code[2]))

    for each in messages:
        if each.get("subtype") in _TYPED and "user" in each and not each.get("bot_id"):
            yield Post(
                name(each["user"]), without_quotes(html.unescape(_CODE.sub(as_typed, each.get("text", ""))))
            )


@lru_cache(maxsize=1)
def _users(text: str) -> dict[str, str]:
    return {each["id"]: _name(each | each.get("profile", {})) for each in json.loads(text)}


def _name(profile: dict[str, Any]) -> str:
    return profile.get("real_name") or profile.get("display_name") or profile.get("name") or ""
