"""The ids of deleted corpora and runs, and which browser a participant consented and answered in."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "retired_ids",
        sa.Column("table_name", sa.Text(), nullable=False),
        sa.Column("highest", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("table_name", name=op.f("pk_retired_ids")),
    )
    op.add_column("study_participants", sa.Column("browser", sa.Text(), nullable=True))
    op.add_column("study_participants", sa.Column("asked_to_withdraw_at", sa.DateTime(), nullable=True))
    op.add_column("study_steps", sa.Column("browser", sa.Text(), nullable=True))
