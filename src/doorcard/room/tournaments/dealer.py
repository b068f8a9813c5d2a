"""Deals a tournament's table, watched or not: begins a hand, plays it, and reports the stacks."""

from __future__ import annotations

from collections.abc import Iterator

from doorcard.engine import Action, View
from doorcard.room.absence import Scheduled
from doorcard.room.dealer import STANDBY, Dealer
from doorcard.room.errors import TryLaterError
from doorcard.room.step_loop import RETRY_SECONDS
from doorcard.room.tournaments.live_tournament import LiveTournament, TournamentTable
from doorcard.room.workers.bots import EXPERT, STAND_IN
from doorcard.table import RefusedError, commands
from doorcard.table.schedule import due
from doorcard.table.state import GRACE, TIME_BANK
from doorcard.tournament import commands as c
from doorcard.tournament.dealing import why_no_deal
from doorcard.tournament.events import HandBegan
from doorcard.tournament.table_orders import deal, report

SETTLING_IN = 4.0
"""The pause before a deal, for the page of someone who has just been sent to the table."""
HURRIED_PACE = 0.1
HELD_POLL_SECONDS = 0.25


def needs_server(live: LiveTournament) -> bool:
    """Whether this server has anything to do for it."""
    state, starts_at = live.state, live.state.settings.starts_at
    is_due = state.status == "registering" and starts_at is not None and starts_at <= live.clock()
    return bool(live.attendance.watchers) or state.ends_by_itself or is_due


def is_hurried(live: LiveTournament) -> bool:
    """Bots finish quickly unless a table is watched, or the lobby of a field with no person."""
    if not live.state.is_left_to_bots or any(table.present for table in live.tables.values()):
        return False
    return bool(live.state.people or not live.present)


class TournamentDealer(Dealer):
    _live: TournamentTable

    @property
    def is_needed(self) -> bool:
        return needs_server(self._live.tournament)

    @property
    def pace(self) -> float:
        return self._pace * (HURRIED_PACE if is_hurried(self._live.tournament) else 1)

    async def step(self) -> float | None:
        live, table, tournament = self._live, self._live.table, self._live.tournament
        tournament.check_for_stall()
        seats = tournament.state.tables.get(live.number)
        if seats is None or tournament.state.is_over or tournament.stopped_at is not None:
            return None
        if live.due_reseat:
            return None  # the director is about to see to it
        if table.is_held and not live.outage:
            if self._is_betting_elsewhere():
                return self.pace * HELD_POLL_SECONDS or 0.01
            return await self._submit(table, None, commands.TurnUp())
        if table.running or live.outage:
            return await super().step()
        if seats.hand is None:
            if why_no_deal(tournament.state, live.number):
                return None
            at = max(table.since, table.joined_at + self.pace * SETTLING_IN)
            return await self._send_at(at, c.BeginHand(live.number, seats.hands + 1))
        if table.hands_dealt < seats.hand.hand:
            return await self._deal(seats.hand)
        if table.hands_dealt > seats.hand.hand:
            await tournament.catch_up()
            return RETRY_SECONDS
        # Reported only now, so that nobody is moved before they have seen how the hand ended.
        return await self._send_at(due(table, self.pace) or 0, report(live.number, table))

    async def _deal(self, began: HandBegan) -> float:
        live, tournament, now = self._live, self._live.tournament, self._live.clock()
        if live.table.hands_dealt < began.hand - 1:
            await live.catch_up()
            return RETRY_SECONDS
        away = [
            p.id for p in tournament.state.people if tournament.absent_since(p.id) + GRACE < now
        ]
        order = deal(tournament.id, tournament.state, began, self._shuffle(), away)
        return await self._submit(live.table, None, order)

    async def _send_at(self, at: float, command: c.Command) -> float:
        if (wait := at + self._standby() - self._live.clock()) > 0:
            return wait
        try:
            await self._live.tournament.carry_out(command)
        except TryLaterError:
            raise
        except RefusedError:
            return RETRY_SECONDS  # a break or a pause came first
        return 0

    def _is_betting_elsewhere(self) -> bool:
        tournament = self._live.tournament
        state = tournament.state
        if state.round is None:
            return False
        for number, seats in state.tables.items():
            other = tournament.tables.get(number)
            is_dealt = other is not None and other.table.hands_dealt >= seats.hands
            if seats.hand and not (is_dealt and other and other.table.to_act is None):
                return True
        # A table that has yet to deal its hand cannot, during a pause or a break.
        return any(why_no_deal(state, number) is None for number in state.round.to_deal)

    def _absence_commands(self) -> Iterator[Scheduled]:
        """Several players who have gone hold up a hand no longer than one does."""
        table = self._live.table
        if (player := table.to_act) and table.has_clock and not (player.bot or player.is_gone):
            away_since = self._live.tournament.absent_since(player.id)
            yield away_since + table.turn_seconds + TIME_BANK, commands.SitOutAbsent(player.id)

    def _standby(self) -> float:
        """A server with someone at the table leads, or else one with someone in the tournament."""
        health, live = self._health, self._live
        for attendance in (live.attendance, live.tournament.attendance):
            if servers := [*attendance.elsewhere, *[health.name] * bool(attendance.watchers)]:
                break
        else:
            servers = [health.name, *health.peer_heartbeats]
        return 0.0 if sorted(servers)[live.number % len(servers)] == health.name else STANDBY

    async def _bot_action(self, bot: str, view: View) -> Action:
        # The expert's process is kept for hands in which a person has a stake.
        is_spared = bot == EXPERT and is_hurried(self._live.tournament)
        return await super()._bot_action(STAND_IN if is_spared else bot, view)
