"""Rebuild models/guided/phrases.json: the changes of small words that recur in rewrites that were found sound."""

import json
import re
from collections import Counter, defaultdict

from labelled_rewrites import labelled_rewrites
from reference_data import parser_with_data

from stylestudio.guided.proposers.phrases import phrases_file, places_in
from stylestudio.io.saving import save_text
from stylestudio.text.diff import aligned_pieces
from stylestudio.text.english.function_words import is_function_word, plain
from stylestudio.text.facts import NEGATION
from stylestudio.text.similarity import words

FEWEST = 2  # Texts that have the change.
LEAST_SHARE = 0.02  # Of the places where it could have been made.
LEAST_SOUND = 0.6  # Of the times that it was judged. The check can sort out the rest.
STILTED = {"shall", "whilst", "amongst"}  # They are sound, but would be a new giveaway.
LONGEST = 4  # Words.


def changes(original: str, rewrite: str) -> set[tuple[str, str]]:
    """Each as `places_in` names its place, with the new words. One that only adds words takes the next word too."""
    found, start = set(), 0
    names = {(first, last): name for name, first, last in places_in(original)}
    for old, new in aligned_pieces(original, rewrite):
        first, end = start + len(old) - len(old.lstrip()), start + len(old)
        start = end
        if plain(old) == plain(new) or not (new.strip() or old.strip()):
            continue
        if not old.strip() or not new.strip():
            following = re.match(r" ?[\w'’]*", original[end:])
            added = following[0] if following else ""
            first, end, new = (
                (first if old.strip() else end + added.startswith(" ")),
                end + len(added),
                f"{new} {added}",
            )
        new = " ".join(plain(new).split())
        if (first, end) in names and re.fullmatch(r"[a-z][a-z', ]*", new) and len(new.split()) <= LONGEST:
            found.add((names[first, end], new))
    return found


def is_of_small_words(place: str, new: str) -> bool:
    before, after = (set(re.findall(r"[a-z']+", each)) for each in (place.rpartition("|")[2], new))
    differing = before ^ after
    has_same_letters = words(place.rpartition("|")[2]) == words(
        new
    )  # As "its" and "it's" do, which the check skips.
    return (
        any(map(is_function_word, differing))
        and not has_same_letters
        and not any(map(NEGATION.match, differing))
    )


def main() -> None:
    data = parser_with_data(__doc__).parse_args().data
    lessons = [
        *labelled_rewrites(data),
        *labelled_rewrites(data, "corrections"),
        *labelled_rewrites(data, "rule_edits"),
    ]
    verdicts: dict[tuple[str, str], dict[str, bool]] = defaultdict(dict)
    for original, rewrite, label, _ in lessons:
        own = changes(original, rewrite)
        for change in own if label == "sound" or len(own) == 1 else ():
            verdicts[change][original] = label == "sound"
    corrected = {each.original for each in lessons if each.writer == "corrector"}
    chances = Counter(name for text in corrected for name, _, _ in places_in(text))
    table = defaultdict(list)
    for (place, new), judged in sorted(verdicts.items()):
        sound = sum(judged.values())
        is_usual = sound >= max(FEWEST, LEAST_SHARE * chances[place], LEAST_SOUND * len(judged))
        if is_usual and is_of_small_words(place, new) and not STILTED & set(new.split()):
            table[place].append(new)
    save_text(phrases_file(), json.dumps(table, separators=(",", ":")).replace("],", "],\n") + "\n")
    print(f"{sum(map(len, table.values()))} changes at {len(table)} kinds of place")


if __name__ == "__main__":
    main()
