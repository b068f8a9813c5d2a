"""Each visitor's hands, their reviews, and the mistakes found in them."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    flags = ("entered", "completed", "could_steal", "stole", "saw_fourth", "showdown")
    op.create_table(
        "hands",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("seat", sa.Integer),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("unit", sa.Text, nullable=False),
        sa.Column("played", sa.Double, nullable=False),
        sa.Column("net", sa.BigInteger, nullable=False),
        sa.Column("big_bets", sa.Double, nullable=False),
        *(sa.Column(flag, sa.Boolean, nullable=False) for flag in (*flags, "won_showdown")),
        sa.Column("cards", sa.Text, nullable=False),
        sa.Column("reviewed", sa.Boolean, nullable=False),
    )
    op.create_index("hands_by_owner", "hands", ["owner", "played"])
    op.create_index("hands_to_review", "hands", ["reviewed", "played"])
    op.create_table(
        "hand_texts",
        sa.Column("id", sa.Text, sa.ForeignKey("hands.id"), primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("review", sa.Text),
        sa.Column("share", sa.Text, unique=True),
    )
    op.create_table(
        "mistakes",
        sa.Column("hand", sa.Text, sa.ForeignKey("hands.id"), primary_key=True),
        sa.Column("move", sa.Integer, primary_key=True),
        sa.Column("loss", sa.Double, nullable=False, index=True),
        sa.Column("taken", sa.Text, nullable=False),
        sa.Column("verdict", sa.Text, nullable=False),
    )
    op.create_table("terminal_files", sa.Column("name", sa.Text, primary_key=True))
