"""Evaluations of anonymization methods."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "attacks",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("corpus_name", sa.Text(), nullable=False),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_attacks")),
        sa.UniqueConstraint("fingerprint", name=op.f("uq_attacks_fingerprint")),
    )
    op.create_table(
        "attack_rows",
        sa.Column("attack_id", sa.Integer(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("summary", sa.JSON(), nullable=False),
        sa.Column("sentences", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["attack_id"], ["attacks.id"], name=op.f("fk_attack_rows_attack_id")),
        sa.PrimaryKeyConstraint("attack_id", "label", name=op.f("pk_attack_rows")),
    )
