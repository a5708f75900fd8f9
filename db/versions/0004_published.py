"""Which runs and evaluations visitors to a public copy may see. None is published to begin with."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for table in ("runs", "attacks"):
        op.add_column(table, sa.Column("published", sa.Boolean(), nullable=False, server_default=sa.false()))
