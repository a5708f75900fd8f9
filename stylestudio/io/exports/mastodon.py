"""Mastodon's posts: an archive's outbox.json, or a list of statuses from its API."""

import json
import re
from collections.abc import Iterator, Sequence

from stylestudio.io.files import File
from stylestudio.io.formats.html.reading import own_page_text
from stylestudio.io.formats.json_values import json_items
from stylestudio.text.corpus import Post

_OUTBOX = (r'\A\s*\{\s*"@context"', r'"orderedItems":\s*\[\s*\{')
_STATUSES = (r"\A\s*(?:```\w*\s*)?[\[{]", r'"content":', r'"reblog":', r'"acct":')


def is_export(file: File) -> bool:
    return _has(_OUTBOX, file) or _has(_STATUSES, file)


def _has(signs: Sequence[str], file: File) -> bool:
    return all(re.search(sign, file.opening) for sign in signs)


def posts(file: File, _beside: Sequence[File]) -> Iterator[Post]:
    if _has(_OUTBOX, file):
        created = (each for each in json.loads(file.text)["orderedItems"] if each["type"] == "Create")
        found = [("", each["object"].get("content")) for each in created]
    else:
        statuses = (item.value for item in json_items(file))
        found = [(each["account"]["acct"], each["content"]) for each in statuses if not each.get("reblog")]
    for author, markup in found:
        yield Post(author, re.sub(r"^(?:@\S+\s+)+", "", own_page_text(markup or "")))
