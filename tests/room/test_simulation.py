"""A seeded simulation of joins, leaves, picks, timeouts, retries, failed writes and crashes."""

import json
import random
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from typing import get_args

import pytest

from doorcard import Deck
from doorcard.bots import load_bot
from doorcard.engine import ALL_GAMES, Game, Half, Wild
from doorcard.engine.deals import MISSISSIPPI
from doorcard.protocol.hand_state import hand_state
from doorcard.protocol.messages import TableState
from doorcard.room import LiveTable, Room
from doorcard.room.dealer import Dealer
from doorcard.room.health import Health
from doorcard.room.past_hands import past_hands
from doorcard.store import Database, Log, StoreError
from doorcard.table import RefusedError, Settings, Table
from doorcard.table import commands as c
from doorcard.table.dealing import who_can_hurry
from doorcard.table.events import Event
from tests.room.auditor import Audit
from tests.room.liveness import check_liveness
from tests.staging import run

MAY_DO_NOTHING = (c.Hurry, c.Run, c.Readmit, c.CutOff)
ONLY_IN_TOURNAMENTS = {"Reseated", "Mucked", "TurnedUp"}
VISITORS = [f"visitor-{number}" for number in range(11)]
OWN_GAME = Game(
    "own-sink",
    "Sink",
    replace(MISSISSIPPI, extra_card_for="5"),
    Wild("2", low_hole=True),
    (Half.HIGH, Half.LOW_SPADE),
)
GAMES = (*ALL_GAMES, OWN_GAME)
LIVENESS_CHECKS = 0.015
"""The share of steps that are checked, besides each at which a player goes."""


class FlakyLog(Log):
    """Fails a write now and then: mostly before it is stored, sometimes just after."""

    rng = None

    async def append(self, *args):
        luck = self.rng.random() if self.rng else 1
        if luck > 0.02:
            await super().append(*args)
        if luck < 0.025:
            raise StoreError("disk I/O error")


class Simulation:
    def __init__(self, seed, log):
        self.rng, self.log, self.now = random.Random(seed), log, 1e9
        self.sent, self.acknowledged, self.told = [], set(), []

    async def begin(self):
        setup = [c.Sit("Host"), c.AddBot("regular"), c.Run("start")]
        self.id = await Room(self.log).create(VISITORS[0], self.some_settings(), setup)
        await self.restart()
        self.log.rng = self.rng

    async def restart(self):
        self.live = LiveTable(self.id, await self.log.load(self.id), self.log, lambda: self.now)
        self.dealer = Dealer(self.live, self.think, Health(), shuffle=self.shuffle, rng=self.rng)
        self.live.join(self.rng.choice(VISITORS))

    async def think(self, bot, view):
        assert self.rng.random() > 0.02, "a bot with a fault"
        return load_bot(bot).act(view, self.rng)

    def shuffle(self):
        return Deck.shuffled(self.rng.getrandbits(32))

    async def send(self, by, command, request_id):
        before = (by, request_id) in self.acknowledged and await self.log.load(self.id)
        with suppress(RefusedError):
            await self.live.submit(by, command, request_id)
            if before:
                after = await self.log.load(self.id)
                clock = {x: getattr(before, x) for x in ("since", "grace_ends", "sequence")}
                clock["order"] = replace(after.order, since=before.order.since)
                assert replace(after, **clock) == before, "a retry acted again"
            elif not isinstance(command, MAY_DO_NOTHING):
                self.acknowledged.add((by, request_id))

    def some_settings(self):
        rng = self.rng
        games = tuple(rng.sample(GAMES, rng.choice([1, 3, 14, 14, 14])))
        rules = rng.choice(["home", "casino", "online"])
        return Settings(
            games,
            rules,
            chips=40,
            seats=rng.choice([5, 8, 8]),
            clock=rng.choice([0, 30, 30]),
            seen_cards=rules != "casino",
            dealers_choice=len(games) > 1 and rng.random() < 0.6,
            hands_a_game=rng.choice([0, 1, 1]),
            hands_a_pick=rng.choice([0, 1, 1, 1, 1]),
        )

    def some_command(self):
        rng, table, anyone = self.rng, self.live.table, self.rng.choice(VISITORS)
        if table.to_act and not table.to_act.bot and rng.random() < 0.8:
            return table.to_act.id, c.Act(str(rng.choice(table.hand.legal_actions)), table.turn)
        pick = c.Pick(rng.choice(list(table.settings.by_name)), table.turn)
        if table.picker and not table.picker.bot and rng.random() < 0.4:
            return table.picker.id, pick
        if rng.random() < 0.03:
            return None, c.CutOff(frozenset([anyone]), for_good=True)
        if table.claims and rng.random() < 0.3:
            return table.host, c.AnswerClaim(rng.choice(sorted(table.claims)), rng.random() < 0.7)
        if (impatient := who_can_hurry(table)) and rng.random() < 0.2:
            return impatient[0], c.Hurry(table.turn)
        someone = rng.choice([anyone, *table.players])
        settings = self.some_settings()
        own = [c.Sit(anyone), c.BuyIn(), c.SitOut(False), c.Show(table.turn), c.Hurry(table.turn)]
        rare = [c.Leave(), c.SitOut(True), c.ClaimSeat(someone), c.Say("hello", anyone)]
        rare += [pick, c.StopWaiting(), *[c.Wait(anyone)] * (1 if table.free_seats else 6)]
        rare += [c.Rename(anyone.upper()), c.ClaimSeat(rng.choice(VISITORS))]
        rare += [c.ClaimSeat(p.id) for p in table.people if p.id not in self.live.present]
        hosts = [c.Run("start")] * 20 + [c.Run("pause"), c.AddBot("novice")]
        hosts += [c.Lock(rng.random() < 0.1), *[c.Configure(settings)] * 3]
        hosts += [does(waiter.id) for waiter in table.waiting for does in (c.SeatNext, c.Unlist)]
        hosts += [c.Bench(someone), c.PassHost(someone), *map(c.Readmit, sorted(table.barred))]
        hosts += [c.Remove(someone)] * (someone.startswith("bot") or rng.random() < 0.4)
        hosts += [c.Remove(p.id) for p in table.seated if p.bot and table.is_contesting(p.id)] * 2
        hosts += [c.AddBot("novice")] * 6 * (table.seated == table.people)
        if rng.random() < 0.3:
            return rng.choice([table.host] * 5 + [anyone]), rng.choice(hosts)
        return anyone, rng.choice(own * 4 + rare)

    async def step(self):
        rng, live, luck = self.rng, self.live, self.rng.random()
        were_gone = players_gone(live.table)
        self.now += rng.choice([0.1] * 5 + [2] * 10 + [45])
        if luck < 0.004:
            await self.restart()
            assert self.live.table == live.table or live.outage
        elif luck < 0.06:
            live.join(rng.choice(VISITORS))
        elif luck < 0.09 and live.attendance.watchers:
            live.part(
                rng.choice(sorted(live.attendance.watchers, key=lambda w: (w.arrived, w.visitor)))
            )
        elif luck < 0.14 and self.sent:
            await self.send(*rng.choice(self.sent[-5:]))
        elif luck < 0.6:
            self.sent.append((*self.some_command(), str(len(self.sent))))
            await self.send(*self.sent[-1])
        elif live.attendance.watchers:
            with suppress(RefusedError):
                await self.dealer.step()
        if rng.random() < LIVENESS_CHECKS or players_gone(self.live.table) - were_gone:
            await check_liveness(self.live.table, self.now, rng)
        viewer = rng.choice(VISITORS)
        self.told.append((viewer, self.live.state_for(viewer)))
        check_state(self.live.table, viewer, self.told[-1][1])


def players_gone(table):
    return {player.id for player in table.seated if player.is_gone}


def check_state(table, viewer, text):
    """A state is put together from shared pieces. It must be what the viewer's view alone gives."""
    state, view = TableState.model_validate_json(text, strict=True), table.view(viewer)
    assert json.loads(text) == state.model_dump(mode="json")
    assert state.hand == (
        view
        and hand_state(
            view, table.dealt_in, table.hands_dealt, seen_cards=table.settings.seen_cards
        )
    )


def simulate(path, seed, steps):
    async def play(log):
        simulation = Simulation(seed, log)
        await simulation.begin()
        for _ in range(steps):
            await simulation.step()
        log.rng = None
        for attempt in "ab":
            await simulation.send(simulation.live.table.host, c.Lock(False), attempt)
        assert await log.load(simulation.id) == simulation.live.table
        for visitor in VISITORS:
            hands = await past_hands(log, simulation.live, visitor)
            simulation.told.append((visitor, f"[{','.join(h.model_dump_json() for h in hands)}]"))
        return simulation

    with closing(Database.open(path)) as database:
        return run(play(FlakyLog(database)))


def test_the_books_balance_the_log_is_the_table_and_it_never_stalls(tmp_path, caplog):
    happened, played = Counter(), set()
    for seed in range(4):
        simulation = simulate(tmp_path / f"{seed}.sqlite", seed, 2000)
        audit, players = (
            Audit(tmp_path / f"{seed}.sqlite", simulation.id),
            simulation.live.table.players,
        )
        assert {p.id: (p.stack, p.bought) for p in players.values()} == {
            player: (audit.chips[player], audit.bought[player]) for player in audit.bought
        }
        assert all(
            audit.commands[f"{by}:{request}"] == 1 for by, request in simulation.acknowledged
        )
        for visitor, text in simulation.told:
            audit.check_message(visitor, text)
        happened += audit.kinds
        played |= {row.body["game"] for row in audit.rows if row.kind == "Dealt"}
    assert "refused the dealer" not in caplog.text
    assert happened["HandEnded"] > 80
    assert played == {*ALL_GAMES, OWN_GAME.name}
    assert set(happened) == {kind.__name__ for kind in get_args(Event)} - ONLY_IN_TOURNAMENTS


def test_the_simulation_catches_a_removed_bot_that_nobody_can_move(tmp_path, monkeypatch):
    deadline = Table.deadline.func
    never_for_a_bot = property(lambda t: None if t.to_act and t.to_act.bot else deadline(t))
    monkeypatch.setattr(Table, "deadline", never_for_a_bot)
    with pytest.raises(AssertionError, match="stalled"):
        simulate(tmp_path / "room.sqlite", 0, 2000)


def test_the_auditor_catches_a_doctored_log_and_a_leak(tmp_path):
    path = tmp_path / "room.sqlite"
    simulation = simulate(path, 0, 800)
    audit = Audit(path, simulation.id)
    with pytest.raises(AssertionError, match="hidden card"):  # noqa: PT012
        for _, text in simulation.told:
            audit.check_message("a stranger", text)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(
            "UPDATE events SET body = json_set(body, '$.net[0]', 999) WHERE kind = 'HandEnded'"
        )
    with pytest.raises(AssertionError, match="paid otherwise"):
        Audit(path, simulation.id)
