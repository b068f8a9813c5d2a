"""One open page at a table."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field


@dataclass(eq=False, slots=True)
class Watcher:
    visitor: str
    arrived: float
    news: asyncio.Event = field(default_factory=asyncio.Event)
    """A flag and not a queue: a slow reader skips to the latest state, and costs no memory."""
