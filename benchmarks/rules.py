"""How often each of guided's rules is sound, on real text. A rule that is not right about 99 times in 100 must go."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from reference_data import parser_with_data, partition
from sheets import shown_share, soundness

from stylestudio.guided.disguising import habit_fixes
from stylestudio.guided.edits import Edit, Proposer
from stylestudio.guided.proposers.rules import letter_case, marks, structure
from stylestudio.guided.proposers.rules.variants import Variants
from stylestudio.io import read_corpus
from stylestudio.io.tables import Table, to_markdown
from stylestudio.text.document import PROSE, typed_sentences, unwrapped
from stylestudio.text.editing import apply
from stylestudio.text.verbatim import protect

RULES: dict[str, Proposer] = {
    "other small words": Variants(),
    "contractions": structure.contractions,
    "“that” after a verb": structure.optional_thats,
    "commas": structure.commas,
    "splitting a sentence": structure.splits,
    "sure fixes of habits": habit_fixes,
}
POST_RULES: dict[str, Proposer] = {
    "joining two sentences": structure.joins,
    "dashes, dots and doubled marks": marks.swaps,
    "a post's last mark": marks.end_marks,
    "apostrophes": marks.apostrophes,
    "letter case": partial(letter_case.cases, shouts=True),
}
EDITS = {"other small words": 400}  # And 100 of each other rule.
SAME_EDIT = 8  # At most, of a table's lines, so that its rare ones are read too.


def texts(data: Path, seed: int) -> Iterator[tuple[str, bool]]:
    """Sentences of essays, news and forums, and short posts, which are marked True."""
    posts = [post.text for post in read_corpus(data / "reddit_2006.jsonl.gz").posts]
    news = [post.text for post in read_corpus(data / "c50.jsonl.gz").posts[::40]]
    essays = [post.text for post in partition(data, "riddell_juola", "dev").posts]
    rng = random.Random(seed)
    for source, count in ((essays, 1600), (news, 800), (posts[::3], 1600)):
        sentences = [
            unwrapped(span.of(text))
            for text in source
            for span in typed_sentences(text)
            if span.kind == PROSE
        ]
        yield from (
            (each, False) for each in rng.sample([each for each in sentences if len(each) < 220], count)
        )
    yield from ((each, True) for each in rng.sample([each for each in posts if 30 < len(each) < 200], 700))


def sampled_edits(data: Path, seed: int) -> dict[str, list[tuple[str, str]]]:
    found: dict[str, list[tuple[str, Edit]]] = defaultdict(list)
    for text, is_post in texts(data, seed):
        original = protect(text)
        for name, rule in (POST_RULES if is_post else RULES).items():
            found[name] += [(text, edit) for edit in rule(original) if edit.spares(original)]
    sampled = {}
    for name, own in found.items():
        random.Random(seed).shuffle(own)
        seen: Counter[str] = Counter()
        pairs = []
        for text, edit in own:
            seen[key := f"{text[edit.start : edit.end]}>{edit.changes[0].replacement}".lower()] += 1
            if seen[key] <= SAME_EDIT or name not in ("other small words", "sure fixes of habits"):
                pairs.append((text, apply(text, edit.changes)))
        sampled[name] = pairs[: EDITS.get(name, 100)]
    return sampled


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--sheets", type=Path, required=True, help="a folder for what a reader judges")
    parser.add_argument("--seed", type=int, default=0, help="draw a new sample after changing a rule")
    options = parser.parse_args()
    answers = soundness(
        options.sheets, f"rules-{options.seed}", sampled_edits(options.data, options.seed), 370
    )
    cells = [[name, shown_share(own)] for name, own in answers.items()]
    print(
        to_markdown(
            Table("Single edits that a reader found sound, with 95% intervals.", ["Rule", "Sound"], cells)
        )
    )


if __name__ == "__main__":
    main()
