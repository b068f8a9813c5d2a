"""A player who plays through the client, and records all that passes."""

import asyncio
import random
import time
from dataclasses import asdict
from itertools import count

from pydantic_core import to_json

from doorcard.client import RefusedError, Timing, Visitor
from doorcard.protocol.changes import Rebuilder
from doorcard.table.commands import Act, Say, SitOut
from tests.drill.record import SERVERS, Command, Delay, Frame

QUICK_TO_LEAVE = Timing(answer=1.5, heartbeat=0.5, pause=0.1, longest_pause=0.5, arrival=60)
AS_SHIPPED = Timing(arrival=60)
LATE, SILENT = 0.65, 0.25
WEIGHTS = {"fold": 1, "check": 6, "call": 6, "bring-in": 6}


class Player:
    def __init__(self, profile, number, cluster, record, seed, margin):
        self.profile, self.rng = profile, random.Random(f"{seed} player {number}")
        self.line = None
        self.critical_time = None
        """While being slow: when they will answer, or else when their time runs out."""
        self.is_silent = False
        self.is_finishing = False
        self._cluster, self._record, self._margin = cluster, record, margin
        self._number, self._lines, self._ids = number, count(), count(1)
        # A slow player begins with one timeout, and a second in a row would sit them out.
        self._just_timed_out = profile.is_slow

    @property
    def server(self):
        return self._cluster.name_of(self.line.server)

    @property
    def is_near_deadline(self):
        """A player who cut their own line now would be to blame for their timeout."""
        return (
            bool(self.critical_time) and not self.is_silent and self.critical_time < time.time() + 3
        )

    @property
    def lines(self):
        return [self.line]

    def visitor(self, first=SERVERS[0]):
        """One who tries this server first."""
        names = sorted(SERVERS, key=lambda name: name != first)
        return Visitor(
            *(self._cluster.servers[name].url for name in names),
            token=self.profile.token,
            headers={"X-Forwarded-For": f"198.51.100.{self._number % 254 + 1}"},
            timing=AS_SHIPPED if self.profile.is_patient else QUICK_TO_LEAVE,
        )

    def line_to(self, first):
        return self._recorded_line(self.profile.table, first, "table")

    def _recorded_line(self, to, first, kind):
        """Each frame is recorded as the whole message that it stands for."""
        who, rebuilder = (to, self.profile.visitor, next(self._lines)), Rebuilder(kind)

        def keep(frame):
            message, server = rebuilder.read(frame), self._cluster.name_of(line.server)
            self._record.frames.append(Frame(*who, server, time.time(), to_json(message).decode()))

        visitor = self.visitor(first)
        line = (visitor.line_to if kind == "table" else visitor.tournament_line)(to, on_frame=keep)
        return line

    async def arrive(self, stack):
        self.line = await stack.enter_async_context(self.line_to(SERVERS[self._number % 2]))

    async def play(self, resends):
        """Until the game ends. ``resends`` is the injector's queue of bad ways to send a move."""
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
                await self._take_turn(state, resends)

    def new_id(self):
        return f"n{next(self._ids)}"

    def remark(self):
        """Unlike a move, a chat line names no turn: only its id keeps it from counting twice."""
        return Say(f"remark {self.new_id()}")

    def choose(self, state):
        choices = state.hand.choices
        [choice] = self.rng.choices(choices, [WEIGHTS.get(each.kind, 2) for each in choices])
        return Act(choice.action, state.turn)

    async def send(self, command, id=None, line=None, to=None):
        id, sent, answered, refusal = id or self.new_id(), time.time(), None, None
        try:
            await (line or self.line).send(command, id)
            answered = time.time()
        except RefusedError as error:
            answered, refusal = time.time(), str(error)
        finally:
            who = to or self.profile.table, self.profile.visitor
            self._record.commands.append(
                Command(*who, id, asdict(command), sent, answered, refusal)
            )

    async def _take_turn(self, state, resends):
        is_slow_now = self.profile.is_slow and state.clock and not self.is_finishing
        luck = self.rng.random() if is_slow_now else 1
        if luck < SILENT and not self._just_timed_out:
            await self._stay_silent(state)
            return
        if luck < SILENT + LATE:
            self.critical_time = state.clock.ends - self._margin * self.rng.uniform(1, 1.5)
            self._record.delays.append(Delay(self.profile.table, state.turn, self.critical_time))
            await asyncio.sleep(self.critical_time - time.time())
        elif not self.is_finishing:
            await asyncio.sleep(self.rng.uniform(0.1, 0.5))
        if resends and not self.profile.is_slow:
            resend, done = resends.pop()
            await resend(self, state)
            done.set()
        else:
            await self.send(self.choose(state))
        self.critical_time, self._just_timed_out = None, False

    async def _stay_silent(self, state):
        self._record.delays.append(Delay(self.profile.table, state.turn, None))
        self.is_silent = self._just_timed_out = True
        async for now in self.line.states():
            if now.turn != state.turn:
                break
            self.critical_time = now.clock and now.clock.ends
        self.critical_time, self.is_silent = None, False

    def _sits_out(self, state):
        return any(each.id == state.you and each.sitting_out for each in state.players)
