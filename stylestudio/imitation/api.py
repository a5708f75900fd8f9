"""Imitating an author: the one function behind the library, the command line and the page."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, overload

from stylestudio.backends.generation.addresses import leaving_notice, servers_for
from stylestudio.checks.api import by_rules, with_doubts
from stylestudio.core.errors import UserError
from stylestudio.core.progress import adapting_early
from stylestudio.core.rewrites import Flag, Rewrite
from stylestudio.imitation.base import Imitator
from stylestudio.imitation.registry import METHODS
from stylestudio.io.given import Texts, as_posts
from stylestudio.text.english.language import foreign_spans, is_foreign
from stylestudio.text.sampling import varied_sample
from stylestudio.text.verbatim import Marked, term_spans

UNCHANGED = Flag("unchanged", "Unchanged")
NOT_ENGLISH = Flag("not-english", "This does not seem to be English, so it was not rewritten")

_FEW_EXAMPLES = 4


@dataclass(frozen=True)
class Imitation(Sequence[Rewrite]):
    """One `Rewrite` a text, in order, with how they were made."""

    rewrites: tuple[Rewrite, ...]
    method: str
    models: Mapping[str, str]
    settings: Mapping[str, Any]
    seed: int
    descriptors: str | None
    notices: tuple[str, ...]

    @overload
    def __getitem__(self, index: int) -> Rewrite: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Rewrite]: ...
    def __getitem__(self, index: int | slice) -> Rewrite | Sequence[Rewrite]:
        return self.rewrites[index]

    def __len__(self) -> int:
        return len(self.rewrites)

    def records(self) -> Iterator[dict[str, Any]]:
        """One object a rewrite, ready for JSON."""
        made_by = {"method": self.method, "models": dict(self.models), "settings": dict(self.settings)}
        for rewrite in self.rewrites:
            yield {**asdict(rewrite), "descriptors": self.descriptors, **made_by, "seed": self.seed}


def imitate(
    texts: Texts,
    examples: Texts,
    method: str | Callable[..., Sequence[str]] = METHODS.default,
    *,
    keep: Collection[str] = (),
    seed: int = 0,
    models: Mapping[str, str] | None = None,
    descriptors: str | None = None,
    use_descriptors: bool | None = None,
    prompts: str | None = None,
    temperature: float | None = None,
    top_p: float | None = None,
    strength: float | None = None,
    quick: bool | None = None,
    source: str | None = None,
    target: str | None = None,
    **more: Any,
) -> Imitation:
    """Rewrite each of `texts` in the style of the author of `examples`.

    Both are a list of posts, a single post, or a `pathlib.Path` to read. `source` and `target` choose the
    writer where a file has several. The terms of `keep` are copied as they are.
    `models` maps roles to hub ids or folders.
    The other keywords are methods' options, which docs/api.md lists. None is the method's default.
    Raises `UserError` on bad input or a model that cannot be had.
    """
    method = method if isinstance(method, str) else METHODS.plug(method)  # A string may be a visitor's.
    more |= {"descriptors": descriptors, "use_descriptors": use_descriptors, "prompts": prompts}
    more |= {"temperature": temperature, "top_p": top_p, "strength": strength, "quick": quick}
    options = METHODS.options(method, seed=seed, models=models, keep=keep, **more)
    inputs = as_posts(texts, "texts", source)
    shown, sampled = varied_sample([each for each in as_posts(examples, "examples", target) if each.strip()])
    if not any(text.strip() for text in inputs):
        raise UserError("There is no text to rewrite.")
    if not shown:
        raise UserError("There are no examples of the author's writing. About 16 posts work well.")
    loaded = METHODS.load(method, options)
    fitted = loaded.fit(shown)
    # A method that needs no model downloads none for the check either.
    read_meaning = METHODS[method].needs_model and not loaded.checks_meaning
    rewrites = [Rewrite(text, text, (NOT_ENGLISH,)) for text in inputs]
    # guided works round what is foreign in a post. Another method is not given such a post.
    is_withheld = is_foreign if loaded.checks_meaning else foreign_spans
    if english := [at for at, text in enumerate(inputs) if not is_withheld(text)]:
        with adapting_early(lambda early: {english[at]: each for at, each in early.items()}):
            written = rewrite_checked(fitted, [inputs[at] for at in english], read_meaning=read_meaning)
        for at, rewrite in zip(english, written, strict=True):
            rewrites[at] = _keeping(options.keep, rewrite)
    notices = list(filter(None, [language_notice(inputs), *loaded.notices, *fitted.notices, sampled]))
    if foreign := sum(map(is_foreign, shown)):
        notices.append(
            f"{foreign} of the examples may not be English, and only an English style can be imitated."
        )
    if hosts := servers_for(METHODS[method], options):
        notices.append(leaving_notice(hosts))
    if options.models and not set(options.models) & set(loaded.models):
        notices.append(
            f"The method {method} does not use the model that you named. A language model is for guided and styll."
        )
    if len(shown) < _FEW_EXAMPLES and sum(len(example.split()) for example in shown) < 100:
        notices.append("So few examples show little of a style. About 16 posts work well.")
    return Imitation(
        tuple(rewrites),
        method,
        dict(loaded.models),
        loaded.settings,
        seed,
        fitted.descriptors,
        tuple(dict.fromkeys(notices)),
    )


def language_notice(texts: Sequence[str]) -> str | None:
    """It needs no model, so it can be given before the work starts."""
    foreign = sum(bool(foreign_spans(text)) for text in texts)
    return (
        f"{foreign} of your texts may not be English, wholly or in part. Only English is rewritten."
        if foreign
        else None
    )


def _keeping(terms: Sequence[str], rewrite: Rewrite) -> Rewrite:
    """A method that cannot protect a term may still not lose one."""
    original = Marked(rewrite.input, tuple(term_spans(rewrite.input, terms)))
    if not (lost := original.lost_in(rewrite.output)):
        return rewrite
    objection = Flag("term-lost", f"“{lost[0].of(rewrite.input)}” was not copied as it is")
    return Rewrite(
        rewrite.input, rewrite.input, (UNCHANGED,), refused=rewrite.output, objections=(objection,)
    )


def rewrite_checked(imitator: Imitator, texts: Sequence[str], *, read_meaning: bool = False) -> list[Rewrite]:
    rewrites = imitator.rewrite(texts)
    pairs = [(each.input, each.output) for each in rewrites]
    found = [review(*pair) for pair in pairs]
    return [
        replace(each, flags=(*each.flags, *flags))
        for each, flags in zip(rewrites, with_doubts(pairs, found) if read_meaning else found, strict=True)
    ]


def review(original: str, output: str) -> list[Flag]:
    """What rules can see by comparing any rewrite with its input, whoever made it."""
    return [UNCHANGED] if output.strip() == original.strip() else by_rules(original, output)
