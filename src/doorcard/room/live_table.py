"""One table in memory, and the only way to change it: decide, commit, then tell."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable

from doorcard.protocol.messages import Chances, TableState
from doorcard.protocol.present import table_state
from doorcard.room.watcher import Watcher
from doorcard.store import DuplicateError, Log, StoreError
from doorcard.table import RefusedError, Table, commands, decide

logger = logging.getLogger("doorcard")


class LiveTable:
    def __init__(
        self, table_id: str, table: Table, log: Log, clock: Callable[[], float] = time.time
    ) -> None:
        self.id, self.table, self.clock = table_id, table, clock
        self.watchers: set[Watcher] = set()
        self.changed = asyncio.Event()
        """Wakes the dealer."""
        self.last_used = self.host_seen = clock()
        self.owes_time = False
        """Whether the table has stood still through no fault of the player to act."""
        self._log, self._lock = log, asyncio.Lock()
        self._trouble: str | None = None
        self._chances: Chances | None = None

    @property
    def present(self) -> set[str]:
        return {watcher.visitor for watcher in self.watchers}

    def state_for(self, visitor: str) -> TableState:
        state = table_state(self.table, visitor, self.present, self.clock(), self._trouble)
        if self._chances and self._chances.turn == self.table.turn:
            state.chances = self._chances
        return state

    def join(self, visitor: str) -> Watcher:
        watcher = Watcher(visitor, self.clock())
        # Nothing moves at an empty table, and every table is empty after a restart.
        self.owes_time |= not self.watchers
        self.watchers.add(watcher)
        self._tell()
        return watcher

    def part(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self.last_used = self.clock()
        if watcher.visitor == self.table.host:
            self.host_seen = self.clock()
        self._tell()

    def show_chances(self, chances: Chances) -> None:
        self._chances = chances
        self._tell()

    async def submit(self, by: str, command: commands.Command, request_id: str) -> None:
        """Carry out a visitor's command once, or raise RefusedError."""
        # Shielded, so that a socket closing in mid-commit cannot leave memory behind the log.
        await asyncio.shield(self._submit(by, command, f"{by}:{request_id}"))

    async def submit_if_still(self, seen: Table, by: str | None, command: commands.Command) -> bool:
        """Carry out the dealer's command, unless the table has changed since it was chosen."""
        async with self._lock:
            if self.table is not seen:
                return False
            try:
                await self._commit(by, command)
            except StoreError as error:
                raise self._refusal(error) from None
            return True

    async def _submit(self, by: str, command: commands.Command, command_id: str) -> None:
        async with self._lock:
            try:
                if not await self._log.has_command(self.id, command_id):
                    self._check_absent(command)
                    await self._commit(by, command, command_id)
            except StoreError as error:
                raise self._refusal(error) from None

    def _check_absent(self, command: commands.Command) -> None:
        match command:
            case commands.ClaimSeat(player) | commands.Bench(player):
                owner: str | None = player
            case commands.AnswerClaim(claimant, granted=True):
                owner = self.table.claims.get(claimant)
            case _:
                return
        if owner in self.present:
            raise RefusedError("That player is here, and speaks for their own seat.")

    async def _commit(
        self, by: str | None, command: commands.Command, command_id: str | None = None
    ) -> None:
        now = self.clock()
        events, after = decide(self.table, by, command, now)
        if not events:
            return
        # Store first: a player must never see a card that a crash could take back.
        try:
            await self._log.append(self.id, events, after, now, command_id)
        except DuplicateError:
            # A commit that reported failure went through after all, so the log is ahead.
            self.table = await self._log.load(self.id) or self.table
            raise
        self.table, self._trouble = after, None
        self._tell()

    def _refusal(self, error: StoreError) -> RefusedError:
        if self._trouble is None:
            logger.error("A move could not be saved: %s", error)
        self._trouble = f"The server could not save that ({error}). The table is as it was."
        self.owes_time = True
        self._tell()
        return RefusedError(self._trouble)

    def _tell(self) -> None:
        self.changed.set()
        for watcher in self.watchers:
            watcher.news.set()
