"""Whole tournaments over a network that repeats, delays and loses commands, with crashes.

Set TOURNAMENT_SEEDS to play more of them.
"""

import os
import random
from collections import Counter
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import get_args

import pytest

from doorcard.cards import Deck
from doorcard.engine import Hand
from doorcard.store.entries import from_json, to_json
from doorcard.table import RefusedError
from doorcard.table.dead_hands import dealer_action, without_dead_hands
from doorcard.tournament import Settings, Tournament, decide, due, evolve
from doorcard.tournament import commands as c
from doorcard.tournament import events as e
from doorcard.tournament.dealing import why_no_deal
from tests.tournament.auditor import Auditor

SEEDS = range(int(os.environ.get("TOURNAMENT_SEEDS", 24)))
FIELDS = [2, 9, 5, 17, 3, 12, 64, 7, 26, 10, 4, 14]
GAMES = [("stud",), ("razz", "stud8"), ("baseball", "five-card"), ("follow-the-queen",)]
MAX_STEPS = 20_000
NOT_SIMULATED_HERE = {
    *("EntryClaimed", "ClaimAnswered", "EntryGiven", "ClockRunDown", "TimeNoted"),
    *("HostChanged", "CalledOff"),
}
"""The room's simulation has the first row. The second changes no seat or stack."""


@dataclass
class PlayedHand:
    """What a table has in its own log."""

    stacks: dict
    ends: float
    report: c.EndHand


class Simulation:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.state, self.now, self.auditor = Tournament(), 1000.0, Auditor()
        self.log, self.checkpoint = [], to_json(self.state)
        self.in_flight, self.sent, self.tables = [], [], {}
        self.players = [f"p{number}" for number in range(FIELDS[seed % len(FIELDS)])]
        self.all_absent = seed % 11 == 4
        seats, late_levels = rng.choice([None, None, 2, 3, 4, 6]), rng.choice([0, 6, 12])
        paid = min(rng.randint(1, len(self.players)), 10)
        settings = Settings(
            rng.choice(GAMES),
            rng.choice(["home", "casino", "online"]),
            hands_a_game=2,
            seats=seats,
            chips=rng.choice([100, 777]),
            minutes=rng.choice([10, 15]),
            late_levels=late_levels,
            re_entries=late_levels // 6,
            prize_per_entry=rng.choice([37, 100]),
            prize_shares=(100 - 7 * (paid - 1), *[7] * (paid - 1)),
        )
        self.deliver(None, c.Open("host", settings, str(seed)))
        self.sent.append((None, c.Open("host", settings, "another seed")))
        for player in self.players[: max(2, len(self.players) * rng.choice([2, 3]) // 3)]:
            self.send(player, c.Register(player))
            self.deliver(player, c.Register(player))
            self.deliver(player, c.SitOut(self.all_absent))

    def run(self):
        for _ in range(MAX_STEPS):
            if self.state.status == "finished":
                return self
            self.now += self.rng.expovariate(1 / 2) if self.rng.random() < 0.995 else 200
            self.people_act()
            self.tables_act()
            if (tick := due(self.state)) is not None and tick <= self.now:
                self.send(None, c.Tick())
            self.carry_commands()
            if self.rng.random() < 0.01:
                self.crash()
        pytest.fail("The tournament never reached a winner.")

    def people_act(self):
        rng, state = self.rng, self.state
        player, roll = rng.choice(self.players), rng.random()
        entrant = state.entrants.get(player)
        if not state.has_started:
            self.send(*[("host", c.Start()), (player, c.Unregister())][roll < 0.1])
        if entrant is None:
            self.send(player, c.Register(player))
        elif not entrant.stack and roll < 0.2:
            self.send(player, c.ReEnter(entrant.entries + 1))
        elif roll < 0.03 and not self.all_absent:
            self.send(player, c.SitOut(not entrant.absent))
        if rng.random() < (0.2 if state.status == "paused" else 0.004):
            self.send("host", c.Pause(state.status != "paused", state.revision))
        if state.has_started and rng.random() < 0.01:
            levels, at = list(state.schedule), rng.randrange(len(state.schedule))
            levels[at] = replace(levels[at], break_minutes=1)
            self.send("host", c.Configure(replace(state.settings, levels=levels), state.revision))

    def tables_act(self):
        """A table remembers only its last hand. It repeats itself until it sees an answer."""
        for number, table in self.state.tables.items():
            last = self.tables.get(number)
            if self.rng.random() < 0.3:
                continue
            if table.hand is None:
                if why_no_deal(self.state, number) is None or self.rng.random() < 0.1:
                    self.send(None, c.BeginHand(number, table.hands + 1))
            elif last is None or last.report.hand < table.hand.hand:
                self.tables[number] = self.play(table.hand)
                playing = [hand.stacks for hand in self.tables.values() if self.now < hand.ends]
                self.auditor.check_tables(playing)
            elif last.ends <= self.now:
                self.send(None, last.report)

    def play(self, began):
        rng, stacks = self.rng, {each.id: each.stack for each in began.players}
        absent = [seat for seat, player in enumerate(stacks) if player in began.absent]
        hand = Hand.deal(began.rules, began.stakes, stacks.values(), Deck.shuffled(rng.random()))
        while hand.to_act is not None:
            hand = hand.apply(dealer_action(hand, absent) or rng.choice(hand.legal_actions))
        net = without_dead_hands(hand, absent).outcome.net
        after = tuple(stack + won for stack, won in zip(stacks.values(), net, strict=True))
        timed_out = tuple(player for player in stacks if rng.random() < 0.005)
        report = c.EndHand(began.table, began.hand, after, timed_out)
        return PlayedHand(stacks, self.now + rng.uniform(1, 40), report)

    def send(self, by, command):
        self.in_flight.append((by, command))
        self.sent.append((by, command))

    def carry_commands(self):
        rng = self.rng
        if rng.random() < 0.3:
            self.in_flight.append(rng.choice(rng.choice([self.sent, self.sent[-20:]])))
        rng.shuffle(self.in_flight)
        while self.in_flight and rng.random() < 0.9:
            message = self.in_flight.pop()
            if rng.random() < 0.95:
                self.deliver(*message)

    def deliver(self, by, command):
        with suppress(RefusedError):
            events, after = decide(self.state, by, command, self.now)
            # A crash may even come between two events of one command.
            if len(events) > 1 and self.rng.random() < 0.2:
                self.store(events[: self.rng.randrange(len(events))])
                self.crash()
            elif events:
                self.store(events)
                self.state = after
                self.auditor.compare(after)
                assert self.repeated(by, command) == []
                if self.rng.random() < 0.02:
                    assert self.rebuilt() == after
                    self.log, self.checkpoint = [], to_json(after)

    def repeated(self, by, command):
        with suppress(RefusedError):
            return decide(self.state, by, command, self.now)[0]
        return []

    def store(self, events):
        for event in events:
            self.log.append((type(event), to_json(event), self.now))
            self.auditor.read(type(event).__name__, to_json(event), self.now)

    def rebuilt(self):
        state = from_json(Tournament, self.checkpoint)
        for kind, body, at in self.log:
            state = evolve(state, from_json(kind, body), at)
        return state

    def crash(self):
        self.auditor.seen["crashes"] += 1
        self.state, self.in_flight, began = self.rebuilt(), [], self.now
        self.auditor.compare(self.state)
        self.now += self.rng.uniform(1, 100)
        self.sent.append((None, c.NoteOutage(began, self.now)))
        self.deliver(*self.sent[-1])


def test_every_tournament_reaches_one_winner_whatever_goes_wrong():
    seen = Counter()
    for seed in SEEDS:
        print("seed", seed)
        simulation = Simulation(seed).run()
        result = simulation.auditor.result
        assert list(map(asdict, simulation.state.result)) == list(map(vars, result))
        assert [each.place for each in result].count(1) == 1
        seen += simulation.auditor.seen
    kinds = {kind.__name__ for kind in get_args(e.Event)} - NOT_SIMULATED_HERE
    assert kinds | {"crashes", "ties"} == seen.keys()
