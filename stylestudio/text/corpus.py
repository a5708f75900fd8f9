"""Posts by known authors."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Post:
    author: str
    text: str
    role: str | None = None  # "source" or "target"
    topic: str | None = None
    doc: str | None = None
    split: str | None = None


class Corpus:
    def __init__(self, posts: Iterable[Post], name: str = "corpus") -> None:
        self.posts = tuple(posts)
        self.name = name

    @cached_property
    def texts(self) -> dict[str, list[str]]:
        """Each author's texts, in the order they were read."""
        texts: dict[str, list[str]] = {}
        for post in self.posts:
            texts.setdefault(post.author, []).append(post.text)
        return texts

    @property
    def sources(self) -> list[str]:
        return self._authors_in("source")

    @property
    def targets(self) -> list[str]:
        return self._authors_in("target")

    def _authors_in(self, role: str) -> list[str]:
        """Sorted. An author without a role plays both."""
        return sorted({post.author for post in self.posts if post.role in (role, None)})
