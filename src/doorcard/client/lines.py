"""The connection to a table, and the one to a tournament."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any
from urllib.parse import quote

from pydantic import Field, TypeAdapter

from doorcard.client.address import Server
from doorcard.client.connection import Connection, Timing
from doorcard.engine import View
from doorcard.protocol.messages import VERSION, Chat, Reply, Request, TableState
from doorcard.protocol.tournament import TournamentCommand, TournamentRequest, TournamentState
from doorcard.protocol.views import SeatView, engine_view
from doorcard.table.commands import HostCommand, PlayCommand, SeatCommand
from doorcard.table.events import Said

_TableCommand = SeatCommand | PlayCommand | HostCommand
_FROM_A_TABLE: TypeAdapter[Reply | TableState | Chat] = TypeAdapter(
    Annotated[Reply | TableState | Chat, Field(discriminator="type")]
)
_FROM_A_TOURNAMENT: TypeAdapter[Reply | TournamentState] = TypeAdapter(
    Annotated[Reply | TournamentState, Field(discriminator="type")]
)


class Line(Connection[TableState, _TableCommand]):
    """A connection to one table, for ``async with``. Once open, it always reconnects."""

    kind = "table"

    def __init__(
        self,
        servers: Sequence[Server],
        table: str,
        headers: Mapping[str, str],
        timing: Timing,
        *,
        views: bool = False,
        on_frame: Callable[[str], object] | None = None,
    ) -> None:
        path = _socket_path("tables", table) + ("&views=1" if views else "")
        super().__init__(servers, path, headers, timing, on_frame)
        self.view: View | None = None
        """The hand that goes with ``state``, if views were asked for."""
        self.chat: Sequence[Said] = ()

    def _request(self, id: str, command: _TableCommand) -> Request:
        return Request(id=id, command=command)

    def _keep(self, message: dict[str, Any]) -> None:
        match read := _FROM_A_TABLE.validate_python(message):
            case TableState():
                sent = message.get("view")
                view = engine_view(SeatView.model_validate(sent)) if sent else None
                self._state, self.view = read, view
            case Chat(lines=lines):
                self.chat = lines
            case Reply():
                self._reply = read


class TournamentLine(Connection[TournamentState, TournamentCommand]):
    """The same for a tournament. Its hands are played on a ``Line`` to ``state.your_table``."""

    kind = "tournament"

    def __init__(
        self,
        servers: Sequence[Server],
        tournament: str,
        headers: Mapping[str, str],
        timing: Timing,
        *,
        on_frame: Callable[[str], object] | None = None,
    ) -> None:
        path = _socket_path("tournaments", tournament)
        super().__init__(servers, path, headers, timing, on_frame)

    def _request(self, id: str, command: TournamentCommand) -> TournamentRequest:
        return TournamentRequest(id=id, command=command)

    def _keep(self, message: dict[str, Any]) -> None:
        match read := _FROM_A_TOURNAMENT.validate_python(message):
            case TournamentState():
                self._state = read
            case Reply():
                self._reply = read


def _socket_path(collection: str, id: str) -> str:
    return f"/api/{collection}/{quote(id, safe='')}/socket?protocol={VERSION}"
