"""StyleStudio: imitate and hide writing styles, and measure the result. The names in `__all__` are the public API."""

from typing import TYPE_CHECKING, Any

from stylestudio.anonymization.api import anonymize
from stylestudio.anonymization.result import Anonymization, SentenceRewrite
from stylestudio.attribution.api import attribute
from stylestudio.attribution.result import Attribution
from stylestudio.checks.api import check
from stylestudio.core.errors import ModelUnavailable, UserError
from stylestudio.core.memory import prefer_huge_pages
from stylestudio.core.rewrites import Flag, Rewrite
from stylestudio.core.versions import VERSION
from stylestudio.evaluation.api import Score, score
from stylestudio.giveaways.habits.marks import Habit
from stylestudio.giveaways.identity.disclosures import Disclosure
from stylestudio.giveaways.identity.identifiers import Identifier
from stylestudio.imitation.api import Imitation, imitate

if TYPE_CHECKING:
    from stylestudio.evaluation.workbench import Workbench

__version__ = VERSION

prefer_huge_pages()

__all__ = [
    "Anonymization",
    "Attribution",
    "Disclosure",
    "Flag",
    "Habit",
    "Identifier",
    "Imitation",
    "ModelUnavailable",
    "Rewrite",
    "Score",
    "SentenceRewrite",
    "UserError",
    "Workbench",
    "anonymize",
    "attribute",
    "check",
    "imitate",
    "score",
]


def __getattr__(name: str) -> Any:
    """pandas and the store take a second to import, which no other name should cost."""
    if name != "Workbench":
        raise AttributeError(f"module 'stylestudio' has no attribute '{name}'")
    from stylestudio.evaluation.workbench import Workbench

    return Workbench
