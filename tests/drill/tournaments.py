"""Tournaments at small tables, so that many move. Each begins at the last one's final table."""

import asyncio
import time
from contextlib import AsyncExitStack, suppress

from doorcard.client import LineError, RefusedError
from doorcard.engine import Stakes
from doorcard.protocol import tournament as commands
from doorcard.tournament import Level, Settings
from tests.drill.record import Absentee

PEOPLE = 5
"""One sits out and leaves before the start, and one enters late."""
BOTS = 7


def settings(ante=10, re_entries=1):
    """Five are paid, so the bubble comes with two tables left. The ante sets how long it lasts."""
    return Settings(
        ("stud", "razz", "stud8"),
        hands_a_game=2,
        seats=3,
        chips=100,
        levels=(Level(Stakes(ante, ante + 5, 3 * ante, 6 * ante), 1),),
        late_levels=1,
        re_entries=re_entries,
        prize_shares=(40, 25, 15, 12, 8),
        clock=5,
    )


class Tournaments:
    def __init__(self, new_entrants, record, settings):
        self._new_entrants, self._record, self._settings = new_entrants, record, settings
        self.entrants = []
        """Those of every tournament that is running."""
        self.is_finishing = False
        self.may_move = True
        """Whether one has several tables, or is about to."""

    async def play(self, resends):
        async with asyncio.TaskGroup() as tasks:
            while not self.is_finishing:
                at_final_table = asyncio.Event()
                tasks.create_task(self._play_one(resends, at_final_table))
                await at_final_table.wait()
            self.may_move = False

    async def _play_one(self, resends, at_final_table):
        *players, absentee = self._new_entrants(len(self._record.tournaments))
        host, *others, late = players
        tournament = await self._open(host)
        self._record.tournaments.append(tournament)
        self._record.absentees.append(Absentee(tournament, absentee.profile.visitor))
        async with AsyncExitStack() as lobbies:
            await absentee.enter(tournament, lobbies)
            await absentee.ask(commands.Register("Absent"))
            # Or they would never be timed out: each outage starts their clock again.
            await absentee.ask(commands.SitOutOfTournament(True))
        async with AsyncExitStack() as lobbies, asyncio.TaskGroup() as tasks:
            for entrant in players:
                await entrant.enter(tournament, lobbies)
            self.entrants += players
            for number, entrant in enumerate((host, *others)):
                await entrant.ask(commands.Register(f"Early{number}"))
            await host.ask(commands.AddBots("novice", BOTS))
            await host.ask(commands.Start())
            tasks.create_task(late.ask(commands.Register("Late")))
            for entrant in players:
                tasks.create_task(entrant.play_out(resends))
            await host.lobby.until(lambda state: len(state.tables) < 2)
            at_final_table.set()
        self.entrants = [each for each in self.entrants if each not in players]

    async def _open(self, host):
        """An answer that is lost leaves a tournament that nobody enters, which does no harm."""
        give_up = time.monotonic() + 60
        while time.monotonic() < give_up:
            with suppress(LineError, RefusedError):
                return await host.visitor().open_tournament(self._settings)
            await asyncio.sleep(0.5)
        raise AssertionError("no tournament could be opened in a minute")
