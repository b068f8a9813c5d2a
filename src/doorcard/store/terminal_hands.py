"""Brings the terminal game's saved hands into the library."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from doorcard.store.library import TERMINAL, Library
from doorcard.study.stats.hand_stats import Case

_BATCH = 200


async def take_in(
    library: Library, folder: Path, read: Callable[[list[Path]], Awaitable[list[Case]]]
) -> None:
    """Read each file that has not been read before."""
    known = await library.files_read()
    found = await asyncio.to_thread(lambda: sorted(folder.glob("*.phh")))
    new = [path for path in found if path.name not in known]
    for start in range(0, len(new), _BATCH):
        batch = new[start : start + _BATCH]
        await library.add(TERMINAL, await read(batch), [path.name for path in batch])
