"""doorcard serve, and doorcard by itself."""

from __future__ import annotations

import threading
import webbrowser
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from doorcard.cli.paint import complain
from doorcard.cli.places import database_file, hands_folder

if TYPE_CHECKING:
    from doorcard.server.addresses import Addresses

Host = Annotated[str, Option(help="The address to listen on; 0.0.0.0 for every network.")]
Port = Annotated[int | None, Option(min=0, max=65535, help="By default 7577, or the next free.")]
DatabaseUrl = Annotated[
    str | None, Option(metavar="URL", help="sqlite:///FILE; by default in your data folder.")
]
PublicUrl = Annotated[
    str | None, Option(metavar="URL", help="The address of a tunnel or proxy to this room.")
]
Pace = Annotated[float, Option(min=0, max=10, help="Scales the bots' and the dealer's pauses.")]


def serve(
    host: Host = "127.0.0.1",
    port: Port = None,
    database: DatabaseUrl = None,
    public_url: PublicUrl = None,
    pace: Pace = 1.0,
) -> None:
    """Run the card room without opening a browser."""
    open_room(host, port, database, public_url, pace, browser=False)


def open_room(
    host: str,
    port: int | None,
    database: str | None,
    public_url: str | None,
    pace: float,
    *,
    browser: bool,
) -> None:
    # Imported here, so that the other commands start without the web stack.
    from doorcard.server import launch
    from doorcard.server.addresses import LaunchError
    from doorcard.server.lease import AlreadyRunningError
    from doorcard.store import StoreError

    def on_ready(launch_url: str, addresses: Addresses) -> None:
        print(f"Doorcard is open at {addresses.local_url}")
        if addresses.invitation_url:
            print(f"Friends reach it at {addresses.invitation_url}")
        print(f"Your own link, as its owner: {launch_url}")
        print("Ctrl-C closes the room. Every table is kept.", flush=True)
        if browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[launch_url], daemon=True).start()

    try:
        launch.run(database_file(database), host, port, public_url, on_ready, pace, hands_folder())
    except (LaunchError, StoreError) as error:
        if browser and isinstance(error, AlreadyRunningError) and error.launch_url:
            print(f"Doorcard is already open: {error.launch_url}", flush=True)
            webbrowser.open(error.launch_url)
        else:
            complain(error)
            raise typer.Exit(1) from None
