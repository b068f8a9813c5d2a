"""One table in memory: the only thing that changes it, and the dealer who keeps it moving."""

from __future__ import annotations

import asyncio
import logging
import random
import time
from collections.abc import Callable
from contextlib import suppress

from doorcard.bots import load_bot
from doorcard.cards import Deck
from doorcard.protocol.messages import TableState
from doorcard.protocol.present import table_state
from doorcard.room.watcher import Watcher
from doorcard.store import DuplicateError, Log, StoreError
from doorcard.table import RefusedError, Table, commands, decide
from doorcard.table.schedule import due

HOST_ABSENCE = 90.0
RETRY_SECONDS = 2.0
logger = logging.getLogger("doorcard")
_SYSTEM_RANDOM = random.SystemRandom()


class LiveTable:
    def __init__(
        self,
        table_id: str,
        table: Table,
        log: Log,
        pace: float = 1.0,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.id, self.table = table_id, table
        self.watchers: set[Watcher] = set()
        self.last_used = clock()
        self._log, self._pace, self._clock = log, pace, clock
        self._lock = asyncio.Lock()
        self._changed = asyncio.Event()
        self._dealer: asyncio.Task[None] | None = None
        self._host_seen = clock()
        self._trouble: str | None = None
        self._owes_time = False

    @property
    def present(self) -> set[str]:
        return {watcher.visitor for watcher in self.watchers}

    def state_for(self, visitor: str) -> TableState:
        return table_state(self.table, visitor, self.present, self._clock(), self._trouble)

    def join(self, visitor: str) -> Watcher:
        watcher = Watcher(visitor, self._clock())
        # The table stood still while it was empty or the server was down.
        self._owes_time |= not self.watchers
        self.watchers.add(watcher)
        if self._dealer is None or self._dealer.done():
            self._dealer = asyncio.create_task(self._deal_while_watched())
        self._tell()
        return watcher

    def part(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self.last_used = self._clock()
        if watcher.visitor == self.table.host:
            self._host_seen = self._clock()
        self._tell()

    async def submit(self, by: str, command: commands.Command, request_id: str) -> None:
        """Carry out a visitor's command once, or raise RefusedError."""
        # Shielded, so that a socket closing in mid-commit cannot leave memory behind the log.
        await asyncio.shield(self._submit(by, command, f"{by}:{request_id}"))

    async def close(self) -> None:
        self.watchers.clear()
        self._changed.set()
        if self._dealer is not None:
            await self._dealer

    async def _submit(self, by: str, command: commands.Command, command_id: str) -> None:
        async with self._lock:
            try:
                if not await self._log.has_command(self.id, command_id):
                    self._check_absent(command)
                    await self._commit(by, command, command_id)
            except StoreError as error:
                raise RefusedError(self._note_trouble(error)) from None

    def _check_absent(self, command: commands.Command) -> None:
        match command:
            case commands.ClaimSeat(player):
                owner: str | None = player
            case commands.AnswerClaim(claimant, granted=True):
                owner = self.table.claims.get(claimant)
            case _:
                return
        if owner in self.present:
            raise RefusedError("That player is here, so their seat stays theirs.")

    async def _commit(
        self, by: str | None, command: commands.Command, command_id: str | None = None
    ) -> None:
        now = self._clock()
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

    def _note_trouble(self, error: StoreError) -> str:
        if self._trouble is None:
            logger.error("A move could not be saved: %s", error)
        self._trouble = f"The server could not save that ({error}). The table is as it was."
        self._owes_time = True
        self._tell()
        return self._trouble

    def _tell(self) -> None:
        self._changed.set()
        for watcher in self.watchers:
            watcher.news.set()

    async def _deal_while_watched(self) -> None:
        while self.watchers:
            self._changed.clear()
            try:
                async with self._lock:
                    wait = await self._do_what_is_due()
            except StoreError as error:
                self._note_trouble(error)
                await asyncio.sleep(RETRY_SECONDS)
                continue
            except Exception:
                logger.exception("The dealer failed, and will try again.")
                await asyncio.sleep(RETRY_SECONDS)
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self._changed.wait()

    async def _do_what_is_due(self) -> float | None:
        """Make at most one move, and say how long it is until the next."""
        table, now = self.table, self._clock()
        if self._owes_time:
            if table.is_live and table.hand:
                await self._commit(None, commands.RestartClock())
            self._owes_time = False
            return 0
        turn, loan = due(table, self._pace), self._host_loan()
        if loan and loan[0] <= now:
            await self._commit(None, commands.LendHost(loan[1]))
        elif turn and turn.at <= now:
            await self._take_turn(turn.what)
        else:
            return min((plan[0] - now for plan in (turn, loan) if plan), default=None)
        return 0

    async def _take_turn(self, what: str) -> None:
        player = self.table.to_act
        if what == "deal":
            await self._commit(None, commands.Deal(Deck.shuffled()))
        elif player is None:
            await self._commit(None, commands.RunOut())
        elif player.bot is None:
            await self._commit(None, commands.TimeOut())
        else:
            view = self.table.view(player.id)
            assert view is not None
            action = load_bot(player.bot).act(view, _SYSTEM_RANDOM)
            await self._commit(player.id, commands.Act(str(action), self.table.turn))

    def _host_loan(self) -> tuple[float, str] | None:
        """When, and to whom, the host's role goes while its holder is not connected."""
        table, present = self.table, self.present
        if table.status == "ended":
            return None
        if table.absent_host in present:
            return 0.0, table.absent_host
        seated = {player.id for player in table.people if not player.leaving}
        waiting = [watcher for watcher in self.watchers if watcher.visitor in seated]
        if table.host in present or not waiting:
            return None
        first = min(waiting, key=lambda watcher: watcher.arrived)
        return max(self._host_seen, first.arrived) + HOST_ABSENCE, first.visitor
