"""The yardstick: a FastAPI endpoint that commits one row and sends six messages, and no more.

It runs on the room's uvicorn settings and event loop, and uses each database's own driver.
"""

import asyncio
import sqlite3
import sys
from collections import defaultdict
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import psycopg
from fastapi import FastAPI, WebSocket

from doorcard.server.launch import run_loop
from doorcard.server.listening import Listener, allow_many_sockets, listen, uvicorn_config

Commit = Callable[[str, int, str], Awaitable[object]]
SCHEMA = "CREATE TABLE moves (at TEXT, sequence INTEGER, body TEXT, PRIMARY KEY (at, sequence))"
CONNECTIONS = 8
FRAME_HEADER = 4


async def on_sqlite(path: str) -> Commit:
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    db.executescript(f"PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; {SCHEMA}")
    loop, thread = asyncio.get_running_loop(), ThreadPoolExecutor(1)
    insert = "INSERT INTO moves VALUES (?, ?, ?)"
    return lambda *row: loop.run_in_executor(thread, db.execute, insert, row)


async def on_postgres(url: str) -> Commit:
    pool: asyncio.Queue[psycopg.AsyncConnection] = asyncio.Queue()
    for _ in range(CONNECTIONS):
        pool.put_nowait(db := await psycopg.AsyncConnection.connect(url, autocommit=True))
    await db.execute(SCHEMA)

    async def commit(*row: object) -> None:
        db = await pool.get()
        await db.execute("INSERT INTO moves VALUES (%s, %s, %s)", row)
        pool.put_nowait(db)

    return commit


async def main(place: str, size: int) -> None:
    commit = await (on_postgres if "://" in place else on_sqlite)(place)
    app, seats, sequences = FastAPI(), defaultdict(list), defaultdict(count)

    async def tell(table: str, sequence: int) -> None:
        for number, seat in enumerate(seats[table]):
            choices = '{"action":"check"}' * (number == sequence % 6)
            text = f'{{"type":"changes","set":{{"turn":"{sequence}","hand.choices":[{choices}]}}}}'
            await seat.send_text(text.ljust(size - FRAME_HEADER))

    @app.websocket("/api/tables/{table}/socket")
    async def socket(socket: WebSocket, table: str) -> None:
        await socket.accept()
        seats[table].append(socket)
        if len(seats[table]) == 6:
            await tell(table, next(sequences[table]))
        async for text in socket.iter_text():
            sequence = next(sequences[table])
            await commit(table, sequence, text)
            await tell(table, sequence)

    listening = listen("127.0.0.1", 0)
    await Listener(uvicorn_config(app, "127.0.0.1")).start(listening)
    print(listening.getsockname()[1], flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    allow_many_sockets()
    run_loop(main(sys.argv[1], int(sys.argv[2])))
