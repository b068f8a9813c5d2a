"""A tournament whose players each hold two sockets, as a page does, and follow their seats."""

import asyncio
from functools import partial
from typing import Any

import httpx

from benchmarks.load.crowd import CrowdedTable, Socket, Tally, new_visitor
from doorcard.server.limits import MESSAGES_A_SECOND

THINKING = 0.25
"""Far quicker than people, so that a short run has knock-outs, moves and broken tables."""
STAKES = {"ante": 10, "bring_in": 20, "small_bet": 50, "big_bet": 100}


class CrowdedTournament:
    def __init__(self, http: httpx.AsyncClient) -> None:
        self.tally, self._http = Tally(), http
        self.knock_outs = self.changes_of_table = 0
        self._tables: dict[str, CrowdedTable] = {}
        self._lobbies: list[Socket] = []
        self._following: list[asyncio.Task[None]] = []

    async def start(self, players: int, seconds: float) -> None:
        """A longer run gets deeper stacks, so that it is still being played at the end."""
        visitors, level = [new_visitor() for _ in range(players)], {"stakes": STAKES, "minutes": 60}
        settings = {"levels": [level], "late_levels": 0, "chips": 100 * round(seconds**0.5 + 1)}
        created = await self._http.post(
            "/api/tournaments", json={"settings": settings}, headers=visitors[0]
        )
        path = f"/api/tournaments/{created.raise_for_status().json()['id']}/socket"
        for number, visitor in enumerate(visitors):
            sent_to: asyncio.Queue[str | None] = asyncio.Queue()
            lobby = Socket(partial(_note_table, sent_to), self.tally)
            self._lobbies.append(await lobby.open(self._http.base_url.port, path, visitor))
            self._following.append(asyncio.create_task(self._follow(visitor, sent_to)))
            lobby.send({"type": "register", "name": f"Player {number}"})
            await lobby.answered()
            await asyncio.sleep(1 / MESSAGES_A_SECOND)  # newcomers share one rate limit
        self._lobbies[0].send({"type": "start"})
        await self._lobbies[0].answered()

    def stop(self) -> None:
        for task in self._following:
            task.cancel()
        for table in self._tables.values():
            table.play_on(None)
        for socket in (*self._lobbies, *(s for t in self._tables.values() for s in t.seats)):
            socket.close()

    async def _follow(self, visitor: dict[str, str], sent_to: asyncio.Queue[str | None]) -> None:
        table_id = await sent_to.get()
        while table_id:
            if (table := self._tables.get(table_id)) is None:
                table = CrowdedTable(self._http.base_url.port, table_id, self.tally)
                self._tables[table_id], table.thinking = table, THINKING
            seat = await table.add_seat(visitor)
            table_id = await sent_to.get()
            table.remove_seat(seat)
            self.changes_of_table += table_id is not None
        self.knock_outs += 1


def _note_table(sent_to: asyncio.Queue[str | None], _: Socket, message: dict[str, Any]) -> None:
    if "your_table" in message.get("set", ()):
        sent_to.put_nowait(message["set"]["your_table"])
