import sqlite3
from contextlib import closing
from pathlib import Path
from threading import Event, Thread

import pytest
from sqlalchemy import insert, select, update

from doorcard.store import Database, Log, StoreError
from doorcard.store.copying import copy_room
from doorcard.store.migrating import revision_of
from doorcard.store.schema import hand_texts, metadata, owners
from doorcard.table import commands as c
from tests.cli.running import doorcard
from tests.staging import Stage, run


def contents(place):
    with closing(Database.open(place)) as database:
        return database.transact(
            lambda db: {name: set(db.execute(select(t))) for name, t in metadata.tables.items()}
        )


@pytest.fixture
def first_format(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as db:
        db.executescript(Path(__file__).with_name("room.sql").read_text("utf-8"))
    return tmp_path / "old.sqlite"


def test_a_room_goes_there_and_back_whole(first_format, place, tmp_path):
    assert "Tables: 1;" in doorcard("copy", place, DOORCARD_DATABASE=str(first_format)).stdout
    copy_room(place, tmp_path / "back.sqlite")
    assert contents(first_format) == contents(place) == contents(tmp_path / "back.sqlite")
    assert all(contents(place)[name] for name in ("events", "members", "hands", "hand_texts"))
    assert (tmp_path / "back.sqlite").stat().st_mode & 0o777 == 0o600


def test_copying_upgrades_neither_the_room_nor_its_copy(first_format, place):
    copy_room(first_format, place)
    for each in (first_format, place):
        with closing(Database(each)) as database:
            assert database.transact(revision_of) == "0002"


def test_a_copy_made_during_play_is_the_room_at_one_moment(place, tmp_path):
    stage, copied = Stage("ann", "bob"), Event()
    stage.save(place)

    def play(database):
        with closing(database):
            while not copied.is_set():
                stage.do("ann", c.Rename(f"Ann {stage.table.sequence}"))
                run(Log(database).append("staged", *stage.history[-1]))

    player = Thread(target=play, args=[Database.open(place)])
    player.start()
    try:
        copies = [tmp_path / f"copy-{number}.sqlite" for number in range(4)]
        lengths = [copy_room(place, each)["events"] for each in copies]
    finally:
        copied.set()
        player.join()
    assert lengths[0] < lengths[-1]
    for each, length in zip(copies, lengths, strict=True):
        with closing(Database.open(each)) as database:
            table = run(Log(database).load("staged"))
        assert (table.sequence, table) in [(length, after) for _, after, _ in stage.history]


def test_a_target_that_holds_data_is_left_alone_and_an_empty_room_is_not(first_format, place):
    with closing(Database.open(place)) as database:
        database.transact(lambda db: db.execute(insert(owners), {"visitor": "zed"}))
        before, refused = contents(place), doorcard("copy", place, "--database", first_format)
        assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
        assert "already holds a room" in refused.stderr
        assert contents(place) == before
        database.transact(lambda db: db.execute(owners.delete()))
    with pytest.raises(StoreError, match="newer format"):
        copy_room(first_format, place)
    Database.open(first_format).close()
    assert copy_room(first_format, place)["tables"] == 1


def test_an_empty_room_copied_onto_itself_does_not_hang(place):
    Database.open(place).close()
    assert not copy_room(place, place)


def test_an_uploads_nul_does_not_stop_the_move(first_format, place):
    with closing(Database.open(first_format)) as database:
        database.transact(lambda db: db.execute(update(hand_texts).values(text="a\0b")))
    copy_room(first_format, place)
    assert {row.text[::2] for row in contents(place)["hand_texts"]} == {"ab"}


@pytest.mark.parametrize(
    ("source", "target", "cause"),
    [
        ("missing", "new", "no room at"),
        ("notes", "new", "copied from .*notes: file is not a database"),
        ("old.sqlite", "notes", "copied to .*notes: file is not a database"),
        ("old.sqlite", "old.sqlite", "already holds a room"),
    ],
)
def test_a_copy_that_cannot_be_made_says_which_end_is_wrong(first_format, source, target, cause):
    notes = first_format.with_name("notes")
    notes.write_text("Bring chips.\n" * 100)
    with pytest.raises(StoreError, match=cause):
        copy_room(first_format.with_name(source), first_format.with_name(target))
    assert notes.read_text() == "Bring chips.\n" * 100
    assert not first_format.with_name("new").exists()
