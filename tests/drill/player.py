"""A player who plays through the client, and records all that passes."""

import asyncio
import random
import time
from contextlib import asynccontextmanager
from dataclasses import asdict
from itertools import count

from doorcard.client import RefusedError, Timing, Visitor
from doorcard.table.commands import Act, Say, SitOut
from tests.drill.record import SERVERS, Command, Delay, Frame

QUICK_TO_LEAVE = Timing(answer=1.5, heartbeat=0.5, pause=0.1, longest_pause=0.5, arrival=60)
AS_SHIPPED = Timing(arrival=60)
LATE, SILENT = 0.65, 0.25
WEIGHTS = {"fold": 1, "check": 6, "call": 6, "bring-in": 6}


class Player:
    def __init__(self, guest, number, house, record, seed, margin):
        self.guest, self.rng = guest, random.Random(f"{seed} player {number}")
        self.line = None
        self.crunch = None
        """While being slow: when they will answer, or else when their time runs out."""
        self.is_silent = False
        self.is_going_home = False
        self._house, self._record, self._margin = house, record, margin
        self._number, self._lines, self._ids = number, count(), count(1)
        # A slow player begins with one timeout, and a second in a row would sit them out.
        self._just_timed_out = guest.is_slow

    @property
    def server(self):
        return self._house.name_of(self.line.server)

    @property
    def is_pressed(self):
        """A player who cut their own line now would be to blame for their timeout."""
        return bool(self.crunch) and not self.is_silent and self.crunch < time.time() + 3

    @asynccontextmanager
    async def line_to(self, first):
        """A line that tries this server first."""
        names = sorted(SERVERS, key=lambda name: name != first)
        visitor = Visitor(
            *(self._house.servers[name].url for name in names),
            token=self.guest.token,
            headers={"X-Forwarded-For": f"198.51.100.{self._number % 254 + 1}"},
            timing=AS_SHIPPED if self.guest.is_patient else QUICK_TO_LEAVE,
        )
        who = self.guest.table, self.guest.visitor, next(self._lines)

        def keep(text):
            server = self._house.name_of(line.server)
            self._record.frames.append(Frame(*who, server, time.time(), text))

        line = visitor.line_to(self.guest.table, on_frame=keep)
        async with line:
            yield line

    async def arrive(self, stack):
        self.line = await stack.enter_async_context(self.line_to(SERVERS[self._number % 2]))

    async def play(self, tricks):
        """Until the game ends. ``tricks`` are ways to send a move that wait for a taker."""
        taken = set()

        def is_my_turn(state):
            return state.hand and state.hand.choices and state.turn not in taken

        while True:
            state = await self.line.until(
                lambda s: s.status == "ended" or is_my_turn(s) or self._sits_out(s)
            )
            if state.status == "ended":
                return
            if self._sits_out(state):
                await self.send(SitOut(False))
                await self.line.until(lambda s: s.status == "ended" or not self._sits_out(s))
            else:
                taken.add(state.turn)
                await self._take_turn(state, tricks)

    def new_id(self):
        return f"n{next(self._ids)}"

    def remark(self):
        """Unlike a move, a chat line names no turn: only its id keeps it from counting twice."""
        return Say(f"remark {self.new_id()}")

    def choose(self, state):
        choices = state.hand.choices
        [choice] = self.rng.choices(choices, [WEIGHTS.get(each.kind, 2) for each in choices])
        return Act(choice.action, state.turn)

    async def send(self, command, id=None, line=None):
        id, sent, answered, refusal = id or self.new_id(), time.time(), None, None
        try:
            await (line or self.line).send(command, id)
            answered = time.time()
        except RefusedError as error:
            answered, refusal = time.time(), str(error)
        finally:
            who = self.guest.table, self.guest.visitor
            self._record.commands.append(
                Command(*who, id, asdict(command), sent, answered, refusal)
            )

    async def _take_turn(self, state, tricks):
        dawdles = self.guest.is_slow and state.clock and not self.is_going_home
        luck = self.rng.random() if dawdles else 1
        if luck < SILENT and not self._just_timed_out:
            await self._stay_silent(state)
            return
        if luck < SILENT + LATE:
            self.crunch = state.clock.ends - self._margin * self.rng.uniform(1, 1.5)
            self._record.delays.append(Delay(self.guest.table, state.turn, self.crunch))
            await asyncio.sleep(self.crunch - time.time())
        else:
            await asyncio.sleep(self.rng.uniform(0.1, 0.5))
        if tricks and not self.guest.is_slow:
            trick, done = tricks.pop()
            await trick(self, state)
            done.set()
        else:
            await self.send(self.choose(state))
        self.crunch, self._just_timed_out = None, False

    async def _stay_silent(self, state):
        self._record.delays.append(Delay(self.guest.table, state.turn, None))
        self.is_silent = self._just_timed_out = True
        async for now in self.line.states():
            if now.turn != state.turn:
                break
            self.crunch = now.clock and now.clock.ends
        self.crunch, self.is_silent = None, False

    def _sits_out(self, state):
        return any(each.id == state.you and each.sitting_out for each in state.players)
