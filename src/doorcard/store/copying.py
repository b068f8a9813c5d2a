"""Copies a whole room, as it stands at one moment, while its servers go on playing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, MetaData, insert, inspect, select

from doorcard.store.database import Database, Place
from doorcard.store.errors import StoreError
from doorcard.store.migrating import migrate, revision_of
from doorcard.store.schema import metadata, presence, servers

_ROWS_AT_ONCE = 2000
_NOT_COPIED = (servers.name, presence.name)
"""These tables only say who is connected now."""


def copy_room(source: Place, target: Place) -> Counter[str]:
    """The rows copied, by table. The source is only read, and the target gets all or nothing."""
    if isinstance(source, Path) and not source.is_file():
        raise StoreError(f"There is no room at {source}.")
    is_new_file = isinstance(target, Path) and not target.exists()
    try:
        return _copy(source, target)
    except BaseException:
        # A file with no rows would pass for a backup, and open as a new room.
        if is_new_file:
            with suppress(OSError):
                Path(target).unlink()
        raise


def _copy(source: Place, target: Place) -> Counter[str]:
    with closing(Database(source)) as old, closing(Database(target)) as new:

        def read(snapshot: Connection) -> Counter[str]:
            revision = revision_of(snapshot)
            if revision is None:
                raise StoreError("it holds no room")
            with _prefixing_errors(f"Nothing was copied to {_named(new)}"):
                new.kind.check(may_be_empty=True)
                return new.change_schema(lambda db: _fill(db, snapshot, revision))

        with _prefixing_errors(f"Nothing was copied from {_named(old)}"):
            old.kind.check()
            return old.transact(read, "read")


class _ExplainedError(StoreError):
    """Already says which end of the copy failed."""


@contextmanager
def _prefixing_errors(what: str) -> Iterator[None]:
    try:
        yield
    except _ExplainedError:
        raise
    except StoreError as error:
        raise _ExplainedError(f"{what}: {error.detail.rstrip('.')}.") from None


def _named(database: Database) -> str:
    return database.kind.name.replace("The PostgreSQL", "the PostgreSQL")


def _fill(db: Connection, snapshot: Connection, revision: str) -> Counter[str]:
    _check_empty(db, revision)
    # The copy keeps the source's format, so a backup made before an upgrade can undo it.
    migrate(db, revision)
    found, copied = inspect(snapshot), Counter[str]()
    for table in metadata.sorted_tables:
        if found.has_table(table.name) and table.name not in _NOT_COPIED:
            columns = [table.c[column["name"]] for column in found.get_columns(table.name)]
            query = select(*columns).execution_options(yield_per=_ROWS_AT_ONCE)
            for rows in snapshot.execute(query).mappings().partitions():
                db.execute(insert(table), [dict(row) for row in rows])
                copied[table.name] += len(rows)
    return copied


def _check_empty(db: Connection, revision: str) -> None:
    """A server that has only been started there has left tables, but no data."""
    target_revision, found = revision_of(db), MetaData()
    found.reflect(db)
    for name, table in found.tables.items():
        if (
            name not in (*_NOT_COPIED, "alembic_version")
            and db.execute(select(table).limit(1)).first()
        ):
            raise StoreError("it already holds a room. Name a new file or an empty database")
    if target_revision is not None and target_revision > revision:
        raise StoreError("it is set up for a newer format. Serve the room once, to upgrade it")
