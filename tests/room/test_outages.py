"""Who may call time, and what an outage gives back. The turn here runs out at 35 seconds."""

import asyncio
from contextlib import closing
from dataclasses import replace
from unittest.mock import AsyncMock

import pytest

from doorcard.room import LiveTable, step_loop
from doorcard.room.dealer import STANDBY, Dealer
from doorcard.room.health import HEARTBEAT_SECONDS, STALL_SECONDS, Health
from doorcard.room.tournaments import LiveTournament
from doorcard.store import Database, Log, StoreError
from doorcard.table import commands as c
from doorcard.table.state import GRACE
from doorcard.tournament.commands import CallOff
from tests.room.test_tournament_tables import ID, Night
from tests.staging import Stage, run


class Server:
    """One server's copy of a table where Ann is to act, with the time in the test's hands."""

    def __init__(self, log, name, here, elsewhere):
        self.now, self.health = 0.0, Health(name)
        self.live = LiveTable("staged", run(log.load("staged")), log, lambda: self.now)
        self.live.see_elsewhere({"there": dict.fromkeys(elsewhere, 0.0)})
        for visitor in here:
            self.live.join(visitor)
        self.dealer = Dealer(self.live, None, self.health)

    def at(self, now):
        """Whether Ann has been timed out by then."""

        async def settle():
            while await self.dealer.step() == 0:
                pass

        self.now = now
        run(settle())
        return self.live.table.players["ann"].timeouts > 0


@pytest.fixture
def server(place):
    Stage("ann", "bob", clock=5).deal("As Ah 2c  Ks Kh 8c").save(place)
    with closing(Database.open(place)) as database:
        yield lambda here, elsewhere, name="here": Server(Log(database), name, here, elsewhere)


def test_time_is_called_only_by_the_players_own_server(server):
    assert not server(here=["bob"], elsewhere=["ann"]).at(1000)
    own = server(here=["ann"], elsewhere=["bob"])
    assert [own.at(34.9), own.at(35)] == [False, True]


def test_time_is_not_called_until_the_server_knows_that_it_was_listening(server):
    own = server(here=["ann"], elsewhere=["ann"])
    own.health.listened_until, own.health.peer_heartbeats = 34.9, {"there": 36}
    assert not own.at(36)
    own.health.listened_until, own.health.peer_heartbeats = 35, {"there": 34.9}
    assert not own.at(36)
    own.health.peer_heartbeats = {"there": 35}
    assert own.at(36)


def test_two_servers_that_both_call_time_store_it_once(server):
    both = [server(here=["bob"], elsewhere=["cat"], name=name) for name in "ab"]
    assert [each.at(35 + STANDBY) for each in both] == [True, True]
    assert [len(each.live.table.hand.moves) for each in both] == [1, 1]


def test_a_player_on_a_living_server_gains_nothing_when_another_dies(server):
    own = server(here=["ann"], elsewhere=["bob"])
    own.live.lose_server("there", last_heard=30)
    assert [own.at(33), own.at(35)] == [False, True]


def test_a_player_whose_server_died_starts_afresh_on_coming_back(server):
    other = server(here=["bob"], elsewhere=["ann"])
    other.live.lose_server("there", last_heard=31)
    assert not other.at(34)
    other.now = 50
    other.live.join("ann")
    assert (other.at(50), other.live.table.deadline) == (False, 85)
    other.now = 34 + GRACE
    other.live.join("ann")
    assert [other.at(84), other.at(85)] == [False, True]


def test_a_player_who_is_cut_off_is_waited_for_even_with_no_time_bank(server):
    other = server(here=["bob"], elsewhere=["ann"])
    other.now = 35
    run(other.live.submit("ann", c.Act("complete 5", other.live.table.turn), "slow"))
    other.live.lose_server("there", last_heard=35)
    other.at(38)
    run(other.live.submit("bob", c.Act("raise 10", other.live.table.turn), "raise"))
    assert other.live.table.deadline == 43
    assert [other.at(38 + GRACE - 1), other.at(38 + GRACE)] == [False, True]


def test_a_server_that_stalled_owes_nothing_to_a_player_on_another(server):
    other = server(here=["bob"], elsewhere=["ann"])
    other.live.note_own_outage()
    assert (other.at(20), other.live.table.deadline) == (False, 35)


def test_endless_chat_does_not_keep_time_from_being_called(server):
    own = server(here=["ann"], elsewhere=["bob"])
    own.now = 35

    async def talk_over_the_dealer():
        says = (own.live.submit("bob", c.Say("Hm"), str(number)) for number in range(3))
        talk = asyncio.gather(*says)
        for _ in range(3):
            await asyncio.sleep(0)
        await own.dealer.step()
        await talk

    run(talk_over_the_dealer())
    assert (len(own.live.table.chat), own.live.table.players["ann"].timeouts) == (3, 1)


def test_no_deadline_is_enforced_across_a_stall():
    health = Health(last_beat=0)
    assert (health.beat(HEARTBEAT_SECONDS, HEARTBEAT_SECONDS), health.listened_until) == (True, 0)
    assert not health.beat(2 * HEARTBEAT_SECONDS, 2 * HEARTBEAT_SECONDS + STALL_SECONDS)
    assert health.listened_until < 0
    health.miss()
    assert not health.beat(3 * HEARTBEAT_SECONDS, 3 * HEARTBEAT_SECONDS)


def test_a_tournament_gives_back_a_stall_once_though_the_next_heartbeat_is_late(tmp_path):
    async def play(log):
        night = await Night(log, ["ann", "bob"]).begin("ann", "bob")
        await night.wait(10)
        night.live.health.beat(night.now, night.now)
        before, night.now = night.live.state.sequence, night.now + 60
        for _ in range(10):
            night.now += 0.01
            await night.director.dealers[1].step()
            await night.director.step()
        assert (night.live.state.sequence - before, night.live.stopped_at) == (1, None)

    with closing(Database.open(tmp_path / "room.sqlite")) as database:
        run(play(Log(database)))


def test_a_read_that_fails_in_an_outage_is_tried_again_with_no_traceback(
    tmp_path, monkeypatch, caplog
):
    async def play(log):
        night = await Night(log, ["ann", "bob"]).begin("ann", "bob")
        monkeypatch.setattr(log, "load", AsyncMock(side_effect=[StoreError("gone"), None]))
        working = asyncio.create_task(night.director.work(stepped.set))
        await stepped.wait()
        working.cancel()
        assert list(night.director.dealers) == [1]

    stepped = asyncio.Event()
    monkeypatch.setattr(step_loop, "RETRY_SECONDS", 0)
    with closing(Database.open(tmp_path / "room.sqlite")) as database:
        run(play(Log(database)))
    logged = [(record.cause, record.exc_info) for record in caplog.records]
    assert logged == [("gone", None)]


def test_two_servers_close_a_tournament_table_at_once(tmp_path, monkeypatch):
    async def play(log):
        night = await Night(log, ["ann", "bob"]).begin("ann", "bob")
        await night.wait(1)
        behind, ahead = night.live, LiveTournament(ID, night.live.state, log, night.live.clock)
        await night.send(behind, "ann", CallOff())
        await ahead.catch_up()
        append = log.append

        async def lose_the_race(*arguments):
            monkeypatch.setattr(log, "append", append)
            # It has heard of a later event, so its command has another id.
            ahead.state = replace(ahead.state, sequence=ahead.state.sequence + 1)
            await ahead.table(1)
            await append(*arguments)

        monkeypatch.setattr(log, "append", lose_the_race)
        assert (await behind.table(1)).table.status == "ended"

    with closing(Database.open(tmp_path / "room.sqlite")) as database:
        run(play(Log(database)))
