"""One server's director and dealers for a tournament, stepped by hand on a made-up clock.

A loop runs only when the room's own would: when it is woken, or its wait is over. So a wake-up that
is missing shows as a stall.
"""

from math import inf

from doorcard.room.errors import TryLaterError
from doorcard.room.health import Health
from doorcard.room.step_loop import RETRY_SECONDS
from doorcard.room.tournaments import Director, LiveTournament


class Loop:
    def __init__(self, worker, live):
        self.worker, self.live = worker, live
        self.wakes_at, self.is_retrying = -inf, False

    def is_due(self, now):
        return self.wakes_at <= now or (self.live.changed.is_set() and not self.is_retrying)


class SimulatedServer:
    def __init__(self, name, tournament_id, state, log, clock, think, shuffle):
        self.name, self.health = name, Health(name)
        self.live = LiveTournament(tournament_id, state, log, clock)
        self._new_director = lambda: Director(self.live, think, self.health, shuffle=shuffle)
        self.loops = {}
        """By the id of what is in play."""
        self.pages = {}
        """For each visitor, the table that they have open, if any, and their watchers."""
        self.frozen = None
        """From when, and until when."""

    @property
    def lives(self):
        return {each.id: each for each in (self.live, *self.live.tables.values())}

    def play(self):
        if self.live.id not in self.loops:
            self.loops[self.live.id] = Loop(self._new_director(), self.live)

    async def open_page(self, visitor):
        """At the table where this server thinks that they sit, or else in the lobby."""
        seat = self.live.state.seat_of(visitor)
        table = seat and await self.live.table(seat.table)
        watchers = [(each, each.join(visitor)) for each in filter(None, (self.live, table))]
        self.close_page(visitor)
        self.pages[visitor] = table, watchers
        self.play()

    def close_page(self, visitor):
        for live, watcher in self.pages.pop(visitor, (None, ()))[1]:
            live.part(watcher)

    def has_moved(self, visitor):
        seat, table = self.live.state.seat_of(visitor), self.pages[visitor][0]
        return seat is not None and (table is None or table.number != seat.table)

    async def run(self, loop):
        if not loop.worker.is_needed:
            del self.loops[loop.live.id]
            return
        loop.live.changed.clear()
        try:
            wait, loop.is_retrying = await loop.worker.step(), False
        except TryLaterError:
            wait, loop.is_retrying = RETRY_SECONDS, True
        loop.wakes_at = inf if wait is None else self.live.clock() + wait
        if loop.live is self.live and not loop.is_retrying:
            for number, dealer in loop.worker.dealers.items():
                if (table := self.live.tables[number]).id not in self.loops and dealer.is_needed:
                    self.loops[table.id] = Loop(dealer, table)

    async def hear_from(self, peers, lengths):
        """What a heartbeat brings: who is alive, who is there, and the events stored since."""
        now, heard = self.live.clock(), self.health.peer_heartbeats
        self.health.peer_heartbeats = {peer.name: now for peer in peers}
        for loop in list(self.loops.values()):
            live = loop.live
            for name in heard.keys() - self.health.peer_heartbeats.keys():
                live.lose_server(name, heard[name])
            there = {p.name: p.lives[live.id].attendance.here for p in peers if live.id in p.lives}
            live.see_elsewhere({name: who for name, who in there.items() if who})
            if live.state.sequence < lengths.get(live.id, 0):
                await live.catch_up()
