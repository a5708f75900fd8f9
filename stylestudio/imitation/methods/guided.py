"""guided: small checked edits, chosen together so that the set of posts comes to look like the author's."""

from collections.abc import Sequence

from stylestudio.core.rewrites import Rewrite
from stylestudio.guided.imitating import Author, Imitating, protect_post
from stylestudio.guided.method import GuidedMethod
from stylestudio.imitation.base import ImitationMethod, Imitator


class Guided(GuidedMethod, ImitationMethod):
    def fit(self, examples: Sequence[str]) -> Imitator:
        return _Fitted(self, Author(examples))


class _Fitted(Imitator):
    def __init__(self, method: Guided, author: Author) -> None:
        self._method, self._author = method, author

    def rewrite(self, texts: Sequence[str]) -> list[Rewrite]:
        options = self._method.options
        posts = [protect_post(text, options.keep) for text in texts]
        return self._method.run(Imitating(self._author, posts, options.seed or None))
