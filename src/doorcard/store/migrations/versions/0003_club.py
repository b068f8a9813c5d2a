"""Checkpoints, hands filed on demand, and the servers that share a database."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("tables", sa.Column("checkpoint", sa.Text))
    op.add_column("members", sa.Column("filed", sa.Integer, nullable=False, server_default="0"))
    op.create_table(
        "servers",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("seen", sa.Double, nullable=False),
    )
    op.create_table(
        "presence",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column(
            "server", sa.Text, sa.ForeignKey("servers.name", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("visitors", sa.Text, nullable=False),
    )
