"""The web application: its routes, static files and middleware."""

from __future__ import annotations

import mimetypes

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from doorcard.server import (
    api,
    coach,
    drills,
    games,
    invitations,
    night,
    pages,
    socket,
    spots,
    study,
    tournaments,
)
from doorcard.server.clubs import joining
from doorcard.server.clubs import nights as club_nights
from doorcard.server.clubs import routes as clubs
from doorcard.server.clubs.gate import ClubGate
from doorcard.server.dependencies import ServerState
from doorcard.server.errors import handle_errors
from doorcard.server.guard import Guard

# Some Windows machines call .js files plain text, and browsers then refuse to run them.
mimetypes.add_type("text/javascript", ".js")


def create_app(server: ServerState) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.server = server
    for routes in (
        pages,
        api,
        invitations,
        games,
        night,
        socket,
        study,
        coach,
        spots,
        drills,
        tournaments,
        clubs,
        club_nights,
        joining,
    ):
        app.include_router(routes.router)
    app.mount("/static", GZipMiddleware(StaticFiles(directory=pages.WEB)))
    app.add_middleware(ClubGate)
    app.add_middleware(Guard, addresses=server.addresses)
    handle_errors(app)
    return app
