"""Puts the routes together."""

from __future__ import annotations

import mimetypes

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from doorcard.engine import SetupError
from doorcard.history import HistoryError
from doorcard.protocol.messages import cause_of
from doorcard.room import TryLaterError
from doorcard.server import api, pages, socket, study
from doorcard.server.addresses import LaunchError
from doorcard.server.guard import Guard
from doorcard.server.site import Site
from doorcard.store import StoreError
from doorcard.table import RefusedError

# Some Windows machines call .js files plain text, and browsers then refuse to run them.
mimetypes.add_type("text/javascript", ".js")


def create_app(site: Site) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.site = site
    for routes in (pages, api, socket, study):
        app.include_router(routes.router)
    app.mount("/static", GZipMiddleware(StaticFiles(directory=pages.WEB)))
    app.add_middleware(Guard, addresses=site.addresses)
    for kind in (
        RefusedError,
        SetupError,
        HistoryError,
        LaunchError,
        StoreError,
        RequestValidationError,
    ):
        app.add_exception_handler(kind, _refuse)
    return app


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return JSONResponse({"detail": cause_of(error.errors())}, 422)
    if isinstance(error, StoreError):
        return JSONResponse({"detail": f"The server could not do that ({error})."}, 503)
    if isinstance(error, TryLaterError):
        return JSONResponse({"detail": str(error)}, 503, {"Retry-After": "30"})
    return JSONResponse({"detail": str(error)}, 400)
