"""Thousands of players, light enough to share a machine with the server that they load."""

from __future__ import annotations

import asyncio
import json
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import httpx
from pydantic_core import from_json
from websockets.client import ClientProtocol
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.protocol import OPEN
from websockets.uri import parse_uri

from doorcard.protocol.messages import VERSION
from doorcard.protocol.tokens import new_token

SEATS = 6
SETTINGS = {"chips": 1_000_000}
_AS_A_BROWSER = [ClientPerMessageDeflateFactory()]
_IDS, _VISITORS = count(), count(1)


def new_visitor() -> dict[str, str]:
    """The headers that a proxy would pass on for a visitor with an address of their own."""
    address = "10.{}.{}.{}".format(*next(_VISITORS).to_bytes(3))
    return {"Cookie": f"doorcard={new_token()}", "X-Forwarded-For": address}


@dataclass
class Tally:
    delays: list[float] = field(default_factory=list)
    """For each move, the seconds until the last of its table's seats had it."""
    sizes: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """For each "move", "deal" and "showdown", the bytes that each seat got since the one before."""
    errors: list[str] = field(default_factory=list)

    def clear(self) -> None:
        self.delays.clear()
        self.sizes.clear()

    def check(self) -> None:
        """A figure from a run with a refusal or a lost socket would leave those tables out."""
        assert not self.errors, Counter(self.errors).most_common(3)

    @property
    def bytes_a_move(self) -> float:
        """To one seat, with the deals shared out among the moves."""
        total = sum(map(sum, self.sizes.values()))
        return total / (len(self.sizes["move"]) + len(self.sizes["showdown"]))


class Socket(asyncio.Protocol):
    def __init__(self, hear: Callable[[Socket, dict[str, Any]], None], tally: Tally) -> None:
        self._hear, self._tally = hear, tally
        self.received = 0
        """Bytes of WebSocket frames, as they came."""
        self.turn, self.choices = "", []
        self._unanswered = 0

    async def open(
        self, port: int, path: str, headers: dict[str, str], compresses: bool = True
    ) -> Socket:
        loop, url = asyncio.get_running_loop(), f"ws://127.0.0.1:{port}{path}?protocol={VERSION}"
        extensions = _AS_A_BROWSER if compresses else None
        self._client = ClientProtocol(parse_uri(url), extensions=extensions, max_size=None)
        self._opened, self._is_closed = loop.create_future(), False
        self._transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
        request = self._client.connect()
        request.headers.update(headers)
        self._client.send_request(request)
        self._flush()
        await self._opened
        return self

    def close(self) -> None:
        self._is_closed = True
        self._transport.close()

    def connection_lost(self, _: Exception | None) -> None:
        if not self._is_closed:
            self._tally.errors.append("a socket was lost")
        self._is_closed = True

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        self._client.receive_data(data)
        for event in self._client.events_received():
            if not isinstance(event, Frame):
                self._opened.set_result(None)
            elif event.opcode is Opcode.CLOSE:
                self._tally.errors.append(f"a socket was closed: {self._client.close_rcvd}")
            elif event.opcode is Opcode.TEXT:
                message = from_json(bytes(event.data))
                self._unanswered -= message["type"] == "reply"
                if message.get("refusal"):
                    self._tally.errors.append(message["refusal"])
                self._hear(self, message)
        self._flush()

    def send(self, command: dict[str, object] | None) -> None:
        if self._is_closed or self._client.state is not OPEN:
            return
        self._client.send_text(json.dumps({"id": f"r{next(_IDS)}", "command": command}).encode())
        self._unanswered += 1
        self._flush()

    async def answered(self) -> None:
        while self._unanswered:
            self._tally.check()
            await asyncio.sleep(0.005)

    def _flush(self) -> None:
        for data in self._client.data_to_send():
            if not self._is_closed:
                self._transport.write(data)


class CrowdedTable:
    def __init__(self, port: int, table_id: str, tally: Tally, compresses: bool = True) -> None:
        self.port, self.path, self.compresses = port, f"/api/tables/{table_id}/socket", compresses
        self.tally, self.rng = tally, random.Random(table_id)
        self.seats: list[Socket] = []
        self.thinking: float | None = None
        """Seconds from a turn reaching every seat to the move; None to wait for ``move``."""
        self.fold_chance = 1 / 3
        self._turn: tuple[Socket, list[str]] | None = None
        self._made: tuple[set[Socket], float] | None = None
        self._overdue: list[float] = []
        self._is_thinking = False

    async def add_seat(self, headers: dict[str, str]) -> Socket:
        self.seats.append(seat := Socket(self._hear, self.tally))
        return await seat.open(self.port, self.path, headers, self.compresses)

    def remove_seat(self, seat: Socket) -> None:
        seat.close()
        self.seats.remove(seat)
        self._stop_waiting_for(seat)

    def move(self, due: float) -> None:
        """A move is timed from when it was due, so a table that is stuck cannot hide its wait."""
        self._overdue.append(due)
        self._play()

    def play_on(self, thinking: float | None) -> None:
        self.thinking = thinking
        self._overdue.clear()
        self._play()

    def _hear(self, seat: Socket, message: dict[str, Any]) -> None:
        changes = message.get("set", {})
        if message["type"] == "table":
            choices = message["hand"]["choices"] if message["hand"] else []
            changes = {"turn": message["turn"], "hand.choices": choices}
        seat.choices = changes.get("hand.choices", seat.choices)
        if changes.get("turn", seat.turn) == seat.turn:
            return  # other news than a move
        if seat.turn:
            self.tally.sizes[_kind_of(changes)].append(seat.received)
        seat.turn, seat.received = changes["turn"], 0
        if seat.choices:
            self._turn = seat, [choice["action"] for choice in seat.choices]
        self._stop_waiting_for(seat)

    def _stop_waiting_for(self, seat: Socket) -> None:
        if self._made:
            unaware, began = self._made
            unaware.discard(seat)
            if not unaware:
                self.tally.delays.append(time.perf_counter() - began)
                self._made = None
        self._play()

    def _play(self) -> None:
        if self._made or not self._turn or (self.thinking is None and not self._overdue):
            return
        seat, actions = self._turn
        if any(each.turn != seat.turn for each in self.seats):
            return  # or the deal, reaching a seat late, would be taken for this move
        if self.thinking and not self._overdue:
            if not self._is_thinking:
                due = time.perf_counter() + self.thinking
                asyncio.get_running_loop().call_later(self.thinking, self.move, due)
            self._is_thinking = True
            return
        now = time.perf_counter()
        began = min(self._overdue.pop(0), now) if self._overdue else now
        self._turn, self._made, self._is_thinking = None, (set(self.seats), began), False
        # A loose table: a third of bets are folded to, and one move in six is a bet or a raise.
        luck, facing_a_bet = self.rng.random(), any(a.startswith("call") for a in actions)
        staying = [action for action in actions if action != "fold"]
        folds = facing_a_bet and luck < self.fold_chance
        action = "fold" if folds else staying[-1 if luck > 5 / 6 else 0]
        seat.send({"type": "act", "action": action, "turn": seat.turn})


def _kind_of(changes: dict[str, Any]) -> str:
    return "deal" if "hand.number" in changes else "showdown" if "hand.over" in changes else "move"


async def seated_table(
    http: httpx.AsyncClient, tally: Tally, seats: int = SEATS, **settings: object
) -> CrowdedTable:
    """Its first seat is the host's, who has yet to start the game."""
    visitors, asked = [new_visitor() for _ in range(seats)], SETTINGS | {"seats": seats} | settings
    created = await http.post("/api/tables", json={"settings": asked}, headers=visitors[0])
    table = CrowdedTable(http.base_url.port, created.raise_for_status().json()["id"], tally)
    for number, visitor in enumerate(visitors):
        (await table.add_seat(visitor)).send({"type": "sit", "name": f"Player {number}"})
    return table


async def start(tables: list[CrowdedTable]) -> None:
    await asyncio.sleep(1)
    for table in tables:
        table.seats[0].send({"type": "run", "step": "start"})
    await asyncio.sleep(2)
