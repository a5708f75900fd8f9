"""The posts in an archive from X, formerly Twitter."""

import html
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from stylestudio.io.files import File
from stylestudio.text.corpus import Post

_ASSIGNMENT = re.compile(r"\s*(?:window\.YTD\.tweets?\.part\d+\s*=|(?=\[\s*\{\s*\"tweet\":\s*\{))")
_LONG_POSTS = re.compile(r"\s*window\.YTD\.note_tweet\.part\d+\s*=")
_CUT_SHORT = re.compile(r"…(?: https?://\S+)*\s*\Z")
_OPENING_LETTERS = 60


def is_archive(file: File) -> bool:
    return bool(_ASSIGNMENT.match(file.opening) or _LONG_POSTS.match(file.opening))


def posts(file: File, beside: Sequence[File]) -> Iterator[Post]:
    """A long post is whole in note-tweet.js, and cut short in tweets.js."""
    if _LONG_POSTS.match(file.opening):
        yield from (Post("", text) for text in _long_posts(file))
        return
    whole = {
        _opening(text) for each in beside if _LONG_POSTS.match(each.opening) for text in _long_posts(each)
    }
    for text in _short_posts(file):
        if not (_CUT_SHORT.search(text) and _opening(text) in whole):
            yield Post("", text)


def _entries(file: File) -> list[Any]:
    return json.loads(file.text[file.text.index("[") :].rstrip("; \n"))


def _opening(text: str) -> str:
    return re.sub(r"https?://\S+|@\w+|\W", "", text)[:_OPENING_LETTERS]


def _long_posts(file: File) -> Iterator[str]:
    for entry in _entries(file):
        post = entry["noteTweet"]["core"]
        text = post["text"]
        for link in post.get("urls", ()):
            text = text.replace(link["shortUrl"], link.get("expandedUrl") or link["shortUrl"])
        yield html.unescape(text)


def _short_posts(file: File) -> Iterator[str]:
    for entry in _entries(file):
        tweet = entry.get("tweet", entry)
        text, entities = tweet.get("full_text") or tweet["text"], tweet.get("entities", {})
        if text.startswith("RT @"):
            continue
        if tweet.get("in_reply_to_status_id_str") or tweet.get("in_reply_to_status_id"):
            text = re.sub(r"^(?:@\w+ )+", "", text)  # X puts these there.
        for link in entities.get("urls", ()):
            text = text.replace(link["url"], link.get("expanded_url") or link["url"])
        for media in entities.get("media", ()):
            text = text.replace(media["url"], "").rstrip()
        yield html.unescape(text)
