"""Allows one server to an SQLite file, and keeps a status file that says where it listens."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from doorcard.server.addresses import DEFAULT_PORT, Addresses, LaunchError

_STARTING_SECONDS = 5


class AlreadyRunningError(LaunchError):
    def __init__(self, database: Path, launch_url: str | None) -> None:
        where = f", at {launch_url.partition('#')[0]}" if launch_url else ""
        super().__init__(f"Another Doorcard is already using {database}{where}. Stop it first.")
        self.launch_url = launch_url


class ServerLock:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._status_file = database.with_name(database.name + ".running")
        self.crashed_status: dict[str, Any] = {}
        """The status of a server that did not stop cleanly, whose players are waiting for it."""

    @contextmanager
    def held(self) -> Iterator[None]:
        lock = FileLock(self._database.with_name(self._database.name + ".lock"))
        try:
            self._database.parent.mkdir(parents=True, exist_ok=True)
            lock.acquire(blocking=False)
        except Timeout:
            raise AlreadyRunningError(self._database, self._await_launch_url()) from None
        except OSError as error:
            raise LaunchError(f"{self._database} cannot be opened: {error.strerror}.") from None
        try:
            self.crashed_status = self.read()
            self._status_file.unlink(missing_ok=True)
            yield
        finally:
            self._status_file.unlink(missing_ok=True)
            lock.release()

    def write(self, **status: object) -> None:
        # On a full disk, it is better to run without a status file than not to start.
        with suppress(OSError):
            self._status_file.touch(mode=0o600)  # it holds the owner's token
            self._status_file.write_text(json.dumps(status))

    def read(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self._status_file.read_text()))
        except (OSError, ValueError, TypeError):
            return {}

    def _await_launch_url(self) -> str | None:
        end = time.monotonic() + _STARTING_SECONDS
        while not (status := self.read()) and time.monotonic() < end:
            time.sleep(0.1)
        return status.get("launch_url")


def room_address(database: Path | str) -> str:
    """Where this database's room is, or else where it will most likely open."""
    status = ServerLock(database).read() if isinstance(database, Path) else {}
    running = str(status.get("launch_url", "")).partition("/#")[0]
    return (
        os.environ.get("DOORCARD_PUBLIC_URL", "").rstrip("/")
        or running
        or Addresses(port=DEFAULT_PORT).local_url
    )
