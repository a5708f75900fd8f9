"""How often attribution names true authors and strangers, and how well its likelihood ratios are calibrated."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from reference_data import parser_with_data, partition, split_corpus

from stylestudio.attribution.api import attribute
from stylestudio.attribution.verification.counting import spaced_words
from stylestudio.attribution.verification.verdicts import ratio_of
from stylestudio.attribution.verification.verifier import Verifier
from stylestudio.io import read_corpus, read_records
from stylestudio.stats.proportions import share
from stylestudio.text.corpus import Corpus

HELD_OUT = 3  # The last texts of each author.
SHUFFLES = 3

People = Mapping[str, Sequence[str]]


class Group(NamedTuple):
    candidates: list[str]
    writers: list[str]  # Those whose texts are asked about. Any who is no candidate is a stranger.


class Outcome(NamedTuple):
    writer: str
    named: str | None
    answer: str
    first: str
    ratios: dict[str, float]


def groups(names: Sequence[str], size: int, stand_in: str = "") -> Iterator[Group]:
    """Each author is a candidate and a stranger equally often."""
    if size == len(names):  # Nobody is left over, so each in turn gives their seat to the stand-in.
        yield Group(list(names), list(names))
        for stranger in names:
            yield Group([stand_in if name == stranger else name for name in names], [stranger])
        return
    for seed in range(SHUFFLES):
        ring = random.Random(seed).sample(names, len(names)) * 2
        for start in range(0, len(names) - size + 1, size):
            yield Group(ring[start : start + size], ring[start : start + 2 * size])


def measure(
    known: People,
    asked: Mapping[str, People],
    tried: Iterator[Group],
    reference: Sequence[Sequence[str]] = (),
) -> None:
    """Prints a row for each set of texts in `asked`."""
    outcomes: dict[str, list[Outcome]] = {title: [] for title in asked}
    for group in tried:
        verifier = Verifier({name: known[name] for name in group.candidates}, reference)
        for title, texts in asked.items():
            outcomes[title] += [
                _outcome(verifier, writer, text) for writer in group.writers for text in texts.get(writer, ())
            ]
    for title, own in outcomes.items():
        _print_row(title, own)


def _outcome(verifier: Verifier, writer: str, text: str) -> Outcome:
    weighing = verifier.weigh(text)
    first, answer = verifier.authors[weighing.first], weighing.verdict.answer
    ratios = dict(zip(verifier.authors, map(ratio_of, weighing.scores.tolist()), strict=True))
    return Outcome(writer, first if answer == "this person" else None, answer, first, ratios)


def _print_row(title: str, outcomes: Sequence[Outcome]) -> None:
    authors = [each for each in outcomes if each.writer in each.ratios]
    strangers = [each for each in outcomes if each.writer not in each.ratios]
    same = np.array([each.ratios[each.writer] for each in authors])
    different = np.array([ratio for each in strangers for ratio in each.ratios.values()])
    cllr = (np.log2(1 + 1 / same).mean() + np.log2(1 + different).mean()) / 2
    cells = [
        title,
        len(outcomes[0].ratios),
        f"{len(authors)}; {len(strangers)}",
        _rate([each.named == each.writer for each in authors], authors),
        _rate([each.named is not None for each in strangers], strangers),
        f"{np.mean([each.named not in (None, each.writer) for each in authors]):.0%}",
        "; ".join(
            f"{np.mean([each.answer == 'none of these' for each in own]):.0%}" for own in (authors, strangers)
        ),
        f"{np.mean([each.first == each.writer for each in authors]):.0%}",
        f"{cllr:.2f}",
    ]
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def _rate(hits: Sequence[bool], outcomes: Sequence[Outcome]) -> str:
    writers = np.unique([each.writer for each in outcomes], return_inverse=True)[1].tolist()
    rate = share(hits, writers)
    return f"{rate.value:.1%} [{rate.low:.0%}, {rate.high:.0%}]".replace("%,", ",").replace("%]", "]")


def _held_out(people: People) -> tuple[People, People]:
    return (
        {name: texts[:-HELD_OUT] for name, texts in people.items()},
        {name: texts[-HELD_OUT:] for name, texts in people.items()},
    )


def _halves(people: People) -> tuple[People, People]:
    """The later half of each author's posts is one text."""
    return (
        {name: texts[: len(texts) // 2] for name, texts in people.items()},
        {name: ["\n".join(texts[len(texts) // 2 :])] for name, texts in people.items()},
    )


def _essays_of_kind(data: Path, *kinds: str) -> People:
    essays: dict[str, list[str]] = {}
    for record in read_records(data / "riddell_juola.jsonl.gz", required=["author", "text", "kind"]):
        if record.values["kind"] in kinds:
            essays.setdefault(record.values["author"], []).append(record.values["text"])
    return essays


def essays(data: Path, part: str) -> None:
    authors = partition(data, "riddell_juola", part).texts
    stand_in, texts = next(
        iter(partition(data, "riddell_juola", "dev" if part == "test" else "train").texts.items())
    )
    known, held = _held_out({**authors, stand_in: texts})
    asked = {
        "Essays": held,
        "Their first 150 words": {
            name: ["".join(spaced_words(text)[:150]) for text in own] for name, own in held.items()
        },
        "Across topics": _essays_of_kind(data, "control"),
        "Across topics, disguised": _essays_of_kind(data, "obfuscation", "imitation"),
    }
    for size in (1, 5, len(authors)):
        measure(known, asked, groups(list(authors), size, stand_in))


def posts(data: Path, part: str) -> None:
    known, held = _halves(split_corpus(data, "single" if part == "test" else "random").texts)
    measure(known, {"Forum posts": held}, groups(list(known), 5))
    chat = partition(data, "ubuntu_irc", part).texts
    known, held = _halves({name: own for name, own in chat.items() if len(" ".join(own).split()) >= 600})
    for size in (5, 20):
        if len(known) >= 2 * size:
            measure(known, {"Chat": held}, groups(list(known), size))


def news(data: Path) -> None:
    """A genre that the population lacks, in which several people report on one subject."""
    articles = read_corpus(data / "c50.jsonl.gz").posts
    earlier, later = (
        Corpus(post for post in articles if post.split == split).texts for split in ("train", "test")
    )
    names = sorted(earlier)
    known = {name: earlier[name][::5] for name in names}
    held = {name: later[name][::25] for name in names}
    for size in (1, 5):
        measure(known, {"News": held}, groups(names[::2], size))
    reference = [known[name] for name in names[1::2]]
    measure(known, {"News, with a reference of news": held}, groups(names[::2], 5), reference)


def federalist(data: Path) -> None:
    texts = read_corpus(data / "federalist.jsonl.gz").texts
    candidates = {name: texts[name] for name in ("Hamilton", "Jay", "Madison")}
    for closed in (False, True):
        found = attribute(texts["disputed"], candidates, closed=closed)
        print(f"Disputed papers, {closed=}:", Counter(each.author or each.answer for each in found))
    print("First of the ranking:", Counter(each.ranking[0].author for each in found))
    print("Its ratios:", sorted(round(each.ranking[0].likelihood_ratio, 1) for each in found))
    speeches = read_corpus(data / "sotu.jsonl.gz").texts
    presidents = ["George Washington", "John Adams", "Thomas Jefferson"]
    for names in (["Hamilton"], ["Hamilton", "Jay"], ["Hamilton", "Jay", *presidents]):
        verifier = Verifier({name: texts.get(name) or speeches[name] for name in names})
        outcomes = [_outcome(verifier, "Madison", text) for text in texts["Madison"]]
        print(f"Madison's papers, among {names}:", Counter(each.named or each.answer for each in outcomes))
        print("The first's ratios:", sorted(round(each.ratios[each.first], 1) for each in outcomes))


if __name__ == "__main__":
    parser = parser_with_data(__doc__)
    parser.add_argument("--authors", default="test", choices=["dev", "test"], help="dev is for tuning")
    options = parser.parse_args()
    print(
        '| texts | candidates | trials | author named | stranger named | wrong name | "none" | first | Cllr |'
    )
    essays(options.data, options.authors)
    posts(options.data, options.authors)
    if options.authors == "test":
        news(options.data)
        federalist(options.data)
