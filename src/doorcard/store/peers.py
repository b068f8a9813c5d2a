"""The servers that share a PostgreSQL database, and who is connected to each."""

from __future__ import annotations

import json
import secrets
from collections.abc import Collection, Mapping
from typing import NamedTuple, TypeAlias

from sqlalchemy import Connection, Double, cast, delete, extract, func, insert, select, update

from doorcard.store.database import Database
from doorcard.store.schema import presence, servers

Arrivals: TypeAlias = dict[str, float]
"""The visitors at one table through one server, and when each came."""

FORGOTTEN_AFTER = 60.0
"""Seconds without a heartbeat, after which a server's row is deleted."""
# The database's clock, so that no server takes another for dead because their own clocks differ.
_NOW = cast(extract("epoch", func.clock_timestamp()), Double)


class PeerStatus(NamedTuple):
    silences: dict[str, float]
    """For each other server, the seconds since its last heartbeat."""
    there: dict[str, dict[str, Arrivals]]
    """For each table asked about, who is there through each other server."""


class Peers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.name = secrets.token_hex(6)
        """Identifies this server until it stops."""

    async def write_heartbeat(self) -> bool:
        """Write this server's heartbeat. False if it had no row, being new or long silent."""

        def write(db: Connection) -> bool:
            if db.execute(update(servers).filter_by(name=self.name).values(seen=_NOW)).rowcount:
                return True
            db.execute(delete(servers).where(servers.c.seen < _NOW - FORGOTTEN_AFTER))
            db.execute(insert(servers).values(name=self.name, seen=_NOW))
            return False

        return await self._database.run(write)

    async def write_presence(self, changed: Mapping[str, Arrivals]) -> None:
        """Record who is now at these tables through this server."""
        rows = [
            {"server": self.name, "table_id": table_id, "visitors": json.dumps(arrivals)}
            for table_id, arrivals in changed.items()
            if arrivals
        ]

        def write(db: Connection) -> None:
            own = delete(presence).filter_by(server=self.name)
            db.execute(own.where(presence.c.table_id.in_(changed)))
            if rows:
                db.execute(insert(presence), rows)

        await self._database.run(write)

    async def status(self, table_ids: Collection[str]) -> PeerStatus:
        who = select(presence).where(presence.c.table_id.in_(table_ids))
        who = who.where(presence.c.server != self.name)
        ages = select(servers.c.name, _NOW - servers.c.seen).where(servers.c.name != self.name)

        def read(db: Connection) -> PeerStatus:
            there: dict[str, dict[str, Arrivals]] = {table_id: {} for table_id in table_ids}
            for row in db.execute(who) if table_ids else ():
                there[row.table_id][row.server] = json.loads(row.visitors)
            # Read second: if a server's visitors have gone with it, it is seen to have gone.
            return PeerStatus(dict(db.execute(ages).all()), there)

        return await self._database.query(read)

    async def leave(self) -> None:
        await self._database.run(lambda db: db.execute(delete(servers).filter_by(name=self.name)))
