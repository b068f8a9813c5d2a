"""doorcard club-owner"""

from __future__ import annotations

import time
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from doorcard.cli.data_paths import database_location
from doorcard.cli.paint import complain
from doorcard.cli.serve import DatabaseUrl
from doorcard.engine import SetupError


def club_owner(
    link: Annotated[str, Argument(help="The club's link, at any address that the room has had.")],
    name: Annotated[str, Argument(help="The name under which the owner has asked to join.")],
    database: DatabaseUrl = None,
) -> None:
    """Let a club's owner back in, when they have lost both their browser and their private link."""
    from doorcard.store import Database, StoreError
    from doorcard.store.clubs.requests import admit_as_owner

    place, club = database_location(database), link.strip().partition("?")[0].rpartition("/")[2]
    if isinstance(place, Path) and not place.is_file():
        raise SetupError(f"There is no room at {place}.")
    try:
        with closing(Database.open(place)) as room:
            owner = room.transact(lambda db: admit_as_owner(db, club, name, time.time()))
    except StoreError as error:
        complain(error)
        raise typer.Exit(1) from None
    print(f"Let in as {owner.name}, the owner of {owner.club_name}.")
