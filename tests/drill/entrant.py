"""A tournament's player, who keeps its socket open and follows their seat from table to table."""

import asyncio

from doorcard.protocol.tournament import ReEnter
from tests.drill.player import Player
from tests.drill.record import SERVERS, Seat


class Entrant(Player):
    lobby = None

    @property
    def lines(self):
        return [line for line in (self.lobby, self.line) if line]

    async def enter(self, tournament, stack):
        line = self._recorded_line(tournament, SERVERS[self._number % 2], "tournament")
        self.tournament, self.lobby = tournament, await stack.enter_async_context(line)

    async def ask(self, command):
        await self.send(command, line=self.lobby, to=self.tournament)

    async def play_out(self, resends):
        """Until the tournament has a winner."""
        while True:
            state = await self.lobby.until(
                lambda s: s.status == "finished" or s.your_table or s.can_re_enter
            )
            if state.status == "finished":
                return
            if state.your_table:
                await self._play_at(state.your_table, resends)
            else:
                [own] = [each for each in state.entrants if each.id == state.you]
                await self.ask(ReEnter(own.entries + 1))

    async def _play_at(self, table, resends):
        self.profile, taken = self.profile._replace(table=table), set()
        self._record.seats.append(Seat(table, self.profile.visitor))

        def is_my_turn(state):
            return state.hand and state.hand.choices and state.turn not in taken

        def has_left(state):
            return state.your_table != table or state.status == "finished"

        async with self.line_to(self.rng.choice(SERVERS)) as self.line:
            while not has_left(self.lobby.state):
                await _either(self.lobby.until(has_left), self.line.until(is_my_turn))
                if is_my_turn(state := self.line.state):
                    taken.add(state.turn)
                    # Two moves can race only where there are two.
                    await self._take_turn(state, resends if state.hand.choices[1:] else [])
        self.line = None


async def _either(*waits):
    tasks = list(map(asyncio.create_task, waits))
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
