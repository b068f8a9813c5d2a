"""The pages."""

from __future__ import annotations

from pathlib import Path

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, PlainTextResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from doorcard.protocol.tokens import new_token
from doorcard.server.site import TheSite, give_token, token_of

WEB = Path(__file__).parents[1] / "web"
_TEMPLATES = Environment(
    loader=PackageLoader("doorcard.server"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
router = APIRouter()


def page(request: Request, name: str, status: int = 200) -> HTMLResponse:
    response = HTMLResponse(_TEMPLATES.get_template(f"{name}.html").render(), status)
    # Every visit renews the cookie, so a regular never loses their seats.
    give_token(request, response, token_of(request) or new_token())
    return response


@router.get("/")
async def front(request: Request) -> HTMLResponse:
    return page(request, "index")


@router.get("/rules")
async def rules(request: Request) -> HTMLResponse:
    return page(request, "rules")


@router.get("/odds")
async def odds(request: Request) -> HTMLResponse:
    return page(request, "odds")


@router.get("/continue")
async def continue_here(request: Request) -> HTMLResponse:
    return page(request, "continue")


@router.get("/t/{table_id}")
async def table(request: Request, site: TheSite, table_id: str) -> HTMLResponse:
    if await site.room.table(table_id) is None:
        return page(request, "missing", 404)
    return page(request, "table")


@router.get("/healthz")
async def health() -> PlainTextResponse:
    return PlainTextResponse("ok")


@router.get("/readyz")
async def readiness(site: TheSite) -> PlainTextResponse:
    if site.room.is_ready:
        return PlainTextResponse("ok")
    return PlainTextResponse("closing" if site.room.is_closing else "no database", 503)
