"""What the tab says about a draft."""

from stylestudio.anonymization.draft import OWN_STATES, Draft
from stylestudio.anonymization.risk import LIMITS, READS, Risk
from stylestudio.giveaways.identity.disclosures import INCOMPLETE
from stylestudio.giveaways.identity.identifiers import ONLY_BY_NAME
from stylestudio.io.formats.word.writing import word_bytes
from stylestudio.text.spans import Span, pieces
from stylestudio.web.shared.markup import macros, notice, parts

BY_NEED, IN_ORDER, OWN_WORDS = FILTERS = ("Least sure first", "In order", "Still in your words")

html = macros("anonymize")


def listed(draft: Draft, name: str) -> list[int]:
    if name == BY_NEED:
        return draft.by_need()
    return [index for index, choice in enumerate(draft.choices) if name == IN_ORDER or not choice.is_changed]


def summary(draft: Draft) -> str:
    result, total, own = draft.result, len(draft.choices), draft.count(*OWN_STATES)
    shown = sum(each.kind != ONLY_BY_NAME for each in draft.left)
    lines = [f"Sentences reworded: {total - own} of {total}. Still in your words: {own}."]
    for count, what in (
        (len(draft.hidden), "Names and contacts masked"),
        (shown, "Identifying items still in the text, under Names"),
        (len(draft.disclosures), "Sentences that may identify you, under Giveaways"),
        (len(draft.habits), "Habits of yours, under Giveaways"),
    ):
        if count:
            lines.append(f"{what}: {count}.")
    notices = list(result.notices)
    if result.removed:
        notices.insert(
            0, f"Removed hidden characters, which can mark your own copy: {'; '.join(result.removed)}."
        )
    return notice(" ".join(lines), "warning" if shown or draft.disclosures else "info") + parts.notices(
        notices
    )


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
