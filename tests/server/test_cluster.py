"""Several servers on one PostgreSQL database."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.cli.running import doorcard
from tests.relay import Relay
from tests.room.auditor import Audit
from tests.server.visiting import Visitor
from tests.serving import Server, eventually


@pytest.fixture
def cluster(postgres, tmp_path):
    """Two servers that start at the same moment on an empty database."""
    url = postgres.new_database()
    with ExitStack() as stack:
        servers = [Server(url, output=tmp_path / f"{name}.log").launch() for name in "ab"]
        for server in servers:
            stack.push(server)
        yield [server.ready() for server in servers]


def sql(server, query):
    with psycopg.connect(server.database) as db:
        return db.execute(query).fetchall()


def add_event(server, kind, body):
    """As another server would, but with no notice."""
    row = f"table_id, max(sequence) + 1, NULL, 1, max(at), '{kind}', '{body}'"
    sql(server, f"INSERT INTO events SELECT {row} FROM events GROUP BY table_id RETURNING 1")


def playing(cluster, **settings):
    """A table in its first hand: its id, the player to act, and the other, on the other server."""
    ann, bob = (Visitor(server.url) for server in cluster)
    table = ann.new_table(**settings)
    for player, name, server in zip((ann, bob), ("Ann", "Bob"), cluster, strict=True):
        player.server = server
        assert player.join(table).send("sit", name=name) is None
    ann.send("run", step="start")
    for player in (ann, bob):
        player.until(lambda s: s["hand"] and all(each["present"] for each in s["players"]))
    return (table, ann, bob) if ann.state["hand"]["choices"] else (table, bob, ann)


def complete(player, request=None):
    return player.send("act", request, action="complete 5", turn="1.0.3")


def test_players_on_two_servers_share_a_table_and_each_bot_moves_once(cluster):
    table, *players = playing(cluster)
    host = next(each for each in players if each.state["you"] == each.state["host"])
    assert [host.send("add_bot", bot="novice") for _ in range(3)] == [None] * 3

    def play(player):
        while player.state["hand"]["number"] < 4:
            state = player.state
            if choices := state["hand"]["choices"]:
                stay = next(choice for choice in choices if choice["kind"] != "fold")
                assert player.send("act", action=stay["action"], turn=state["turn"]) is None
            player.until(lambda latest, state=state: latest["turn"] != state["turn"])

    with ThreadPoolExecutor() as threads:
        list(threads.map(play, players))
    assert Audit(cluster[0].database, table).kinds["HandEnded"] >= 3


def test_one_command_sent_to_both_servers_at_once_is_acknowledged_twice_and_done_once(
    postgres, cluster
):
    table, first, other = playing(cluster)
    twin = first.at(other.url).join(table)
    with ThreadPoolExecutor() as threads:
        assert list(threads.map(complete, (first, twin), ["same"] * 2)) == [None, None]
    assert "Too late" in complete(twin)
    assert Audit(cluster[0].database, table).kinds["Acted"] == 1
    assert table not in (postgres.folder / "log").read_text()


def test_a_move_whose_notice_is_lost_still_arrives(cluster):
    table, first, other = playing(cluster)
    add_event(cluster[0], "LockChanged", '{"locked": true}')
    assert all(each.until(lambda state: state["locked"]) for each in (first, other))
    assert "locked" in Visitor(first.url).join(table).send("sit", name="Cat")


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP, signal.SIGTERM])
def test_a_player_whose_server_goes_gets_a_fresh_clock_and_moves_on_the_other(cluster, blow):
    table, first, other = playing(cluster)
    started = other.state["clock"]["starts"]
    first.server.process.send_signal(blow)
    other.until(lambda state: not all(each["present"] for each in state["players"]))
    other.until(lambda state: state["clock"]["starts"] > started)
    if blow == signal.SIGTERM:
        with pytest.raises(ConnectionClosed, match="1012"):
            first.until(lambda _: False)
        assert first.server.process.wait() == 0
    assert complete(first.at(other.url).join(table)) is None
    other.until(lambda state: state["hand"]["choices"])


def test_a_bots_move_is_taken_over_whichever_server_dies(cluster):
    hosts = [Visitor(cluster[0].url) for _ in range(6)]
    for host in hosts:
        host.table = host.new_table()
        host.join(host.table).send("sit", name="Ann")
        host.send("add_bot", bot="novice")
    twins = [host.at(cluster[1].url).join(host.table) for host in hosts]
    eventually(lambda: sql(cluster[1], "SELECT count(*) FROM presence") == [(12,)])
    cluster[0].kill()
    for twin in twins:
        twin.send("run", step="start")
    for twin in twins:
        if twin.until(lambda state: state["hand"]).state["hand"]["choices"]:
            complete(twin)
        twin.until(lambda state: state["hand"]["seats"][1]["last_action"])


def test_changing_server_does_not_win_a_player_more_time(cluster):
    table, first, other = playing(cluster)
    clock = other.state["clock"]
    first.socket.close()
    other.until(lambda state: not all(each["present"] for each in state["players"]))
    back = first.at(other.url).join(table)
    back.send("say", text="back")
    stalled = any("outage" in server.output.read_text() for server in cluster)
    assert back.join(table).state["clock"] == clock or stalled


def test_a_seat_cannot_be_claimed_while_its_player_is_on_another_server(cluster):
    table, first, other = playing(cluster)
    refusal = Visitor(other.url).join(table).send("claim_seat", player=first.state["you"])
    assert "is here" in refusal


def test_the_room_waits_out_a_crash_of_its_database(postgres, cluster):
    table, first, other = playing(cluster)

    def statuses(player):
        checks = (f"{player.url}/{check}" for check in ("healthz", "readyz"))
        return [httpx.get(url, trust_env=False).status_code for url in checks]

    started = other.state["clock"]["starts"]
    postgres.stop("immediate")
    try:
        eventually(lambda: statuses(first) == [200, 503])
        for player in (first, other):
            with pytest.raises(ConnectionClosed, match=r"1013.*not answering"):
                player.until(lambda _: False)
    finally:
        postgres.start()
    eventually(lambda: all(statuses(player) == [200, 200] for player in (first, other)))
    other.join(table).until(lambda state: state["clock"]["starts"] > started)
    assert complete(first.join(table)) is None
    other.until(lambda state: state["hand"]["choices"] and not state["trouble"])
    lines = [json.loads(line) for line in first.server.output.read_text().splitlines()]
    assert "The database is not answering." in [line["message"] for line in lines]


def test_a_server_that_alone_loses_the_database_sends_its_players_to_the_other(
    postgres, cluster, tmp_path
):
    with Relay(postgres.port) as relay:
        url = cluster[0].database.replace(f":{postgres.port}/", f":{relay.port}/")
        with Server(url, output=tmp_path / "far.log") as far:
            table, *players = playing([far, cluster[1]])
            cut_off = next(player for player in players if player.server is far)
            relay.cut()
            with pytest.raises(ConnectionClosed, match="1013"):
                cut_off.until(lambda _: False)
            with pytest.raises(ConnectionClosed, match="1013"):
                cut_off.join(table)
            assert cut_off.at(cluster[1].url).join(table).send("say", text="Back") is None


def test_a_server_that_meets_a_newer_ones_event_says_so_and_lets_its_players_go(cluster):
    _, first, _ = playing(cluster)
    add_event(cluster[0], "InventedLater", "{}")
    with pytest.raises(ConnectionClosed, match=r"1013.*newer server"):
        first.until(lambda _: False)
    assert "A newer server" in first.server.output.read_text()


def test_a_server_older_than_the_schema_refuses_to_start(cluster):
    sql(cluster[0], "UPDATE alembic_version SET version_num = '9999' RETURNING 1")
    old = doorcard("serve", "--database", cluster[0].database, "--port", 0)
    assert (old.returncode, old.stderr.count("\n")) == (1, 1)
    assert "newer Doorcard" in old.stderr
