"""The hands that each visitor has played or brought, with their reviews."""

from __future__ import annotations

import secrets
from collections.abc import Collection, Sequence
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from doorcard.protocol.study import Review
from doorcard.store.database import Database, upsert
from doorcard.store.schema import hand_texts, hands, mistakes, terminal_files
from doorcard.study.stats.hand_stats import Case

TERMINAL = "terminal"
"""Owns the terminal game's hands, which the room's owner sees as their own."""


class Kept(NamedTuple):
    id: str
    owner: str
    seat: int | None
    text: str
    review: str | None


_KEPT = select(hands.c.id, hands.c.owner, hands.c.seat, hand_texts.c.text, hand_texts.c.review)
_KEPT = _KEPT.join(hand_texts)


def hand_id(owner: str, case: Case) -> str:
    return sha256(f"{owner} {case.key}".encode()).hexdigest()[:24]


def keep(db: Connection, owner: str, cases: Sequence[Case], *, refresh: bool = False) -> int:
    """Store the hands that are new, and count them. ``refresh`` rewrites the others' texts."""
    # In order, so that two servers that store the same hands cannot deadlock.
    by_id = dict(sorted({hand_id(owner, case): case for case in cases}.items()))
    if not by_id:
        return 0
    rows = [
        # With no seat there is no decision to review.
        {"id": id_, "owner": owner, "seat": case.seat, "reviewed": case.seat is None}
        | case.facts._asdict()
        for id_, case in by_id.items()
    ]
    new = db.scalars(upsert(db, hands).on_conflict_do_nothing().returning(hands.c.id), rows).all()
    if texts := [{"id": id_, "text": by_id[id_].text} for id_ in (by_id if refresh else new)]:
        put = upsert(db, hand_texts)
        rewrite = put.on_conflict_do_update(index_elements=["id"], set_={"text": put.excluded.text})
        db.execute(rewrite, texts)
    return len(new)


class Library:
    def __init__(self, database: Database) -> None:
        self.database = database

    async def add(
        self, owner: str, cases: Sequence[Case], files: Sequence[str] = (), *, refresh: bool = False
    ) -> int:
        """``files`` are the terminal's, which are then not read again."""

        def write(db: Connection) -> int:
            if files:
                names = [{"name": name} for name in files]
                db.execute(upsert(db, terminal_files).on_conflict_do_nothing(), names)
            return keep(db, owner, cases, refresh=refresh)

        return await self.database.run(write)

    async def files_read(self) -> set[str]:
        return await self.database.read(lambda db: set(db.scalars(select(terminal_files))))

    async def count(self, owner: str | None = None) -> int:
        query = select(func.count()).select_from(hands)
        query = query if owner is None else query.filter_by(owner=owner)
        return await self.database.read(lambda db: db.execute(query).scalar_one())

    async def find(self, reference: str, owners: Collection[str]) -> Kept | None:
        """By its id for one of its owners, or by its share token for anyone."""
        own = _KEPT.where(hands.c.id == reference, hands.c.owner.in_(owners))
        shared = _KEPT.where(hand_texts.c.share == reference)
        row = await self.database.read(
            lambda db: db.execute(own).first() or db.execute(shared).first()
        )
        return Kept(*row) if row else None

    async def next_to_review(self, owners: Collection[str] | None = None) -> Kept | None:
        query = _KEPT.where(~hands.c.reviewed).order_by(hands.c.played.desc()).limit(1)
        query = query if owners is None else query.where(hands.c.owner.in_(owners))
        row = await self.database.read(lambda db: db.execute(query).first())
        return Kept(*row) if row else None

    async def set_review(self, hand: str, review: Review) -> None:
        found = [
            {"hand": hand, "move": each.move, "loss": each.cost}
            | {"taken": each.chosen.label, "verdict": each.chosen.verdict}
            for each in review.decisions
            if each.cost
        ]

        def write(db: Connection) -> None:
            db.execute(update(hands).filter_by(id=hand).values(reviewed=True))
            db.execute(
                update(hand_texts).filter_by(id=hand).values(review=review.model_dump_json())
            )
            db.execute(delete(mistakes).filter_by(hand=hand))
            if found:
                db.execute(insert(mistakes), found)

        await self.database.run(write)

    async def share(self, hand: str) -> str:
        def write(db: Connection) -> str:
            unshared = update(hand_texts).filter_by(id=hand, share=None)
            db.execute(unshared.values(share=secrets.token_urlsafe(16)))
            return str(db.scalar(select(hand_texts.c.share).filter_by(id=hand)))

        return await self.database.run(write)
