"""One visitor's review, and what each of the panels' buttons does to it."""

from dataclasses import dataclass

from stylestudio.anonymization.api import Request
from stylestudio.anonymization.draft import Draft
from stylestudio.giveaways.identity.identifiers import ONLY_BY_NAME


@dataclass
class Review:
    request: Request
    draft: Draft
    listed: list[int]  # Fixed when a filter is chosen, so that no card vanishes in use.
    page: int = 0
    risk_text: str | None = None  # What the risk on show was measured on.
    ending: bool = False  # Another document is being rewritten, and will replace this one.

    def act(self, action: str, value: int, text: str) -> None:
        draft, found = self.draft, self.draft.result.identifiers
        if action == "page":
            self.page = value
        elif action == "show-all":
            draft.masked = set()
        elif action in ("hide-all", "hide-dates"):
            dates = action == "hide-dates"
            draft.masked |= {each.placeholder for each in found if (each.kind == ONLY_BY_NAME) == dates}
        elif action == "toggle" and 0 <= value < len(found):
            draft.masked ^= {found[value].placeholder}
        elif action == "fix" and 0 <= value < len(draft.result.habits):
            if draft.result.habits[value] in draft.habits:
                draft.fix(draft.result.habits[value])
        elif not 0 <= value < len(draft.choices):
            return
        elif action in ("edit", "remove"):
            draft.edit(value, text * (action == "edit"))
        elif action == "vaguer":
            for each in draft.result.disclosures:
                if each.sentence == value and each.vaguer:
                    draft.edit(value, each.vaguer)
        elif action in ("accept", "use_refused", "revert", "undo"):
            getattr(draft, action)(value)
