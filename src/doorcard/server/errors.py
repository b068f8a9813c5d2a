"""How a failed request is answered: with JSON under /api/, and with a page anywhere else."""

from __future__ import annotations

import asyncio
import json

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from doorcard.engine import SetupError
from doorcard.history import HistoryError
from doorcard.protocol.messages import cause_of
from doorcard.room import TryLaterError
from doorcard.server.addresses import LaunchError
from doorcard.server.pages import render
from doorcard.store import StoreError
from doorcard.table import RefusedError

_EXPECTED = (
    RefusedError,
    SetupError,
    HistoryError,
    LaunchError,
    StoreError,
    RequestValidationError,
)
_CHECK_THE_LINK = "Check that you have the whole link, or ask whoever sent it to send it again."


def handle_errors(app: FastAPI) -> None:
    """Call this after adding any middleware whose refusals should become pages too."""
    for kind in _EXPECTED:
        app.add_exception_handler(kind, refuse)
    app.add_exception_handler(Exception, _apologise)
    app.add_middleware(_Closing)
    app.add_middleware(_ErrorPages)


async def refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return JSONResponse({"detail": cause_of(error.errors())}, 422)
    if isinstance(error, StoreError):
        return JSONResponse({"detail": f"The server could not do that ({error})."}, 503)
    if isinstance(error, TryLaterError):
        return JSONResponse({"detail": str(error)}, 503, {"Retry-After": "30"})
    return JSONResponse({"detail": str(error)}, 400)


async def _apologise(request: Request, _: Exception) -> Response:
    """Answers for a bug. Starlette runs this outside all middleware, and then logs the error."""
    cause = "The server hit an unexpected error. Its log has the details."
    if _wants_page(request.scope):
        return Response(_page(500, cause), 500, media_type="text/html")
    return JSONResponse({"detail": cause}, 500)


class _Closing:
    """Uvicorn cancels requests that outlast its wait at shutdown, and would log each as a bug."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        has_answered = scope["type"] != "http"

        async def send_and_note(message: Message) -> None:
            nonlocal has_answered
            has_answered = True
            await send(message)

        try:
            await self._app(scope, receive, send_and_note)
        except asyncio.CancelledError:
            if not has_answered:
                refusal = TryLaterError("The room is closing. Try again when it is back.")
                await (await refuse(Request(scope), refusal))(scope, receive, send)


class _ErrorPages:
    """Rewrites a JSON error as a page, whichever layer it came from, if a person is to read it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        held_start: Message | None = None

        async def send_as_page(message: Message) -> None:
            nonlocal held_start
            if held_start:
                body = _page(held_start["status"], json.loads(message["body"])["detail"])
                headers = {
                    "Content-Type": "text/html; charset=utf-8",
                    "Content-Length": f"{len(body)}",
                }
                MutableHeaders(scope=held_start).update(headers)
                await send(held_start)
                await send({**message, "body": body})
            elif _starts_json_error(message):
                held_start = message
            else:
                await send(message)

        await self._app(scope, receive, send_as_page if _wants_page(scope) else send)


def _starts_json_error(message: Message) -> bool:
    failed = message.get("status", 200) >= 400
    return failed and Headers(scope=message).get("content-type") == "application/json"


def _wants_page(scope: Scope) -> bool:
    if scope["type"] != "http":
        return False
    # A download is the one API address that people open in a browser's address bar.
    is_download = scope["path"].endswith("/export")
    in_browser = "text/html" in Headers(scope=scope).get("accept", "")
    return not scope["path"].startswith("/api/") or (is_download and in_browser)


def _page(status: int, cause: str) -> bytes:
    # The framework's own words for a bad address are meant for programmers.
    if status in (405, 422) or cause == "Not Found":
        heading, cause = "There is no page at this address", _CHECK_THE_LINK
    elif status == 404:
        heading = "There is nothing to show here"
    else:
        heading = "That did not work"
    return render("error", heading=heading, cause=cause, can_retry=status >= 429).encode()
