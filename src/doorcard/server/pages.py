"""The HTML pages, and the health checks."""

from __future__ import annotations

import json
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, PlainTextResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from doorcard.protocol.tokens import new_token
from doorcard.server.dependencies import TheServer, give_token, token_of
from doorcard.server.game_choices import choices

WEB = Path(__file__).parents[1] / "web"
_CHOICES = choices()
_TEMPLATES = Environment(
    loader=PackageLoader("doorcard.server"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_CHECK_THE_LINK = "Check that you have the whole link, or ask the host to send it again."
router = APIRouter()


def render(name: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{name}.html").render(_CHOICES | values)


def page(request: Request, name: str, status: int = 200, **values: object) -> HTMLResponse:
    membership = request.scope.get("membership")
    response = HTMLResponse(render(name, membership=membership, **values), status)
    # The cookie is a visitor's claim to their seats, so every visit renews it before it expires.
    give_token(request, response, token_of(request) or new_token())
    return response


@router.get("/")
async def front(request: Request) -> HTMLResponse:
    return page(request, "index")


@router.get("/odds")
async def odds(request: Request) -> HTMLResponse:
    return page(request, "odds")


@router.get("/continue")
async def continue_here(request: Request) -> HTMLResponse:
    return page(request, "continue")


@router.get("/t/{table_id}")
async def table(request: Request, server: TheServer, table_id: str) -> HTMLResponse:
    if await server.room.table(table_id) is None:
        raise HTTPException(404, f"There is no table at this address. {_CHECK_THE_LINK}")
    return page(request, "table")


@router.get("/tournaments/new")
async def new_tournament(request: Request) -> HTMLResponse:
    return page(request, "new_tournament")


@router.get("/tournament/{tournament_id}")
async def tournament(request: Request, server: TheServer, tournament_id: str) -> HTMLResponse:
    if await server.room.tournament(tournament_id) is None:
        raise HTTPException(404, f"There is no tournament at this address. {_CHECK_THE_LINK}")
    return page(request, "tournament")


@router.get("/static/js/games.js")
async def games_module() -> Response:
    """A module, so that scripts have the games as soon as they run, with no request to wait for."""
    return Response(f"export default {json.dumps(_CHOICES)};", media_type="text/javascript")


@router.get("/healthz")
async def health() -> PlainTextResponse:
    return PlainTextResponse("ok")


@router.get("/readyz")
async def readiness(server: TheServer) -> PlainTextResponse:
    if server.room.is_ready:
        return PlainTextResponse("ok")
    return PlainTextResponse("closing" if server.room.is_closing else "no database", 503)
