"""Tournaments through the real server."""

import io
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import product
from pathlib import PurePath

import pytest

from doorcard.history.reading import read_stream
from doorcard.store import Database, Log
from tests.server.entering import Entrant
from tests.serving import Server, eventually
from tests.staging import run

# Everyone is all-in within a hand or two.
STEEP = [{"stakes": {"ante": 30, "bring_in": 30, "small_bet": 60, "big_bet": 120}, "minutes": 60}]
QUICK = {"chips": 100, "levels": STEEP, "seats": 3}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("room") / "room.sqlite", pace=0.005) as running:
        yield running


def started(servers, bots, **settings):
    """A person at each server. The first is the host."""
    people = [Entrant(server.url) for server in servers]
    tournament = people[0].create(**settings)
    for number, person in enumerate(people):
        assert person.attend(tournament).ask("register", name=f"Person {number}") is None
    assert not bots or people[0].ask("add_bots", bot="novice", count=bots) is None
    assert people[0].ask("start") is None
    for person in people:
        person.wait_for(lambda state: state["your_table"])
    return people


def check_played_to_one_winner(people, entrants):
    with ThreadPoolExecutor() as threads:
        list(threads.map(Entrant.play_out, people))
    for person in people:
        final = person.standings["entrants"]
        assert sorted(each["stack"] for each in final) == [0] * (entrants - 1) + [100 * entrants]
        assert all(each["place"] for each in final)
        assert sum(each["prize"] for each in final) == 100 * entrants
        assert "seed" not in "".join(person.frames)


def test_people_and_bots_play_down_to_one_winner(server):
    ann, _ = people = started([server, server], 5, name="Friday", **QUICK)
    check_played_to_one_winner(people, 7)
    (listed,) = ann.http.get("/api/tournaments").json()
    own = ann.standings["entrants"][0]
    assert (listed["name"], listed["place"]) == ("Friday", own["place"])
    assert ann.http.get("/api/tables").json() == []
    for number in (1, 2, 3):
        table = ann.join(f"{ann.tournament}-{number}").state
        assert (table["status"], table["tournament"]["table"]) == ("ended", number)
    assert ann.http.get(f"/t/{ann.tournament}-4").status_code == 404
    assert ann.http.get(f"/t/{ann.tournament}").status_code == 404


def test_a_player_exports_their_hands_from_every_table_and_nobody_elses(server):
    # The winner of the second table must move to the first.
    people = started([server] * 4, 0, **QUICK | {"seats": 2})
    check_played_to_one_winner(people, 4)
    address, most_tables = f"/api/tournaments/{people[0].tournament}/export", 0
    for (number, person), form in product(enumerate(people), ("text", "phh")):
        saved = person.http.get(address, params={"form": form})
        name = PurePath(saved.headers["Content-Disposition"].split('"')[1])
        hands, stack = list(read_stream(io.BytesIO(saved.content), name)), 100
        for hand in hands:
            seat = hand.record.seen_by
            assert hand.record.players[seat] == f"Person {number}"
            assert hand.hand.starting_stacks[seat] == stack
            stack += hand.net[seat]
        assert stack == person.standings["entrants"][number]["stack"]
        most_tables = max(most_tables, len({hand.record.tournament.table for hand in hands}))
    assert most_tables == 2
    assert "not been dealt" in Entrant(server.url).http.get(f"{address}?form=phh").text


def test_two_servers_play_one_tournament_and_the_survivor_finishes_it(postgres, tmp_path):
    url = postgres.new_database()
    with ExitStack() as stack:
        servers = [Server(url, pace=0.005, output=tmp_path / f"{n}.log").launch() for n in "ab"]
        for each in servers:
            stack.push(each)
        first, second = (each.ready() for each in servers)
        check_played_to_one_winner(started([first, second], 4, **QUICK), 6)
        ann, bob = started([first, second], 4, **QUICK)
        bob.join(bob.standings["your_table"]).until(lambda state: state["hand"])
        second.kill()
        check_played_to_one_winner([ann, bob.at(first.url).attend(bob.tournament)], 6)


def test_a_tournament_table_takes_no_cash_command(server):
    ann, _ = started([server, server], 0, chips=1_000_000)
    table = ann.standings["your_table"]
    stranger = Entrant(server.url).join(table)
    ann.join(table).until(lambda state: state["hand"])
    assert "tournament" in stranger.send("sit", name="Eve")
    assert "tournament" in stranger.send("wait", name="Eve")
    for kind in ("leave", "buy_in"):
        assert "tournament" in ann.send(kind)
    assert "tournament" in ann.send("add_bot", bot="novice")
    assert "tournament" in ann.send("run", step="end")
    assert ann.http.post(f"/api/tables/{table}/again", json={}).status_code == 400
    for part in ("ledger", "summary", "ledger/results.csv"):
        assert ann.http.get(f"/api/tables/{table}/{part}").status_code == 404
    assert ann.send("say", text="Good luck") is None
    stranger.until(lambda state: state["hand"])
    assert [seat["cards"][:2] for seat in stranger.state["hand"]["seats"]] == [[None, None]] * 2

    assert ann.ask("call_off") is None
    ann.until(lambda state: state["status"] == "ended")
    assert ann.wait_for(lambda state: state["status"] == "called_off")["your_table"] is None


def test_a_command_sent_twice_is_carried_out_once(server):
    ann = Entrant(server.url)
    ann.create()
    for _ in range(2):
        assert ann.ask("add_bots", "same", count=32) is None
    assert "room for 1 to 32" in ann.ask("add_bots", count=33)
    assert len({each["name"] for each in ann.look()["entrants"]}) == 32
    stranger = Entrant(server.url).attend(ann.tournament)
    assert stranger.ask("start") == "Only the host can do that."


def test_the_preview_is_the_schedule_that_is_played(server):
    ann, settings = Entrant(server.url), {"chips": 5000, "minutes": 90}
    asked = {"settings": settings, "entrants": 9}
    preview = ann.http.post("/api/tournaments/schedule", json=asked).json()
    ann.create(**settings)
    ann.ask("add_bots", count=9)
    assert (ann.look()["schedule"], ann.look()["prizes"]) == (preview["levels"], preview["prizes"])
    assert ann.ask("configure", settings={"chips": 7000}, revision=0) is None
    assert ann.look()["settings"]["chips"] == 7000
    refusal = ann.http.post("/api/tournaments", json={"settings": {"chips": 5}}).json()["detail"]
    assert "starting chips" in refusal


def test_a_planned_start_needs_nobody_connected_and_bots_finish_alone(server):
    ann = Entrant(server.url)
    tournament = ann.create()
    ann.ask("add_bots", bot="novice", count=3)

    def plan(seconds):
        settings = {"starts_at": time.time() + seconds, "chips": 100, "minutes": 120}
        return ann.ask("configure", settings=settings, revision=0)

    assert "in the future" in plan(-1)
    eventually(lambda: plan(0.2) is None)
    eventually(lambda: ann.http.get("/api/tournaments").json()[0]["status"] == "finished")
    with closing(Database.open(server.database)) as database:
        assert run(Log(database).tournaments.load(tournament)).level > 1
        assert run(Log(database).tournaments.due(time.time())) == []


def test_play_now_waits_for_its_player_across_a_restart(tmp_path):
    with Server(tmp_path / "room.sqlite") as server:
        ann = Entrant(server.url)
        created = ann.http.post("/api/tournaments/play-now", json={"bots": "novice"}).json()
        ann.tournament = created["id"]
        assert ann.look()["unattended"]
        ann.join(created["table"]).until(lambda state: state["can_ask_hint"])
        cards = ann.state["hand"]["seats"]
        server.kill()
        ann = ann.at(server.start().url)
        left = ann.look()["clock"]
        assert left["ends"] is None
        went = ann.look()["now"]
        assert ann.join(created["table"]).state["hand"]["seats"] == cards
        back = ann.state["now"]
        state = ann.attend(created["id"]).wait_for(lambda state: state["clock"]["ends"])
        assert 0 < state["clock"]["ends"] - left["seconds_left"] - went <= back - went + 0.01
