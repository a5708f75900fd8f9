"""The check on public pairs, from groups that it never saw."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from check_pairs import labelled_pairs

from stylestudio.checks.api import check
from stylestudio.io.tables import Table
from stylestudio.stats.proportions import share

TEST_PAIRS = 600


def check_table(data: Path) -> Table:
    pairs = labelled_pairs(data, "test", TEST_PAIRS)
    found = check([each.original for each in pairs], [each.rewrite for each in pairs])
    right: dict[tuple[str, bool], list[tuple[bool, str]]] = defaultdict(list)
    for pair, flags in zip(pairs, found, strict=True):
        for source in ("all", pair.source):
            right[source, pair.damaged].append((bool(flags) == pair.damaged, pair.group))
    cells = [
        [source, *(_share(right[source, damaged]) for damaged in (True, False))]
        for source in dict.fromkeys(source for source, _ in list(right))
    ]
    caption = f"The check on {len(pairs)} pairs of groups that it never saw, with 95% intervals."
    return Table(caption, ["", "Damaged pairs flagged", "Faithful pairs passed"], cells, [], [])


def _share(outcomes: Sequence[tuple[bool, str]]) -> str:
    if not outcomes:
        return ""
    groups = {group: number for number, (_, group) in enumerate(outcomes)}
    found = share([right for right, _ in outcomes], [groups[group] for _, group in outcomes])
    return f"{found.value:.2f} [{found.low:.2f}, {found.high:.2f}] of {len(outcomes)}"
