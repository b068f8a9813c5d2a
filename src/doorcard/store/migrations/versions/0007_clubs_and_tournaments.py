"""Clubs, private links, and when a tournament is due."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("tables", sa.Column("due", sa.Double))
    op.create_index("ix_tables_due", "tables", ["due"])
    op.create_index("ix_devices_visitor", "devices", ["visitor"])
    op.create_table(
        "private_links",
        sa.Column("visitor", sa.Text, primary_key=True),
        sa.Column("token_hash", sa.Text, nullable=False, unique=True),
        sa.Column("created", sa.Double, nullable=False),
    )
    op.create_table(
        "clubs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created_by", sa.Text, nullable=False),
        sa.Column("created", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "club_members",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("club", sa.Text, sa.ForeignKey("clubs.id"), nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("role", sa.Text, nullable=False),
    )
    op.create_table(
        "club_visitors",
        sa.Column("visitor", sa.Text, primary_key=True),
        sa.Column("club", sa.Text, sa.ForeignKey("clubs.id"), primary_key=True),
        sa.Column("member", sa.Text, sa.ForeignKey("club_members.id"), nullable=False, index=True),
        sa.Column("is_admitted", sa.Boolean, nullable=False),
    )
    op.create_table(
        "club_requests",
        sa.Column("club", sa.Text, sa.ForeignKey("clubs.id"), primary_key=True),
        sa.Column("visitor", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_table(
        "club_seasons",
        sa.Column("club", sa.Text, sa.ForeignKey("clubs.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("started", sa.Double, nullable=False),
    )
    op.create_table(
        "club_games",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("club", sa.Text, sa.ForeignKey("clubs.id"), nullable=False, index=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("tally", sa.Text),
        sa.Column("tallied", sa.Integer, nullable=False, server_default="0"),
    )
    op.create_table(
        "club_nights",
        sa.Column("game", sa.Text, sa.ForeignKey("club_games.id"), primary_key=True),
        sa.Column("first_hand", sa.Integer, primary_key=True),
        sa.Column("chip_value", sa.Text, nullable=False),
        sa.Column("currency", sa.Text, nullable=False),
        sa.Column("is_counted", sa.Boolean, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
