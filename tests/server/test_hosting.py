"""What a host can set, and what a host can see."""

import asyncio
import json
import logging
import re
from contextlib import closing

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from doorcard.room import Room, room
from doorcard.server import limits
from doorcard.server.logs import _JsonLines
from doorcard.store import Database, Log
from doorcard.table import commands
from tests.cli.running import doorcard
from tests.postgres import PASSWORD, free_port
from tests.room.auditor import cards_in
from tests.server.visiting import Visitor
from tests.serving import Server, eventually
from tests.staging import Stage, run


@pytest.fixture
def serve(place, tmp_path):
    return lambda *options, **more: Server(place, *options, output=tmp_path / "log", **more)


def open_table(visitor, path="tables", **body):
    return visitor.http.post(f"/api/{path}", json=body)


def test_the_password_is_needed_to_open_a_table_and_only_once_and_never_to_join(serve):
    with serve(DOORCARD_PASSWORD="crème de la crème") as server:
        ann, bob = Visitor(server.url), Visitor(server.url)
        assert [open_table(ann, path).status_code for path in ("tables", "play-now")] == [401] * 2
        assert "not the room's" in open_table(ann, password="cream").json()["detail"]
        table = open_table(ann, password="cre\u0300me de la crème ").json()["id"]
        assert open_table(ann, "play-now").status_code == 200
        assert bob.join(table).send("sit", name="Bob") is None
        bob.http.cookies["doorcard-key"] = ann.http.cookies["doorcard-key"]
        assert open_table(bob).status_code == 401
        for _ in range(limits.GUESS_BURST + 2):
            open_table(bob, password="guess")
        assert open_table(bob, password="crème de la crème").status_code == 429
    with serve("--password", "new", port=server.port, DOORCARD_PASSWORD="crème de la crème"):
        assert open_table(ann).status_code == 401


def test_a_full_server_turns_new_tables_away_and_keeps_the_running_ones(serve):
    with serve("--max-tables", "2") as server:
        ann, bob, cat = (Visitor(server.url) for _ in range(3))
        first, second, third = (ann.new_table() for _ in range(3))
        ann.join(first), bob.join(second)
        refused = open_table(cat)
        assert (refused.status_code, "full" in refused.json()["detail"]) == (503, True)
        with pytest.raises(ConnectionClosed, match=r"1013.*full"):
            cat.join(third)
        assert cat.join(first).send("sit", name="Cat") is None
        bob.socket.close()
        eventually(lambda: open_table(cat).status_code == 200)
        cat.join(third)
        assert bob.join(second).send("sit", name="Bob") is None


def test_tables_that_were_lately_in_play_cannot_swamp_a_full_server(serve):
    with serve("--max-tables", "2") as server:
        ann = Visitor(server.url)
        tables = [ann.new_table() for _ in range(4)]
        for table in tables:
            ann.join(table).socket.close()
            eventually(lambda: open_table(ann).status_code == 200)
        held = [ann.join(table).socket for table in tables[:3]]
        with pytest.raises(ConnectionClosed, match="full"):
            ann.join(tables[len(held)])


def test_metrics_have_their_own_port_and_logs_hold_no_secret(serve):
    port, options = free_port(), ["--public-url", "https://cards.test", "--password", "hunter2"]
    with serve(*options, DOORCARD_METRICS_PORT=str(port)) as server:
        ann = Visitor(server.url)
        open_table(ann, password="hunter3")
        table = open_table(ann, "play-now", password="hunter2", bots="novice").json()["id"]
        state = ann.join(table).until(lambda s: s["hand"] and s["hand"]["choices"]).state
        ann.send("act", action=state["hand"]["choices"][0]["action"], turn=state["turn"])
        metrics = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
        assert ann.http.get("/metrics").status_code == 404
        server.process.terminate()
        assert server.process.wait() == 0
    figures = dict(re.findall(r"^doorcard_(\w+) (\S+)$", metrics, re.MULTILINE))
    assert (figures["sockets"], figures["tables_in_play"]) == ("1.0", "1.0")
    assert float(figures["moves_total"]) >= 1
    lines = [json.loads(line) for line in server.output.read_text().splitlines()]
    said = {line["message"] for line in lines}
    assert {"The room is open.", "A wrong password was given.", "The room is closed."} <= said
    everything = json.dumps(lines) + server.greeting + metrics
    secrets = (table, ann.http.cookies["doorcard"], "hunter", PASSWORD, "#owner")
    assert [secret for secret in secrets if secret in everything] == []
    assert not cards_in(lines)


def test_a_logged_error_says_where_and_not_what():
    try:
        raise ValueError("As Ah 2c")
    except ValueError as error:
        about = (ValueError, error, error.__traceback__)
    record = logging.LogRecord("asyncio", logging.ERROR, "", 0, "Lost %s\nKs Kh", ("Qs",), about)
    line = json.loads(_JsonLines().format(record))
    assert (line["error"], cards_in(line)) == ("ValueError", set())
    assert "test_hosting.py" in line["traceback"][0]


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://ann:hunter2@127.0.0.1:{port}/cards", "cards on 127.0.0.1 cannot be opened"),
        ("postgresql://ann:a@hunter2@127.0.0.1:{port}/cards", "write @ as %40"),
        ("postgresql://ann:hunter2/b@127.0.0.1:{port}/cards", "write @ as %40"),
        ("postgresql://ann:hunter2%z@127.0.0.1:{port}/cards", "write @ as %40"),
        ("postgresql:/ann:hunter2@127.0.0.1/cards", "postgresql://USER@HOST/NAME"),
        ("postgresql://ann:hunter2%ff@127.0.0.1:{port}/cards", "write @ as %40"),
        ("postgresql:hunter2", "postgresql://USER@HOST/NAME"),
        ("host=127.0.0.1 password=hunter2", "postgresql://USER@HOST/NAME"),
    ],
    ids=range(8),
)
def test_a_bad_database_address_gives_one_line_without_its_password(url, cause):
    failed = doorcard("serve", DOORCARD_DATABASE=url.format(port=free_port()))
    assert (failed.returncode > 0, failed.stderr.count("\n")) == (True, 1)
    assert cause in failed.stderr
    assert "hunter2" not in failed.stderr


def test_an_idle_table_leaves_memory_and_comes_back_as_it_was(place, monkeypatch):
    stage = Stage("ann", "bob").deal().play("complete 5").host(commands.Run("pause"))
    for name in ("idle", "watched"):
        stage.save(place, name)
    monkeypatch.setattr(room, "IDLE_SECONDS", 0)

    async def visit(hall):
        await hall.open()
        idle, watched = await hall.table("idle"), await hall.table("watched")
        with hall.watching(watched, "ann"):
            async with asyncio.timeout(60):
                while (again := await hall.table("idle")) is idle:
                    await asyncio.sleep(0.1)
            assert (again.table, await hall.table("watched")) == (stage.table, watched)
        hall.begin_closing()
        await hall.close()

    with closing(Database.open(place)) as database:
        run(visit(Room(Log(database))))
