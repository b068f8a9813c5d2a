"""A server that misbehaves to order, and a way to run a test that is a coroutine."""

import asyncio
import functools
import json
from contextlib import asynccontextmanager, suppress

from pydantic_core import to_json
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from doorcard.protocol.broadcast import Broadcast
from doorcard.protocol.messages import TableState
from doorcard.protocol.views import view_of
from doorcard.table import Table


def table_state(table, visitor, trouble=None):
    broadcast = Broadcast()
    broadcast.show(table, table.players, trouble)
    return TableState.model_validate_json(broadcast.to(visitor, 0))


def with_view(table, visitor, trouble=None):
    """The first frame for a client that asks for views."""
    state, view = table_state(table, visitor, trouble), view_of(table, visitor)
    return to_json({**dict(state), "view": view}).decode()


STATE = table_state(Table(), "ann").model_dump_json()


def in_a_loop(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 120))

    return run


@asynccontextmanager
async def stand_in(behave, **options):
    async def handle(socket):
        with suppress(ConnectionClosed):
            await behave(socket)

    async with serve(handle, "127.0.0.1", 0, close_timeout=0.1, **options) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"


def replying(heard, *replies):
    """Answers with these in turn, and then with plain acknowledgements. None is no answer."""
    script = iter(replies)

    async def behave(socket):
        await socket.send(STATE)
        async for text in socket:
            heard.append(request := json.loads(text))
            if (reply := next(script, {})) is not None:
                await socket.send(json.dumps({"type": "reply", "id": request["id"], **reply}))

    return behave
