"""A tournament's routes and its WebSocket."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response, WebSocket

from doorcard.engine import ALL_GAMES
from doorcard.protocol import tournament as m
from doorcard.protocol.api import DEALERS_CHOICE
from doorcard.protocol.changes import Feed
from doorcard.protocol.invitations import Invitation
from doorcard.protocol.messages import Reply
from doorcard.room import TryLaterError, Watcher
from doorcard.room.tournaments import LiveTournament
from doorcard.server.api import TABLES_LISTED
from doorcard.server.clubs.hosting import open_in_club
from doorcard.server.connection import Connection, accept, note_visitor
from doorcard.server.dependencies import ServerState, TheServer, Visitor, server_of
from doorcard.server.guard import client_address
from doorcard.server.invitations import invitation_to
from doorcard.server.permission import check_permission
from doorcard.table import RefusedError
from doorcard.tournament import Entrant, Settings, Tournament, ids
from doorcard.tournament import commands as c

NO_TOURNAMENT = "There is no tournament at this address."
router = APIRouter(prefix="/api/tournaments")


async def _tournament(server: TheServer, tournament_id: str) -> LiveTournament:
    live = await server.room.tournament(tournament_id)
    if live is None:
        raise HTTPException(404, NO_TOURNAMENT)
    return live


TheTournament = Annotated[LiveTournament, Depends(_tournament)]


@router.get("")
async def own_tournaments(server: TheServer, visitor: Visitor) -> list[m.TournamentSummary]:
    return await server.room.log.tournaments.tournaments_of(visitor, TABLES_LISTED)


@router.post("")
async def new_tournament(
    request: Request,
    response: Response,
    server: TheServer,
    visitor: Visitor,
    asked: m.NewTournament,
) -> m.TournamentCreated:
    await check_permission(request, response, visitor, "open tables", asked.password)
    create = partial(server.room.create_tournament, visitor, asked.settings.plain())
    created = await open_in_club(server, visitor, asked.club, "tournament", create)
    return m.TournamentCreated(id=created)


@router.post("/play-now")
async def play_now(
    request: Request,
    response: Response,
    server: TheServer,
    visitor: Visitor,
    asked: m.PlayTournamentNow,
) -> m.TournamentCreated:
    await check_permission(request, response, visitor, "open tables", asked.password)
    games = tuple(ALL_GAMES) if asked.game == DEALERS_CHOICE else (asked.game,)
    # Two hands each, so that there is time for every game.
    settings = Settings(
        games, hands_a_game=2, minutes=asked.minutes, break_minutes=0, late_levels=0
    )
    setup = c.Register(asked.name or "Player"), c.AddBots(asked.bots, asked.entrants - 1), c.Start()
    live = await _tournament(server, await server.room.create_tournament(visitor, settings, setup))
    seat = live.state.seat_of(visitor)
    return m.TournamentCreated(
        id=live.id, table=ids.table_id(live.id, seat.table) if seat else None
    )


@router.post("/schedule")
async def schedule(asked: m.ScheduleQuestion) -> m.SchedulePreview:
    entrants = {str(number): Entrant(str(number), "") for number in range(asked.entrants)}
    planned = Tournament(asked.settings, entrants=entrants)
    return m.SchedulePreview(
        levels=list(planned.schedule),
        prize_shares=list(planned.prize_shares),
        prizes=list(planned.prizes),
        table_size=asked.settings.table_size,
    )


@router.get("/{tournament_id}")
async def state(response: Response, visitor: Visitor, live: TheTournament) -> Response:
    text = live.state_for(visitor)
    return Response(text, media_type="application/json", headers=response.headers)


@router.get("/{tournament_id}/invitation")
async def invitation(
    request: Request, server: TheServer, visitor: Visitor, live: TheTournament
) -> Invitation:
    return await invitation_to(request, server, visitor, f"/tournament/{live.id}")


@router.post("/{tournament_id}/commands")
async def command(
    server: TheServer, visitor: Visitor, live: TheTournament, asked: m.TournamentRequest
) -> Reply:
    await note_visitor(server, live, visitor)
    try:
        if asked.command is not None:
            await _submit(server, live, visitor, asked.command, asked.id)
    except RefusedError as refusal:
        return Reply(id=asked.id, refusal=str(refusal), retry=isinstance(refusal, TryLaterError))
    return Reply(id=asked.id)


@router.websocket("/{tournament_id}/socket")
async def tournament_socket(socket: WebSocket, tournament_id: str) -> None:
    await accept(socket, partial(_connect, server_of(socket), socket, tournament_id))


async def _connect(server: ServerState, socket: WebSocket, tournament_id: str, token: str) -> None:
    server.room.check_reachable()
    visitor, live = (
        await server.visitors.identify(token),
        await server.room.tournament(tournament_id),
    )
    if live is None:
        raise RefusedError(NO_TOURNAMENT)
    await note_visitor(server, live, visitor)
    with (
        server.sockets.holding(visitor, client_address(socket), tournament_id),
        server.room.watching(live, visitor) as watcher,
    ):
        await _TournamentConnection(server, socket, watcher, live).serve()


async def _submit(
    server: ServerState, live: LiveTournament, visitor: str, command: c.Command, request_id: str
) -> None:
    # Anyone can make new tokens, so all without an entry share one rate limit.
    is_known = visitor == live.state.host or visitor in live.state.entrants
    if not is_known and not server.spectator_messages.allows(live.id):
        raise TryLaterError("Too many are asking at once. Wait a moment.")
    await live.submit(visitor, command, request_id)


class _TournamentConnection(Connection):
    request_model = m.TournamentRequest
    update_seconds = 0.25

    def __init__(
        self, server: ServerState, socket: WebSocket, watcher: Watcher, live: LiveTournament
    ) -> None:
        super().__init__(server, socket, watcher)
        self._live, self._feed = live, Feed()

    def news(self) -> list[bytes]:
        return [self._feed.message(self._live.snapshot_for(self.watcher.visitor))]

    async def submit(self, command: c.Command, request_id: str) -> None:
        await _submit(self.server, self._live, self.watcher.visitor, command, request_id)
