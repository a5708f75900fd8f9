"""What the tab says about a draft."""

from stylestudio.anonymization.draft import IN_OWN_WORDS, Draft
from stylestudio.anonymization.risk import LIMITS, READS, Risk
from stylestudio.giveaways.identity.disclosures import INCOMPLETE
from stylestudio.giveaways.identity.identifiers import ONLY_BY_NAME
from stylestudio.guided.pipeline import NOT_REWORDED
from stylestudio.io.formats.word.writing import word_bytes
from stylestudio.text.spans import Span, pieces
from stylestudio.web.shared.markup import macros, notice, parts

FILTERS = {"All": None, "Flagged": ("flagged",), "Still in your words": IN_OWN_WORDS}

html = macros("anonymize")


def summary(draft: Draft) -> str:
    result, total = draft.result, len(draft.choices)
    own, flagged = draft.count(*IN_OWN_WORDS), draft.count("flagged")
    shown = sum(each.kind != ONLY_BY_NAME for each in draft.left)
    lines = [f"{total - own} of {total} sentences are changed, and {own} are still in your words."]
    barely = sum(
        choice.state == "rewritten" and any(flag.kind == NOT_REWORDED for flag in choice.flags)
        for choice in draft.choices
    )
    lines += [f"{barely} of the changed ones had only small edits, by rule."] * bool(barely)
    lines += [f"{flagged} flagged, waiting for you to check the meaning."] * bool(flagged)
    lines += [f"{shown} of {len(result.identifiers)} identifying items still in the text."] * bool(shown)
    for count, what in (
        (len(draft.disclosures), "may identify you by what they say"),
        (len(draft.habits), "habits of yours remain"),
    ):
        lines += [f"{count} {what}: see Giveaways."] * bool(count)
    removed = [
        f"Removed hidden characters, which can mark your own copy: {'; '.join(result.removed)}."
    ] * bool(result.removed)
    return notice(
        " ".join(lines), "warning" if flagged or shown or draft.disclosures else "info"
    ) + parts.notices([*removed, *result.notices])


def giveaways(draft: Draft) -> str:
    return html.giveaways(draft, INCOMPLETE)


def export(draft: Draft) -> str:
    return html.export(draft, word_bytes(draft.text))


def risk(found: Risk, text: str) -> str:
    if not found.after:
        return parts.notices(found.warnings)
    chance = f"{(found.crowd + 1) / 2:g}"
    rows = [[rank.attacker, rank.before, rank.after, chance, READS[rank.attacker]] for rank in found.ranks]
    marked = (Span(*place, each.habit) for each in found.giveaways for place in each.spans)
    return html.risk(found, rows, pieces(text, marked), LIMITS)
