"""Whose each hand is, deleted hands, and reviews that are tried again."""

import re
import tomllib

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_FAILED_REVIEW = '%"caveat":"This hand could not be reviewed."%'
_SITES = {"poke": "PokerStars", "full": "Full Tilt"}
_OWN_SEAT = re.compile(r"^[ \t]*Dealt to (.+?) \[\w\w \w\w(?: |\] \[)\w\w\]\s*$", re.MULTILINE)


def upgrade() -> None:
    for name, kind, default in (
        ("player", sa.Text(), ""),
        ("site", sa.Text(), ""),
        ("review_failures", sa.Integer(), "0"),
        ("review_after", sa.Double(), "0"),
    ):
        op.add_column("hands", sa.Column(name, kind, nullable=False, server_default=default))
    op.add_column(
        "hands", sa.Column("is_own", sa.Boolean, nullable=False, server_default=sa.true())
    )
    op.create_table("deleted_hands", sa.Column("id", sa.Text, primary_key=True))
    op.drop_index("hands_to_review", "hands")
    db, failed = op.get_bind(), {"failed": _FAILED_REVIEW}
    for statement in (
        "UPDATE hands SET is_own = FALSE WHERE seat IS NULL",
        "UPDATE hands SET reviewed = FALSE "
        "WHERE id IN (SELECT id FROM hand_texts WHERE review LIKE :failed)",
        "UPDATE hand_texts SET review = NULL WHERE review LIKE :failed",
    ):
        db.execute(sa.text(statement), failed)
    page = sa.text(
        "SELECT id, seat, text FROM hands JOIN hand_texts USING (id) "
        "WHERE seat IS NOT NULL AND id > :last ORDER BY id LIMIT 1000"
    )
    last = ""
    while rows := db.execute(page, {"last": last}).all():
        named = [{"id": row.id} | _player_and_site(row.text, row.seat) for row in rows]
        db.execute(sa.text("UPDATE hands SET player = :player, site = :site WHERE id = :id"), named)
        last = rows[-1].id
    op.create_index("hands_by_cards", "hands", ["cards"])
    op.create_index("hands_to_review", "hands", ["reviewed", "is_own", "owner", "played"])


def _player_and_site(text: str, seat: int) -> dict[str, str]:
    """Format 0003 holds PHH of our own writing, or the text of PokerStars or Full Tilt."""
    try:
        fields = tomllib.loads(text)
        player, site = fields["players"][seat], "dealt here" if "_rules" in fields else ""
    except (tomllib.TOMLDecodeError, LookupError):
        header, found = text.partition("\n")[0], _OWN_SEAT.search(text)
        player = found[1] if found else ""
        site = "" if "{Doorcard" in header else _SITES.get(header[:4].lower(), "")
    return {"player": player[:100].replace("\0", "\ufffd"), "site": site}
