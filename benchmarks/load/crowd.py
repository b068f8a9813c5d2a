"""Thousands of players, light enough to share a machine with the server that they load."""

from __future__ import annotations

import asyncio
import json
import random
import time
from dataclasses import dataclass, field
from itertools import count

from pydantic_core import from_json
from websockets.client import ClientProtocol
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from doorcard.protocol.messages import VERSION
from doorcard.protocol.tokens import new_token

SEATS = 6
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
    received: int = 0
    """Bytes on the wire."""
    errors: list[str] = field(default_factory=list)


class Seat(asyncio.Protocol):
    def __init__(self, table: CrowdedTable, headers: dict[str, str]) -> None:
        self.table, self.headers, self.turn = table, headers, ""
        self.choices: list[dict] = []
        self.opened = asyncio.get_running_loop().create_future()
        self.socket = ClientProtocol(
            parse_uri(table.url), extensions=table.extensions, max_size=None
        )

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport, request = transport, self.socket.connect()
        request.headers.update(self.headers)
        self.socket.send_request(request)
        self._flush()

    def connection_lost(self, _: Exception | None) -> None:
        self.table.tally.errors.append(f"a socket closed: {self.socket.close_rcvd}")

    def data_received(self, data: bytes) -> None:
        self.table.tally.received += len(data)
        self.socket.receive_data(data)
        for event in self.socket.events_received():
            if not isinstance(event, Frame):
                self.opened.set_result(None)
            elif event.opcode is Opcode.TEXT:
                self.table.hear(self, bytes(event.data))
        self._flush()

    def send(self, command: dict[str, object] | None) -> None:
        self.socket.send_text(json.dumps({"id": f"r{next(_IDS)}", "command": command}).encode())
        self._flush()

    def _flush(self) -> None:
        for data in self.socket.data_to_send():
            self.transport.write(data)


class CrowdedTable:
    def __init__(self, port: int, table_id: str, tally: Tally, compresses: bool = True) -> None:
        self.extensions = _AS_A_BROWSER if compresses else None
        self.port = port
        self.url = f"ws://127.0.0.1:{port}/api/tables/{table_id}/socket?protocol={VERSION}"
        self.tally, self.rng = tally, random.Random(table_id)
        self.seats: list[Seat] = []
        self.eager = False
        """Whether to move at once, and not wait to be told to."""
        self._turn: tuple[Seat, list[str]] | None = None
        self._made: tuple[set[Seat], float] | None = None
        self._overdue: list[float] = []

    async def add_seat(self, headers: dict[str, str]) -> Seat:
        connect = asyncio.get_running_loop().create_connection
        _, seat = await connect(lambda: Seat(self, headers), "127.0.0.1", self.port)
        self.seats.append(seat)
        await seat.opened
        return seat

    def move(self, due: float) -> None:
        """A move is timed from when it was due, so a table that is stuck cannot hide its wait."""
        self._overdue.append(due)
        self._play()

    def hear(self, seat: Seat, frame: bytes) -> None:
        message = from_json(frame)
        if message.get("refusal"):
            self.tally.errors.append(message["refusal"])
        changes = message.get("set", {})
        seat.choices = changes.get("hand.choices", seat.choices)
        if changes.get("turn", seat.turn) == seat.turn:
            return  # other news than a move
        seat.turn = changes["turn"]
        if seat.choices:
            self._turn = seat, [choice["action"] for choice in seat.choices]
        if self._made:
            unaware, began = self._made
            unaware.discard(seat)
            if not unaware:
                self.tally.delays.append(time.perf_counter() - began)
                self._made = None
        self._play()

    def _play(self) -> None:
        if self._made or not self._turn or not (self.eager or self._overdue):
            return
        seat, actions = self._turn
        if any(each.turn != seat.turn for each in self.seats):
            return  # or the deal, reaching a seat late, would be taken for this move
        began = self._overdue.pop(0) if self._overdue else time.perf_counter()
        self._turn, self._made = None, (set(self.seats), began)
        # A loose table: a third of bets are folded to, and one move in six is a bet or a raise.
        luck, facing_a_bet = self.rng.random(), any(a.startswith("call") for a in actions)
        staying = [action for action in actions if action != "fold"]
        action = "fold" if facing_a_bet and luck < 1 / 3 else staying[-1 if luck > 5 / 6 else 0]
        seat.send({"type": "act", "action": action, "turn": seat.turn})
