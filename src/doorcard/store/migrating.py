"""Brings a database's schema up to date."""

from __future__ import annotations

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from doorcard.store.errors import StoreError


def revision_of(db: Connection) -> str | None:
    """The format that the room is in; None for an empty database."""
    found = inspect(db).get_table_names()
    if found and "alembic_version" not in found:
        raise StoreError("it is some other program's database")
    revision = MigrationContext.configure(db).get_current_revision()
    known = {each.revision for each in ScriptDirectory.from_config(_config(db)).walk_revisions()}
    if revision is not None and revision not in known:
        raise StoreError("it was written by a newer Doorcard, or by another program")
    return revision


def migrate(db: Connection, to: str = "head") -> None:
    revision_of(db)
    command.upgrade(_config(db), to)


def _config(db: Connection) -> Config:
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", "doorcard.store:migrations")
    return config
