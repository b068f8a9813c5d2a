"""doorcard copy"""

from __future__ import annotations

from typing import Annotated

import typer

from doorcard.cli.data_paths import database_location
from doorcard.cli.paint import complain
from doorcard.cli.serve import DatabaseUrl


def copy(
    target: Annotated[
        str,
        typer.Argument(
            metavar="TARGET", help="A new SQLite file, or an empty PostgreSQL database."
        ),
    ],
    database: DatabaseUrl = None,
) -> None:
    """Copy the whole room, even while it is running: a backup, or a move to PostgreSQL."""
    from doorcard.store import StoreError
    from doorcard.store.copying import copy_room

    try:
        rows = copy_room(database_location(database), database_location(target))
    except StoreError as error:
        complain(error)
        raise typer.Exit(1) from None
    print(
        f"Copied the room. Tables: {rows['tables']:,}; events: {rows['events']:,}; "
        f"hands kept for study: {rows['hands']:,}."
    )
