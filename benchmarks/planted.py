"""Planted habits and disclosures, in the model-written and model-labelled memos of benchmarks/memos."""

import argparse
import json
import re
from pathlib import Path

from reference_data import stored_cache

from stylestudio import anonymize
from stylestudio.io.tables import Table, to_markdown
from stylestudio.stats.proportions import share


def outcomes(part: str, *, quick: bool, show: bool) -> dict[str, list[bool]]:
    found: dict[str, list[bool]] = {
        "Habits gone": [],
        "Gone or listed": [],
        "Disclosures shown": [],
        "False alarms": [],
    }
    for memo in json.loads((Path(__file__).parent / "memos" / f"{part}.json").read_text(encoding="utf-8")):
        result = anonymize(memo["text"], samples=memo["samples"], quick=quick, seed=0, mask=[])
        planted = [each["text"] for each in memo["disclosures"]]
        flagged, listed = (
            {each.sentence: each for each in result.disclosures},
            [each.text.lower() for each in result.habits],
        )
        for habit in (each["text"] for each in memo["habits"]):
            edges = r"(?<!\w)" * habit[0].isalnum(), r"(?!\w)" * habit[-1].isalnum()
            gone = not re.search(edges[0] + re.escape(habit) + edges[1], result.output, re.I)
            found["Habits gone"].append(gone)
            found["Gone or listed"].append(
                gone or any(each in habit.lower() or habit.lower() in each for each in listed)
            )
            if show and not gone:
                print("habit:", repr(habit), found["Gone or listed"][-1])
        for text in planted:
            found["Disclosures shown"].append(
                any(each.text in text or text in each.text for each in result.disclosures)
            )
        for index, sentence in enumerate(result.sentences):
            is_planted = any(sentence.input in text or text in sentence.input for text in planted)
            if not is_planted and len(sentence.input.split()) > 4:  # A greeting would be too easy to pass.
                found["False alarms"].append(index in flagged)
            if show and is_planted != (index in flagged):
                print("missed:" if is_planted else f"false {flagged[index].kind}:", sentence.input)
        if show:
            print(result.output, [each.vaguer for each in result.disclosures], listed, sep="\n", end="\n\n")
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", default="test", choices=["dev", "test"], help="dev is for tuning")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    with stored_cache():
        measured = outcomes(options.part, quick=options.quick, show=options.part == "dev")
    cells = []
    for name, own in measured.items():
        rate = share(own, list(range(len(own))))
        cells.append(
            [name, f"{sum(own)} of {len(own)}", f"{rate.value:.2f} [{rate.low:.2f}, {rate.high:.2f}]"]
        )
    print(to_markdown(Table(f"The {options.part} memos, with 95% intervals.", ["", "Count", "Share"], cells)))
