"""The tables as they are now. A test holds this equal to what the migrations build."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    TypeDecorator,
    UniqueConstraint,
    true,
    types,
)

from doorcard.study.stats.habits import HABITS


class _WithoutNul(TypeDecorator[str]):
    """PostgreSQL refuses the NUL character, which an address or an uploaded file may hold."""

    impl = types.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd")


Text = types.Text().with_variant(_WithoutNul(), "postgresql")
metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("created_by", Text, nullable=False),
    Column("created", Double, nullable=False, index=True),
    Column("updated", Double, nullable=False),
    Column("summary", Text, nullable=False),
    Column("checkpoint", Text),
    # When a server must load this tournament though nobody is connected.
    Column("due", Double, index=True),
)

events = Table(
    "events",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("sequence", Integer, primary_key=True),
    # Set on the first event of a player's command, so that a retry cannot be stored again.
    Column("command_id", Text),
    Column("hand", Integer, nullable=False),
    Column("at", Double, nullable=False),
    Column("kind", Text, nullable=False),
    Column("body", Text, nullable=False),
    UniqueConstraint("table_id", "command_id", name="one_command_once"),
    Index("events_by_hand", "table_id", "hand"),
)

members = Table(
    "members",
    metadata,
    Column("visitor", Text, primary_key=True),
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    # How far along the table's log its hands have been put in this visitor's library.
    Column("filed", Integer, nullable=False, server_default="0"),
)

servers = Table(
    "servers",
    metadata,
    Column("name", Text, primary_key=True),
    Column("seen", Double, nullable=False),
)

presence = Table(
    "presence",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("server", Text, ForeignKey("servers.name", ondelete="CASCADE"), primary_key=True),
    Column("visitors", Text, nullable=False),
)

devices = Table(
    "devices",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("visitor", Text, nullable=False, index=True),
)

handovers = Table(
    "handovers",
    metadata,
    Column("visitor", Text, primary_key=True),
    Column("token_hash", Text, nullable=False, unique=True),
    Column("expires", Double, nullable=False),
)

private_links = Table(
    "private_links",
    metadata,
    Column("visitor", Text, primary_key=True),
    Column("token_hash", Text, nullable=False, unique=True),
    Column("created", Double, nullable=False),
)

owners = Table("owners", metadata, Column("visitor", Text, primary_key=True))

clubs = Table(
    "clubs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_by", Text, nullable=False),
    Column("created", Double, nullable=False, index=True),
)

club_members = Table(
    "club_members",
    metadata,
    Column("id", Text, primary_key=True),
    Column("club", Text, ForeignKey("clubs.id"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
)

# A member may be several visitors, who share results and never cards.
club_visitors = Table(
    "club_visitors",
    metadata,
    Column("visitor", Text, primary_key=True),
    Column("club", Text, ForeignKey("clubs.id"), primary_key=True),
    Column("member", Text, ForeignKey("club_members.id"), nullable=False, index=True),
    # A removed visitor keeps this row, so that the member's results return if the member does.
    Column("is_admitted", Boolean, nullable=False),
)

club_requests = Table(
    "club_requests",
    metadata,
    Column("club", Text, ForeignKey("clubs.id"), primary_key=True),
    Column("visitor", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("at", Double, nullable=False),
)

club_seasons = Table(
    "club_seasons",
    metadata,
    Column("club", Text, ForeignKey("clubs.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("started", Double, nullable=False),
)

club_games = Table(
    "club_games",
    metadata,
    # Of a table or a tournament.
    Column("id", Text, primary_key=True),
    Column("club", Text, ForeignKey("clubs.id"), nullable=False, index=True),
    Column("kind", Text, nullable=False),
    # A cache of the game's results, and how far along its log they have been counted.
    Column("tally", Text),
    Column("tallied", Integer, nullable=False, server_default="0"),
)

# What a host has said of a night since it was played.
club_nights = Table(
    "club_nights",
    metadata,
    Column("game", Text, ForeignKey("club_games.id"), primary_key=True),
    # 0 for a tournament.
    Column("first_hand", Integer, primary_key=True),
    Column("chip_value", Text, nullable=False),
    Column("currency", Text, nullable=False),
    Column("is_counted", Boolean, nullable=False),
    Column("at", Double, nullable=False),
)

FLAGS = ("entered", "completed", "could_steal", "stole", "saw_fourth", "showdown", "won_showdown")
HAND_KIND = (
    *("owner", "facts_version", "is_own", "player"),
    *("game", "game_title", "unit", "stakes", "start"),
)

# Separate from the texts, so that summing many hands reads little.
hands = Table(
    "hands",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("seat", Integer),
    Column("game", Text, nullable=False),
    Column("unit", Text, nullable=False),
    Column("played", Double, nullable=False),
    Column("net", BigInteger, nullable=False),
    Column("big_bets", Double, nullable=False),
    *(Column(flag, Boolean, nullable=False) for flag in FLAGS),
    Column("cards", Text, nullable=False),
    # By any model of the coach. Only a review whose version is current counts.
    Column("reviewed", Boolean, nullable=False),
    Column("player", Text, nullable=False, server_default=""),
    Column("site", Text, nullable=False, server_default=""),
    # Whether the owner played it. Only those hands count in the statistics.
    Column("is_own", Boolean, nullable=False, server_default=true()),
    Column("review_failures", Integer, nullable=False, server_default="0"),
    Column("review_after", Double, nullable=False, server_default="0"),
    Column("facts_version", Integer, nullable=False, server_default="0"),
    Column("game_title", Text, nullable=False, server_default=""),
    Column("stakes", Text, nullable=False, server_default=""),
    Column("start", Text, nullable=False, server_default=""),
    Column("street", Integer, nullable=False, server_default="0"),
    Column("review_version", Text, nullable=False, server_default=""),
    Column("worst_loss", Double, nullable=False, server_default="0"),
    # A word for each decision, as leaks.py writes them.
    Column("spots", Text, nullable=False, server_default=""),
    Index("hands_by_kind", *HAND_KIND),
    # It holds all that the statistics filter by and sum, as fetching each row takes twice as long.
    Index(
        "hands_by_owner",
        *("owner", "played", "id", "is_own", "unit", "game", "stakes", "start", "street", "cards"),
        *("net", "big_bets", *FLAGS, "reviewed", "review_version", "review_failures", "worst_loss"),
        "site",
    ),
    Index("hands_by_cards", "cards"),
    Index("hands_to_review", "review_version", "is_own", "owner", "played"),
)

hand_texts = Table(
    "hand_texts",
    metadata,
    Column("id", Text, ForeignKey("hands.id"), primary_key=True),
    Column("text", Text, nullable=False),
    Column("review", Text),
    Column("share", Text, unique=True),
)

mistakes = Table(
    "mistakes",
    metadata,
    Column("hand", Text, ForeignKey("hands.id"), primary_key=True),
    Column("move", Integer, primary_key=True),
    Column("loss", Double, nullable=False),
    Column("taken", Text, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("leak", Text, nullable=False, server_default=""),
    Column("topic", Text, nullable=False, server_default=""),
    Column("advised", Text, nullable=False, server_default=""),
    Index("mistakes_by_leak", "leak", "loss", "hand"),
)

opponent_hands = Table(
    "opponent_hands",
    metadata,
    Column("hand", Text, ForeignKey("hands.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("played", Double, nullable=False),
    Column("chances", Integer, nullable=False),
    Column("taken", Integer, nullable=False),
    Column("net", BigInteger, nullable=False),
    Column("big_bets", Double, nullable=False),
    Index("opponent_hands_by_name", "owner", "name", "played"),
    sqlite_with_rowid=False,
)

# The sums of opponent_hands, over the hands that are their owner's own.
opponent_totals = Table(
    "opponent_totals",
    metadata,
    *(Column(key, Text, primary_key=True) for key in ("owner", "name", "site", "game", "unit")),
    Column("hands", Integer, nullable=False),
    Column("net", BigInteger, nullable=False),
    Column("big_bets", Double, nullable=False),
    *(
        Column(f"{habit}_{count}", Integer, nullable=False)
        for habit in HABITS
        for count in ("chances", "taken")
    ),
    sqlite_with_rowid=False,
)

# At most one row.
watched_folder = Table(
    "watched_folder",
    metadata,
    Column("path", Text, primary_key=True),
    Column("added", Integer, nullable=False),
    Column("last_added", Double),
    Column("last_hand", Text),
)

watched_files = Table(
    "watched_files",
    metadata,
    Column("name", Text, primary_key=True),
    Column("bookmark", Text, nullable=False),
)

# A table's log or the watched folder may still hold a deleted hand, which must not come back.
deleted_hands = Table("deleted_hands", metadata, Column("id", Text, primary_key=True))

drill_answers = Table(
    "drill_answers",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("drill", Text, primary_key=True),
    # Names one asking of a question, so that a second tap cannot score again.
    Column("question", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("score", Double, nullable=False),
    Index("drill_answers_by_time", "owner", "drill", "at"),
)

# The latest questions of each visitor, so that the page never has to hold an answer.
drill_questions = Table(
    "drill_questions",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("series", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("body", Text, nullable=False),
    Column("choice", Text),
)

# How many times running a mistake has been answered rightly in practice.
practised_mistakes = Table(
    "practised_mistakes",
    metadata,
    Column("hand", Text, ForeignKey("hands.id", ondelete="CASCADE"), primary_key=True),
    Column("move", Integer, primary_key=True),
    Column("streak", Integer, nullable=False),
)

saved_games = Table(
    "saved_games",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("game", Text, nullable=False),
)

terminal_files = Table("terminal_files", metadata, Column("name", Text, primary_key=True))
