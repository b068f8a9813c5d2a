"""A room in PostgreSQL, for any number of servers."""

from __future__ import annotations

import re
from typing import Any, Literal

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, Engine, create_engine, func, select

from doorcard.store.errors import StoreError

_SCHEMA_LOCK = int.from_bytes(b"doorcard")
# A database that has vanished from the network is given up on in seconds, not minutes.
_TIMEOUTS = {
    "connect_timeout": 3,
    "tcp_user_timeout": 5000,
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    "keepalives_count": 3,
}
# A server that freezes in mid-write must let go of its rows, so that the others can play on.
_WRITER_SETTINGS = """
    SET idle_in_transaction_session_timeout = '2s';
    SET lock_timeout = '4s';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
_ISOLATION = {"write": "READ COMMITTED", "query": "AUTOCOMMIT", "read": "REPEATABLE READ"}


class Postgres:
    def __init__(self, url: str) -> None:
        given = _parts(url)
        self._options = {"application_name": "doorcard", **_TIMEOUTS, **given}
        self._options["client_encoding"] = "utf8"
        host = f" on {given['host']}" if "host" in given else ""
        self.name = f"The PostgreSQL database {given.get('dbname', 'of this user')}{host}"

    def connect(self) -> psycopg.Connection[Any]:
        return psycopg.connect(**self._options, autocommit=True)

    def check(self, may_be_empty: bool = False) -> None:
        """PostgreSQL looks after its own files."""

    def create(self) -> None:
        """The host creates the database, and gives it an owner."""

    def engine(self, use: Literal["write", "query", "read"]) -> Engine:
        return create_engine(
            "postgresql+psycopg://",
            creator=self._connect_to_write if use == "write" else self.connect,
            isolation_level=_ISOLATION[use],
            pool_size=1,
            pool_pre_ping=use == "read",  # the heartbeat keeps the other connections alive
            hide_parameters=True,  # they hold the cards, and errors are logged
        )

    def lock_schema(self, db: Connection) -> None:
        """Wait for any other server that is changing the schema, and take as long as needed."""
        for limit in ("idle_in_transaction_session_timeout", "lock_timeout"):
            db.execute(select(func.set_config(limit, "0", True)))
        if db.scalar(select(func.current_setting("server_encoding"))) != "UTF8":
            raise StoreError("its encoding is not UTF8. Create it with createdb -E UTF8")
        db.execute(select(func.pg_advisory_xact_lock(_SCHEMA_LOCK)))

    def explain(self, error: BaseException) -> tuple[str, str]:
        """The cause for a visitor, and the detail for the host."""
        # The lines after the first may quote a row.
        detail = " ".join(str(error).partition("\n")[0].split())
        if isinstance(error, psycopg.errors.DiskFull):
            return "the database's disk is full", detail
        if isinstance(error, psycopg.ProgrammingError | psycopg.DataError | psycopg.IntegrityError):
            return "the database refused it", detail
        return "the database is not answering", detail

    def _connect_to_write(self) -> psycopg.Connection[Any]:
        connection = self.connect()
        connection.execute(_WRITER_SETTINGS)
        return connection


def _parts(url: str) -> dict[str, Any]:
    try:
        parts = conninfo_to_dict(url.replace("+psycopg://", "://", 1))
        has_stray_at_sign = "@" in f"{parts.get('host')}{parts.get('dbname')}"
        if not has_stray_at_sign and re.fullmatch("[0-9,]*", str(parts.get("port", ""))):
            return parts
    except (psycopg.Error, UnicodeError):
        pass  # its message may quote the password
    raise StoreError(
        "A PostgreSQL address is like postgresql://USER:PASSWORD@HOST:5432/NAME. "
        "Check any parameters' names, and in a password write @ as %40, / as %2F and % as %25."
    )
