import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from doorcard.history.reading import read_one
from doorcard.store import Database, Log, StoreError, Visitors
from doorcard.store.library import Library
from doorcard.store.schema import metadata
from doorcard.store.visitors import HANDOVER_SECONDS, new_token
from tests.staging import run


@pytest.fixture
def database(tmp_path):
    with closing(Database.open(tmp_path / "room.sqlite")) as database:
        yield database


def test_the_migrations_build_the_schema(database):
    assert (
        database.transact(lambda db: compare_metadata(MigrationContext.configure(db), metadata))
        == []
    )


def test_commits_are_durable_and_the_file_is_private(database, tmp_path):
    def pragma(name):
        return database.transact(lambda db: db.exec_driver_sql(f"PRAGMA {name}").scalar())

    assert (pragma("journal_mode"), pragma("synchronous")) == ("wal", 2)
    assert {file.stat().st_mode & 0o777 for file in tmp_path.glob("room.sqlite*")} == {0o600}


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE recipes (name)", "other program"),
        ("CREATE TABLE alembic_version AS SELECT '9999' AS version_num", "newer Doorcard"),
    ],
)
def test_a_database_that_is_not_ours_to_change_is_refused(tmp_path, script, cause):
    with closing(sqlite3.connect(tmp_path / "other.sqlite")) as db:
        db.executescript(script)
    with pytest.raises(StoreError, match=cause):
        Database.open(tmp_path / "other.sqlite")


def test_a_handover_works_once_and_not_late_and_no_token_is_stored(database, tmp_path):
    visitors, first = Visitors(database), new_token()
    visitor = run(visitors.identify(first))
    late = run(visitors.begin_handover(visitor, 0))
    assert run(visitors.finish_handover(late, HANDOVER_SECONDS + 1)) is None
    secret = run(visitors.begin_handover(visitor, 0))
    second = run(visitors.finish_handover(secret, 1))
    assert run(visitors.identify(second)) == visitor != run(visitors.identify(new_token()))
    assert run(visitors.finish_handover(secret, 2)) is None
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("room.sqlite*"))
    assert visitor.encode() in stored
    assert not any(token.encode() in stored for token in (first, secret, second))


def test_a_room_stored_in_the_first_format_opens_whole(tmp_path):
    """room.sql is never regenerated: it stands for the files that users already have."""
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as db:
        db.executescript(Path(__file__).with_name("room.sql").read_text("utf-8"))
    with closing(Database.open(tmp_path / "old.sqlite")) as database:
        table = run(Log(database).load("kept"))
        kept = run(Library(database).next_to_review(["ann"]))
    assert {player.name: (player.stack, player.bought) for player in table.players.values()} == {
        "Ann": (14, 6),
        "Deuce": (4, 6),
        "Bobby": (6, 12),
    }
    assert (table.hands_dealt, table.to_act.name, table.chat[0].text) == (3, "Bobby", "Good luck")
    assert read_one(kept.text).net[kept.seat] in (2, 6)
