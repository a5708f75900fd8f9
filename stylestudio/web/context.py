"""What every tab is given."""

from dataclasses import dataclass

from stylestudio.jobs import Jobs
from stylestudio.store.database import Database
from stylestudio.web.access import Access


@dataclass(frozen=True)
class Context:
    db: Database
    jobs: Jobs
    access: Access
