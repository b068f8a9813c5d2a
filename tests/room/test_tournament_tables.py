"""A tournament's director and dealers, with a clock that jumps."""

import json
from contextlib import closing
from math import inf
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from doorcard.cards import Deck
from doorcard.engine import Stakes
from doorcard.protocol.tournament import TournamentState
from doorcard.room.health import Health
from doorcard.room.tournaments import Director, LiveTournament
from doorcard.server.tunnel.cut_off import stop_play
from doorcard.store import Database, Log, StoreError
from doorcard.store.copying import copy_room
from doorcard.table import RefusedError
from doorcard.table import commands as at_table
from doorcard.table.dealing import who_can_ask_hint
from doorcard.table.state import GRACE
from doorcard.tournament import Level, Settings, Tournament, decide
from doorcard.tournament import commands as c
from tests.staging import run

ID = "tour-" + "x" * 22
LEVELS = (Level(Stakes(1, 2, 5, 10), 10), Level(Stakes(2, 4, 10, 20), 10))


async def call(_, view):
    return next(action for action in view.legal_actions if str(action) != "fold")


class Night:
    """The first person is the host."""

    def __init__(self, log, people, bots=0, **settings):
        self.log, self.now, self.rng, self.requests = log, 1000.0, Random(1), 0
        settings = Settings(**{"chips": 1000, "levels": LEVELS, "late_levels": 0} | settings)
        commands = [(None, c.Open(people[0], settings, "seed"))]
        commands += [(person, c.Register(person)) for person in people]
        commands += [(people[0], c.AddBots("novice", bots))] * bool(bots) + [(people[0], c.Start())]
        self.first, self.opening = Tournament(), []
        for by, command in commands:
            events, self.first = decide(self.first, by, command, self.now)
            self.opening += events

    async def begin(self, *present):
        await self.log.tournaments.append(ID, self.opening, self.first, self.now)
        await self.restart(*present)
        return self

    async def restart(self, *present):
        state = await self.log.tournaments.load(ID)
        self.live = LiveTournament(ID, state, self.log, lambda: self.now)
        self.director = Director(
            self.live, call, Health(), 1, lambda: Deck.shuffled(self.rng.random())
        )
        self.watchers = {person: self.live.join(person) for person in present}

    async def send(self, to, by, command):
        self.requests += 1
        await to.submit(by, command, str(self.requests))

    async def wait(self, seconds=3600, until=None, playing=()):
        """``playing`` are the people who stay in every hand."""
        end = self.now + seconds
        while not (until and until()):
            waits = [await self.director.step()]
            for number, dealer in self.director.dealers.items():
                live = self.live.tables[number]
                if live.table.to_act and (player := live.table.to_act.id) in playing:
                    action = await call(None, live.table.view(player))
                    await self.send(live, player, at_table.Act(str(action), live.table.turn))
                    waits.append(0)
                elif not (until and until()):
                    waits.append(await dealer.step())
            wait = min((each for each in waits if each is not None), default=inf)
            if self.now + wait > end:
                assert until is None or until(), "it never came true"
                self.now = end
                return
            self.now += wait

    def table_of(self, person):
        return self.live.tables[self.live.state.seat_of(person).table]

    def shown_to(self, viewer):
        return TournamentState.model_validate_json(self.live.state_for(viewer), extra="forbid")


@pytest.fixture
def log(tmp_path):
    with closing(Database.open(tmp_path / "room.sqlite")) as database:
        yield Log(database)


def test_someone_who_never_came_is_anted_off_and_plays_as_soon_as_they_do(log):
    async def play():
        night = await Night(log, ["ann", "bob"]).begin("ann")
        await night.wait(0)
        night.now += GRACE + 1
        table, before = night.table_of("bob"), night.table_of("bob").table.hands_dealt
        await night.wait(20)
        assert table.table.hands_dealt >= before + 5
        assert night.live.state.entrants["bob"].stack <= 1000 - 5
        night.live.join("bob")
        await night.wait(
            until=lambda: table.table.to_act and table.table.to_act.id == "bob", playing=["ann"]
        )
        assert not who_can_ask_hint(table.table)

    run(play())


@pytest.mark.parametrize("is_reported", [False, True])
def test_two_timeouts_sit_a_player_out_until_they_say_that_they_are_back(log, is_reported):
    async def play():
        night = await Night(log, ["ann", "bob"], bots=1).begin("ann", "bob")
        await night.wait(0)
        table = night.table_of("bob")
        await night.wait(until=lambda: table.table.players["bob"].sitting_out, playing=["ann"])
        if is_reported:
            await night.wait(until=lambda: table.table.absent == ("bob",), playing=["ann"])
        await night.send(table, "bob", at_table.SitOut(out=False))
        next_hand = table.table.hands_dealt + 1
        await night.wait(until=lambda: table.table.hands_dealt == next_hand, playing=["ann", "bob"])
        assert table.table.absent == ()
        assert not table.table.players["bob"].sitting_out

    run(play())


def test_nothing_moves_while_the_only_person_is_away_and_no_time_is_lost(log):
    async def play():
        night = await Night(log, ["ann"], bots=3, seats=2).begin("ann")
        await night.wait(100)
        night.live.part(night.watchers["ann"])
        await night.wait(0)
        assert not night.director.is_needed
        hands = night.live.state.hands_dealt
        await night.restart("spectator")
        await night.wait(86_400)
        assert night.live.state.hands_dealt == hands
        assert night.shown_to("spectator").unattended
        night.live.join("ann")
        await night.wait(0)
        assert night.shown_to("ann").clock.ends == pytest.approx(night.now + 500)

    run(play())


def test_hand_for_hand_keeps_an_all_in_face_down_until_every_table_has_finished_betting(log):
    async def play():
        people = ["ann", "bob", "cat", "dan"]
        steep = (Level(Stakes(10, 20, 100, 200), 60),)
        settings = {"chips": 100, "levels": steep, "seats": 2, "prize_shares": (50, 30, 20)}
        night = await Night(log, people, **settings).begin(*people)
        await night.wait(5)
        held, other = night.live.tables[1], night.live.tables[2]
        while held.table.to_act:
            action = held.table.hand.legal_actions[-1]
            await night.send(held, held.table.to_act.id, at_table.Act(str(action), held.table.turn))
        await night.wait(20)
        first, second = held.table.dealt_in
        for viewer in (first.id, other.table.dealt_in[0].id, "spectator"):
            text = held.state_for(viewer)
            assert len(json.loads(text)["hand"]["seats"][1]["cards"]) == 3
            for card in held.table.hand.cards[1][:2]:
                assert f'"{card}"' not in text
                assert card.label not in text
        assert (await log.load(held.id)).is_held
        await night.wait(1, playing=[player.id for player in other.table.dealt_in])
        shown = json.loads(held.state_for(first.id))["hand"]["seats"]
        assert shown[1]["player"] == second.id
        assert shown[1]["cards"] == [str(card) for card in held.table.hand.cards[1][:3]]

    run(play())


def test_stakes_may_pass_a_cash_tables_limit(log):
    async def play():
        huge = (Level(Stakes(400_000, 800_000, 2_000_000, 4_000_000), 60),)
        night = await Night(log, ["ann"], bots=2, chips=1_000_000, levels=huge).begin("ann")
        await night.wait(until=lambda: night.live.state.is_over, playing=["ann"])
        assert [each.stack for each in night.live.state.remaining] == [3_000_000]

    run(play())


def test_a_lost_entry_goes_to_the_new_browser_between_hands_and_its_cards_do_not(log):
    async def play():
        night = await Night(log, ["ann", "bob", "cat"]).begin("ann", "bob", "cat", "new")
        await night.wait(5)
        table = night.table_of("ann")
        with pytest.raises(RefusedError, match="is here"):
            await night.send(night.live, "new", c.ClaimEntry("ann"))
        night.live.part(night.watchers["ann"])
        await night.send(night.live, "new", c.ClaimEntry("ann"))
        assert not night.shown_to("spectator").claims
        with pytest.raises(RefusedError, match="Only the host"):
            await night.send(night.live, "new", c.AnswerClaim("new", granted=True))
        with pytest.raises(RefusedError, match="90 seconds"):
            await night.send(night.live, "bob", c.AnswerClaim("new", granted=True))
        await night.wait(91)
        await night.send(night.live, "bob", c.AnswerClaim("new", granted=True))
        await night.wait(until=lambda: night.shown_to("new").your_table, playing=["bob", "cat"])
        assert table.table.view("new").seat is None
        assert (night.live.state.host, list(night.live.state.entrants)) == (
            "new",
            ["new", "bob", "cat"],
        )

    run(play())


def test_the_only_person_gets_a_lost_entry_back_after_a_wait(log):
    async def play():
        night = await Night(log, ["ann"], bots=2).begin("ann")
        await night.wait(60)
        await night.restart("new")
        await night.send(night.live, "new", c.ClaimEntry("ann"))
        await night.wait(89)
        assert night.shown_to("new").your_table is None
        await night.wait(120, until=lambda: night.shown_to("new").your_table)

    run(play())


def test_several_players_who_are_gone_hold_up_a_hand_no_longer_than_one(log):
    async def play():
        night = await Night(log, ["ann", "bob", "cat", "dan", "eve"]).begin("ann")
        await night.wait(70, until=lambda: night.live.state.hands_dealt == 2, playing=["ann"])

    run(play())


def test_a_lone_player_who_leaves_the_page_open_finds_the_tournament_paused(log):
    async def play():
        night = await Night(log, ["ann"], bots=3, seats=2).begin("ann")
        await night.wait(86_400)
        assert (night.live.state.status, night.live.state.level) == ("paused", 1)
        await night.send(night.live, "ann", c.Pause(False, night.live.state.revision))
        await night.wait(60)
        assert night.live.state.status == "playing"

    run(play())


def test_a_pause_is_the_hosts_until_the_host_is_out_and_gone_and_all_the_rest_are_here(log):
    async def play():
        steep = (Level(Stakes(10, 10, 20, 40), 60),)
        night = await Night(log, ["ann", "bob", "cy"], chips=200, levels=steep).begin("bob", "cy")
        live = night.live

        async def pause(by, paused=True):
            await night.send(live, by, c.Pause(paused, live.state.revision))

        async def assert_refused(by):
            assert not night.shown_to(by).can_resume
            with pytest.raises(RefusedError, match="Only the host"):
                await pause(by, False)

        await pause("ann")
        await assert_refused("bob")  # Ann would be anted off
        await pause("ann", False)
        await night.wait(until=lambda: not live.state.entrants["ann"].stack, playing=["bob", "cy"])
        await pause("ann")
        host = live.join("ann")
        await assert_refused("bob")
        live.part(host)
        live.part(night.watchers["cy"])
        await assert_refused("bob")
        live.join("cy")
        live.join("a watcher")
        await assert_refused("a watcher")
        assert night.shown_to("bob").can_resume
        await pause("bob", False)
        assert live.state.status == "playing"
        with pytest.raises(RefusedError, match="Only the host"):
            await pause("bob")

    run(play())


def test_the_last_player_wins_though_everyone_leaves_during_the_wait_for_a_re_entry(log):
    async def play():
        steep = (Level(Stakes(100, 100, 200, 400), 60),)
        settings = {"chips": 100, "levels": steep, "late_levels": 1, "re_entries": 1}
        night = await Night(log, ["ann", "bob"], **settings).begin("ann", "bob")
        await night.wait(until=lambda: len(night.live.state.remaining) == 1)
        assert await log.tournaments.due(night.now) == [ID]
        await night.restart()
        await night.wait(61)
        assert night.live.state.status == "finished"
        assert (await log.load(f"{ID}-1")).status == "ended"

    run(play())


def test_a_copy_of_the_room_holds_the_tournament_and_needs_no_checkpoint(log, tmp_path, place):
    night = run(Night(log, ["ann", "bob"], bots=3, seats=3).begin("ann", "bob"))
    run(night.wait(40, playing=["ann"]))
    target = tmp_path / "copy.sqlite" if isinstance(place, Path) else place
    copy_room(tmp_path / "room.sqlite", target)
    with closing(Database.open(target)) as copy:

        def damage(statement):
            run(copy.run(lambda db: db.exec_driver_sql(statement)))

        for checkpoint in ("checkpoint", "'damaged'"):
            damage(f"UPDATE tables SET checkpoint = {checkpoint}")
            assert run(Log(copy).tournaments.load(ID)) == night.live.state
            for table in night.live.tables.values():
                assert run(Log(copy).load(table.id)) == table.table
        damage("UPDATE events SET body = '{' WHERE kind = 'Started'")
        with pytest.raises(StoreError, match="damaged"):
            run(Log(copy).tournaments.load(ID))
        assert run(Log(copy).tournaments.tournaments_of("ann", 10)) == []


def test_a_server_that_slept_for_an_hour_gives_it_back_before_its_heartbeat_notices(log):
    async def play():
        night = await Night(log, ["ann", "bob"]).begin("ann", "bob")
        await night.wait(10)
        night.live.health.beat(night.now, night.now)
        night.now += 3600
        await night.send(night.live, "bob", c.SitOut(out=True))
        assert night.live.state.level == 1
        assert night.shown_to("ann").clock.ends == pytest.approx(night.now + 590, abs=0.1)

    run(play())


def test_a_closed_tunnel_pauses_the_tournament_and_no_clock_folds_its_guests(log):
    async def play():
        night = await Night(log, ["ann", "bob"]).begin("ann", "bob")
        await night.wait(5)
        table = night.table_of("bob")
        night.live.part(night.watchers["bob"])
        room = SimpleNamespace(tournament=AsyncMock(return_value=night.live))
        await stop_play(room, {table.id: ["bob"]}, for_good=False)
        await night.wait(600, playing=["ann"])
        assert (night.live.state.status, table.table.to_act.id) == ("paused", "bob")
        night.live.join("bob")
        await night.send(night.live, "ann", c.Pause(False, night.live.state.revision))
        await night.wait(1)
        assert table.table.deadline == pytest.approx(night.now + 59, abs=0.1)

    run(play())


def test_bots_keep_their_pace_while_a_table_is_watched_and_then_finish_quickly(log):
    async def play():
        night = await Night(
            log, ["ann"], bots=2, chips=100, levels=(Level(Stakes(20, 1, 20, 40), 60),)
        ).begin("ann")
        await night.send(night.live, "ann", c.SitOut(out=True))
        table = await night.live.table(1)
        watcher = table.join("ann")
        await night.wait(until=lambda: night.live.state.is_left_to_bots)
        dealer = night.director.dealers[1]
        assert (dealer.pace, night.live.state.level) == (1, 1)
        table.part(watcher)
        assert dealer.pace < 1
        await night.wait(120, until=lambda: night.live.state.is_over)

    run(play())
