"""Who a browser is. A token is never stored, only its hash."""

from __future__ import annotations

from collections.abc import Collection
from hashlib import sha256

from sqlalchemy import Connection, delete, insert, select

from doorcard.protocol.tokens import new_token
from doorcard.store.database import Database, upsert
from doorcard.store.schema import devices, handovers, owners, private_links

HANDOVER_SECONDS = 600
_GUEST = "guest-"
"""Begins a token that never has the room owner's powers. Without it, the hash would not match."""


class Visitors:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def identify(self, token: str) -> str:
        query = select(devices.c.visitor).filter_by(token_hash=_hash(token))
        found: str | None = await self._database.query(lambda db: db.scalar(query))
        return found or first_visitor(token)

    async def add_device(self, visitor: str) -> str:
        """A new token for this visitor."""
        return await self._database.run(lambda db: _add_device(db, visitor, new_token()))

    async def begin_handover(self, visitor: str, now: float) -> str:
        """A secret that lets one more device be this visitor. It replaces any earlier one."""
        secret = self._new_secret()
        row = {"visitor": visitor, "token_hash": _hash(secret), "expires": now + HANDOVER_SECONDS}

        def write(db: Connection) -> None:
            db.execute(delete(handovers).where(handovers.c.expires < now))
            db.execute(
                upsert(db, handovers).on_conflict_do_update(index_elements=["visitor"], set_=row),
                row,
            )

        await self._database.run(write)
        return secret

    async def finish_handover(self, secret: str, now: float) -> str | None:
        """The new device's token, if the secret is fresh and unused."""
        token = _guest_token() if is_guest(secret) else new_token()
        valid = (handovers.c.token_hash == _hash(secret)) & (handovers.c.expires >= now)

        def write(db: Connection) -> str | None:
            visitor = db.scalar(delete(handovers).where(valid).returning(handovers.c.visitor))
            return None if visitor is None else _add_device(db, visitor, token)

        return await self._database.run(write)

    async def make_private_link(self, visitor: str, token: str, now: float) -> str:
        """A lasting secret that lets any device be this visitor.

        An earlier one may have leaked, so replacing it signs out every device that was added,
        except the one with ``token``.
        """
        secret = new_token()

        def write(db: Connection) -> None:
            if db.execute(delete(private_links).filter_by(visitor=visitor)).rowcount:
                others = delete(devices).where(devices.c.token_hash != _hash(token))
                db.execute(others.filter_by(visitor=visitor))
                db.execute(delete(handovers).filter_by(visitor=visitor))
            row = {"visitor": visitor, "token_hash": _hash(secret), "created": now}
            db.execute(insert(private_links), row)

        await self._database.run(write)
        return secret

    async def private_link_made(self, visitor: str) -> float | None:
        query = select(private_links.c.created).filter_by(visitor=visitor)
        return await self._database.query(lambda db: db.execute(query).scalar_one_or_none())

    async def use_private_link(self, secret: str, token: str) -> str | None:
        """The token for the device that now has ``token``, if the link is good."""
        link = select(private_links.c.visitor).filter_by(token_hash=_hash(secret))
        already = await self.identify(token)

        def write(db: Connection) -> str | None:
            visitor = db.scalar(link.with_for_update())
            if visitor is None:
                return None
            return token if visitor == already else _add_device(db, visitor, _guest_token())

        return await self._database.run(write)

    async def is_owner(self, visitor: str) -> bool:
        query = select(owners).filter_by(visitor=visitor)
        return await self._database.query(lambda db: db.execute(query).first() is not None)

    async def owners(self) -> list[str]:
        return await self._database.query(lambda db: list(db.scalars(select(owners))))

    async def make_owner(self, visitor: str) -> None:
        row = {"visitor": visitor}
        await self._database.run(
            lambda db: db.execute(upsert(db, owners).on_conflict_do_nothing(), row)
        )

    def _new_secret(self) -> str:
        return new_token()


class VisitorsWithNoOwner(Visitors):
    """For a tunnel or a private link, by which not even the room's owner has their powers."""

    async def is_owner(self, visitor: str) -> bool:
        return False

    def _new_secret(self) -> str:
        return _guest_token()


def first_visitor(token: str) -> str:
    """A visitor's id is a hash of their first token, so a mere visit stores nothing."""
    return _hash(f"visitor {token}")[:24]


def is_guest(token: str | None) -> bool:
    return token is not None and token.startswith(_GUEST)


def known_devices(db: Connection, tokens: Collection[str]) -> set[str]:
    """Those of the tokens that were added to a visitor, and have not been signed out."""
    by_hash = {_hash(token): token for token in tokens}
    query = select(devices.c.token_hash).where(devices.c.token_hash.in_(by_hash))
    return {by_hash[found] for found in db.scalars(query)}


def _add_device(db: Connection, visitor: str, token: str) -> str:
    db.execute(insert(devices), {"token_hash": _hash(token), "visitor": visitor})
    return token


def _guest_token() -> str:
    return _GUEST + new_token()[len(_GUEST) :]


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
