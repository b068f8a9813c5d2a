"""Damaged caches are rebuilt, and damaged or newer records are refused in plain words."""

import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select, update
from websockets.exceptions import ConnectionClosed

from doorcard.store import Database, Log, StoreError
from doorcard.store import database as database_module
from doorcard.store.copying import copy_room
from doorcard.store.schema import events, tables
from doorcard.table import commands as c
from tests.cli.running import doorcard
from tests.server.visiting import Visitor
from tests.serving import Server
from tests.staging import Stage, new_visitor, run


def evening(host="ann", now=100.0):
    stage = Stage(host, "bob", now=now).deal("As Ah 2c Ks Kh 8c").play("complete 5, fold")
    return stage.host(c.AddBot("novice")).deal()


def change(database, table, column, how, **where):
    def write(db):
        before = db.scalars(select(table.c[column]).filter_by(**where)).first()
        assert how(before) != before
        same = table.c[column] == before
        db.execute(update(table).filter_by(**where).where(same).values({column: how(before)}))

    database.transact(write)


def with_fields(**fields):
    return lambda body: json.dumps(json.loads(body) | fields)


def test_a_damaged_checkpoint_or_summary_is_rebuilt_from_the_log(place):
    stage = evening()
    stage.save(place)
    evening("cat", now=200.0).save(place, "other")
    with closing(Database.open(place)) as database:
        log = Log(database)
        listed = run(log.tables_of("ann", 10))
        sound = database.transact(lambda db: {row.id: row for row in db.execute(select(tables))})
        checkpoint, summary = sound["staged"].checkpoint, sound["staged"].summary
        for damage in (
            lambda text: "",
            lambda text: "garbage ♠",
            lambda text: text[: len(text) // 2],
            lambda text: text[: text.index("{")] + "{}",
            lambda text: text.replace("Ann", "Eve"),
            lambda text: text.replace("300", "900"),
        ):
            change(database, tables, "checkpoint", lambda _, d=damage: d(checkpoint), id="staged")
            change(database, tables, "summary", damage, id="staged")
            assert run(log.load("staged")) == stage.table
            assert run(log.tables_of("ann", 10)) == listed
            assert summary in database.transact(
                lambda db: list(db.scalars(select(tables.c.summary)))
            )
        change(database, tables, "checkpoint", lambda _: sound["other"].checkpoint, id="staged")
        assert run(log.load("staged")) == stage.table


@pytest.mark.parametrize(
    ("kind", "how", "cause"),
    [
        ("Acted", with_fields(straddle=True), "newer version"),
        ("Acted", with_fields(action="straddle 4"), "newer version"),
        ("Dealt", lambda body: body.replace('"ante"', '"rake":1,"ante"'), "newer version"),
        ("Dealt", lambda body: body.replace('"stack"', '"bounty":1,"stack"'), "newer version"),
        ("SettingsChanged", lambda body: body.replace('"stud"', '"badugi"'), "newer version"),
        ("SettingsChanged", lambda body: body.replace('"ante"', '"rake":1,"ante"'), "newer"),
        ("StatusChanged", with_fields(status="on_break"), "newer version"),
        ("Seated", with_fields(bot="oracle"), "newer version"),
        ("Acted", lambda body: body[:-5], "damaged"),
        ("Acted", lambda body: "{}", "damaged"),
        ("Acted", with_fields(action="raise 999"), "damaged"),
        ("Dealt", with_fields(cards="As As"), "damaged"),
        ("BoughtIn", with_fields(player="nobody"), "damaged"),
        ("BoughtIn", with_fields(chips="many"), "damaged"),
    ],
)
def test_an_event_that_cannot_be_read_whole_is_refused(tmp_path, kind, how, cause):
    evening().save(tmp_path / "room.sqlite")
    with closing(Database.open(tmp_path / "room.sqlite")) as database:
        change(database, events, "body", how, kind=kind)
        change(database, tables, "checkpoint", lambda _: None)
        with pytest.raises(StoreError, match=cause):
            run(Log(database).load("staged"))


def test_the_page_the_socket_the_export_and_study_all_say_why(tmp_path):
    path, tokens = tmp_path / "room.sqlite", {}
    for cause, how in (("newer", with_fields(straddle=True)), ("damaged", lambda body: body[:9])):
        tokens[cause], visitor = new_visitor(path)
        evening(visitor).save(path, cause)
        with closing(Database.open(path)) as database:
            change(database, events, "body", how, kind="Acted", table_id=cause)
            change(database, tables, "checkpoint", lambda _: None, id=cause)
    with Server(path) as server:
        for cause, token in tokens.items():
            ann = Visitor(server.url)
            ann.http.cookies = {"doorcard": token}
            for address in (f"/t/{cause}", f"/api/tables/{cause}/export?form=phh"):
                answer = ann.http.get(address)
                assert (answer.status_code, cause in answer.text) == (503, True), address
            assert ann.http.get("/api/stats").json()["unreadable_tables"] == 1
            with pytest.raises(ConnectionClosed, match=cause):
                ann.join(cause)
            assert ann.http.get("/api/tables").status_code == 200


@pytest.fixture
def crashed(tmp_path):
    """The files of a room whose server died with its last table only in the -wal file."""
    path, copy = tmp_path / "live" / "room.sqlite", tmp_path / "crashed" / "room.sqlite"
    evening().save(path)
    with closing(Database.open(path)):
        long = evening()
        for _ in range(40):
            long.do("ann", c.Say("Deal! " * 30))
        long.save(path, "last")
        shutil.copytree(path.parent, copy.parent, ignore=shutil.ignore_patterns("*-shm"))
    return copy


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if "-shm" not in file.name}


def test_a_room_opens_with_what_its_wal_file_holds(crashed):
    with closing(Database.open(crashed)) as database:
        assert len(run(Log(database).load("last")).chat) == 40


@pytest.mark.parametrize("has_wal", [False, True])
@pytest.mark.parametrize("size", [0, 1, 100, 4096, 50_000])
def test_a_file_cut_short_is_refused_and_left_as_it_is(crashed, tmp_path, size, has_wal):
    os.truncate(crashed, size)
    if not has_wal:
        crashed.with_name("room.sqlite-wal").unlink()
    before = contents(crashed.parent)
    for attempt in (Database.open, lambda source: copy_room(source, tmp_path / "backup")):
        with pytest.raises(StoreError, match=r"the file is (empty|cut short)\. Put a backup"):
            attempt(crashed)
    assert contents(crashed.parent) == before
    assert not (tmp_path / "backup").exists()


def test_a_wal_file_without_its_database_is_neither_opened_nor_copied_over(crashed, tmp_path):
    crashed.unlink()
    before = contents(crashed.parent)
    for attempt in (Database.open, lambda target: copy_room(tmp_path / "live/room.sqlite", target)):
        with pytest.raises(StoreError, match=r"missing.*room.sqlite-wal"):
            attempt(crashed)
    assert contents(crashed.parent) == before


def test_the_commands_refuse_an_empty_file_until_a_backup_is_copied_into_it(tmp_path):
    path, backup = tmp_path / "room.sqlite", tmp_path / "backup.sqlite"
    path.touch()
    for command in (["serve", "--port", 0], ["stats"]):
        refused = doorcard(*command, "--database", path)
        assert (refused.returncode, refused.stderr.count("\n"), path.read_bytes()) == (1, 1, b"")
        assert "the file is empty" in refused.stderr
    evening().save(backup)
    copy_room(backup, path)
    with closing(Database.open(path)) as database:
        assert run(Log(database).load("staged")) == evening().table


@pytest.mark.parametrize("step", [(sqlite3, "connect"), (database_module, "migrate")])
def test_a_first_start_that_died_half_way_does_not_stop_the_next(tmp_path, monkeypatch, step):
    with monkeypatch.context() as patch:
        patch.setattr(*step, lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            Database.open(tmp_path / "room.sqlite")
    evening().save(tmp_path / "room.sqlite")


def test_an_sqlite_that_is_too_old_is_named_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(StoreError, match=r"SQLite 3\.35 or later, and this Python has 3\.34\.1"):
        Database.open(tmp_path / "room.sqlite")
    assert not list(tmp_path.iterdir())
