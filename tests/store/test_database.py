import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from subprocess import PIPE, Popen

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import insert, select, text

from doorcard.history.reading import read_one
from doorcard.store import Database, Log, StoreError, Visitors
from doorcard.store.copying import copy_room
from doorcard.store.library import Library
from doorcard.store.schema import metadata, owners
from doorcard.store.visitors import HANDOVER_SECONDS, new_token
from tests.staging import run


@pytest.fixture
def database(place):
    with closing(Database.open(place)) as database:
        yield database


def test_the_migrations_build_the_schema(database):
    assert (
        database.transact(lambda db: compare_metadata(MigrationContext.configure(db), metadata))
        == []
    )


@pytest.mark.parametrize("place", ["sqlite"], indirect=True)
def test_commits_are_durable_and_the_file_is_private(database, tmp_path):
    def pragma(name):
        return database.transact(lambda db: db.exec_driver_sql(f"PRAGMA {name}").scalar())

    assert (pragma("journal_mode"), pragma("synchronous")) == ("wal", 2)
    assert {file.stat().st_mode & 0o777 for file in tmp_path.glob("room.sqlite*")} == {0o600}


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE recipes (name TEXT)", "other program"),
        ("CREATE TABLE alembic_version AS SELECT '9999' AS version_num", "newer Doorcard"),
    ],
)
def test_a_database_that_is_not_ours_to_change_is_refused(place, script, cause):
    with closing(Database(place)) as other:
        other.transact(lambda db: db.exec_driver_sql(script))
    with pytest.raises(StoreError, match=cause):
        Database.open(place)


def test_commits_are_durable_even_where_postgresql_is_set_to_cut_corners(postgres):
    url = postgres.new_database() + "?options=-csynchronous_commit%3Doff"
    with closing(Database.open(url)) as database:
        setting = database.transact(lambda db: db.scalar(text("SHOW synchronous_commit")))
    assert setting == "on"


def test_servers_that_start_together_migrate_once(postgres):
    url = postgres.new_database()
    opening = "import sys; from doorcard.store import Database; print(); sys.stdin.read();"
    opening += "Database.open(sys.argv[1])"
    servers = [
        Popen([sys.executable, "-uc", opening, url], stdin=PIPE, stdout=PIPE) for _ in range(3)
    ]
    assert all(server.stdout.readline() for server in servers)
    for server in servers:
        server.stdin.close()
    assert [server.wait() for server in servers] == [0, 0, 0]


def test_a_writer_that_freezes_lets_go_of_its_rows(postgres):
    url = postgres.new_database()
    with closing(Database.open(url)) as frozen, closing(Database.open(url)) as other:

        def write(db):
            db.execute(insert(owners), {"visitor": "ann"})

        with pytest.raises(StoreError, match="not answering"):
            frozen.transact(lambda db: (write(db), other.transact(write)))
        assert run(Visitors(frozen).owners()) == ["ann"]


def test_a_handover_works_once_and_not_late_and_no_token_is_stored(database):
    visitors, first = Visitors(database), new_token()
    visitor = run(visitors.identify(first))
    late = run(visitors.begin_handover(visitor, 0))
    assert run(visitors.finish_handover(late, HANDOVER_SECONDS + 1)) is None
    secret = run(visitors.begin_handover(visitor, 0))
    second = run(visitors.finish_handover(secret, 1))
    assert run(visitors.identify(second)) == visitor != run(visitors.identify(new_token()))
    assert run(visitors.finish_handover(secret, 2)) is None
    every = [select(table) for table in metadata.tables.values()]
    stored = str(database.transact(lambda db: [db.execute(query).all() for query in every]))
    assert visitor in stored
    assert not any(token in stored for token in (first, secret, second))


def test_a_room_stored_in_the_first_format_opens_whole(tmp_path, place):
    """room.sql is never regenerated: it stands for the files that users already have."""
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as db:
        db.executescript(Path(__file__).with_name("room.sql").read_text("utf-8"))
    copy_room(tmp_path / "old.sqlite", place)
    with closing(Database.open(place)) as database:
        table = run(Log(database).load("kept"))
        kept = run(Library(database).next_to_review(["ann"]))
    assert {player.name: (player.stack, player.bought) for player in table.players.values()} == {
        "Ann": (14, 6),
        "Deuce": (4, 6),
        "Bobby": (6, 12),
    }
    assert (table.hands_dealt, table.to_act.name, table.chat[0].text) == (3, "Bobby", "Good luck")
    assert read_one(kept.text).net[kept.seat] in (2, 6)
