"""How often each source of rewordings gives something that passes guided's checks, on the Random split."""

import random
import time
from collections.abc import Callable, Sequence
from functools import partial

from reference_data import parser_with_data, split_corpus
from rewriter_pairs import prose_sentences
from train_rewriter import PRACTICE_PENALTY

from stylestudio import imitate
from stylestudio.backends.rewriter import load_rewriter
from stylestudio.backends.sentence import load_sentence_encoder
from stylestudio.search.checks import ModelChecks
from stylestudio.search.faithfulness import words_of
from stylestudio.search.rewording import register_of, wish_for
from stylestudio.search.salvaging import usable_changes
from stylestudio.text.editing import apply

NEAREST = 4

Source = Callable[[Sequence[str], Sequence[str]], Sequence[str | None]]


def by_adapter(
    adapter: str | None, sentences: Sequence[str], examples: Sequence[str]
) -> Sequence[str | None]:
    register = register_of(examples)
    wishes = [
        wish_for(each, register, dict.fromkeys(words_of(each), -PRACTICE_PENALTY)) for each in sentences
    ]
    return load_rewriter(adapter).rewrite(wishes)


def by_language_model(sentences: Sequence[str], examples: Sequence[str]) -> Sequence[str | None]:
    """STYLL's prompt, with only the examples nearest in meaning to each sentence."""
    encoder = load_sentence_encoder()
    nearest = (-encoder.embed(sentences) @ encoder.embed(examples).T).argsort()[:, :NEAREST]
    return [
        imitate([sentence], [examples[at] for at in own], "styll", use_descriptors=False)[0].output
        for sentence, own in zip(sentences, nearest, strict=True)
    ]


def is_usable(checks: ModelChecks, sentence: str, rewrite: str | None) -> bool:
    changes = usable_changes(sentence, rewrite) if rewrite else ()
    return any(checks.passes([(sentence, apply(sentence, [change])) for change in changes]))


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--sentences", type=int, default=80)
    parser.add_argument(
        "--adapter", action="append", default=[], metavar="FOLDER", help="beside the shipped one"
    )
    options = parser.parse_args()
    corpus, checks = split_corpus(options.data, "random"), ModelChecks()
    every = [each for name in corpus.sources for post in corpus.texts[name] for each in prose_sentences(post)]
    sentences = random.Random(0).sample(every, options.sentences)
    sources: dict[str, Source] = {
        each or "shipped": partial(by_adapter, each) for each in (None, *options.adapter)
    }
    for label, source in (sources | {"language model": by_language_model}).items():
        start = time.perf_counter()
        rewrites = source(sentences, corpus.texts[corpus.targets[0]])
        seconds = (time.perf_counter() - start) / len(sentences)
        usable = sum(map(partial(is_usable, checks), sentences, rewrites))
        print(f"{label}: {usable} of {len(sentences)} usable, {seconds:.1f} s a sentence", flush=True)


if __name__ == "__main__":
    main()
