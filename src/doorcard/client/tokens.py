"""Saves a token in a file, so that a program gets the same seat each time that it runs."""

from __future__ import annotations

import hashlib
import os
from pathlib import Path

from filelock import FileLock

from doorcard.client.address import Server
from doorcard.protocol.tokens import TOKEN, new_token


def kept_token(folder: Path, room: str, player: str = "") -> str:
    """The same token each time. Each room has its own, so that none can pose as you in another."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = folder / hashlib.sha256(ascii((str(Server.at(room)), player)).encode()).hexdigest()[:32]
    with FileLock(folder / "lock", mode=0o600), open(file, "a+b", opener=_privately) as saved:
        saved.seek(0)
        token = saved.read().decode(errors="replace").strip()
        if not TOKEN.fullmatch(token):
            saved.truncate(0)
            saved.write((token := new_token()).encode())
    return token


def _privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
