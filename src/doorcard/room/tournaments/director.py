"""Keeps a tournament moving: its clock, the seats that its tables show, and a dealer for each.

Every step is worked out from the logs as they stand, and can be done twice. So after a crash, or
on a second server, the next step finishes whatever was left.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from operator import itemgetter

from doorcard.cards import Deck
from doorcard.room.dealer import Think
from doorcard.room.health import Health
from doorcard.room.step_loop import StepLoop
from doorcard.room.tournaments.dealer import TournamentDealer, is_hurried, needs_server
from doorcard.room.tournaments.live_tournament import LiveTournament, TournamentTable
from doorcard.room.tournaments.lost_entries import automatic_answers
from doorcard.tournament import commands as c
from doorcard.tournament import due

HURRIED_HANDS_A_LEVEL = 2
"""At each table, once only bots are left."""
IDLE_SECONDS = 180.0
"""One person against bots has no turn clock. A turn this long pauses the tournament instead."""
NOTE_TIME_SECONDS = 20.0
"""A break has no other events, and a crash would start it again."""


class Director(StepLoop):
    def __init__(
        self,
        live: LiveTournament,
        think: Think,
        health: Health,
        pace: float = 1.0,
        shuffle: Callable[[], Deck] = Deck.shuffled,
    ) -> None:
        super().__init__(live.changed)
        self._live, live.health = live, health
        self._new_dealer = partial(
            TournamentDealer, think=think, health=health, pace=pace, shuffle=shuffle
        )
        self.dealers: dict[int, TournamentDealer] = {}
        """By table. Whoever runs the director runs these too."""
        self._has_run = False
        """Whether the clock has run here since the log was last told that it had stopped."""
        self._played_since = inf
        """When the clock last started, for all that this director has seen."""
        self._level_began = (0, 0)
        """A level, and how many hands had been dealt when it was first seen."""

    @property
    def is_needed(self) -> bool:
        return self._has_run or needs_server(self._live)

    async def step(self) -> float | None:
        live = self._live
        await self._seat_tables()
        now = live.clock()
        if self._has_run and (live.is_unattended or not needs_server(live)):
            live.stop(now)
            await live.carry_out(c.NoteTime())
            self._has_run = False
            return 0
        if live.stopped_at is not None and not live.is_unattended and needs_server(live):
            await live.resume()
            self._has_run = True
            return 0
        at, command = min(self._commands(now), key=itemgetter(0))
        if at <= now:
            await live.carry_out(command, live.state.host if isinstance(command, c.Pause) else None)
            return 0
        return None if at == inf else at - now

    async def _seat_tables(self) -> None:
        live = self._live
        # A player's old table goes first, so that no two tables show them at once.
        for table in sorted(live.tables.values(), key=_gains_a_player):
            await table.reseat()
        for number in range(1, live.state.last_table + 1):
            if number not in self.dealers and (opened := await live.table(number)):
                self.dealers[number] = self._new_dealer(opened)

    def _commands(self, now: float) -> Iterator[tuple[float, c.Command]]:
        """Each with the time when it is due."""
        live, state = self._live, self._live.state
        is_stopped = state.has_started and live.stopped_at is not None
        tick = None if is_stopped else due(state)
        yield inf if tick is None else tick, c.Tick()
        yield from automatic_answers(live)
        if state.status != "playing" or is_stopped:
            self._played_since = inf
            return
        self._played_since = min(self._played_since, now)
        if state.on_break:
            yield state.since + NOTE_TIME_SECONDS, c.NoteTime()
        if self._is_level_played() and is_hurried(live):
            yield now, c.EndLevel(state.level)
        if [person.id for person in state.people] == [state.host]:
            yield self._idle_since(now) + IDLE_SECONDS, c.Pause(True, state.revision)

    def _is_level_played(self) -> bool:
        state = self._live.state
        if self._level_began[0] != state.level:
            self._level_began = state.level, state.hands_dealt
        hands = state.hands_dealt - self._level_began[1]
        return state.on_break or hands >= HURRIED_HANDS_A_LEVEL * len(state.tables)

    def _idle_since(self, now: float) -> float:
        """When the one person's turn began, if it is their turn."""
        tables = (live.table for live in self._live.tables.values())
        turns = [table.since for table in tables if table.to_act and not table.to_act.bot]
        return max(self._played_since, *turns) if turns else now


def _gains_a_player(table: TournamentTable) -> bool:
    seats = table.tournament.state.tables.get(table.number)
    return seats is not None and not table.table.players.keys() >= set(seats.players.values())
