"""What the dealer does, and when, so that nobody waits for ever on someone who is disconnected.

Each wait is counted from when the absent person was last connected, or from when the waiting
person arrived if that is later. A person who is connected never loses anything here.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from doorcard.room.claims import is_granted_after_a_wait
from doorcard.room.live_table import LiveTable
from doorcard.table import commands as c
from doorcard.table.schedule import ABSENT_TURN, HOST_ABSENCE, SEAT_KEPT

Scheduled: TypeAlias = tuple[float, c.DealerCommand]


def absence_commands(live: LiveTable) -> Iterator[Scheduled]:
    """Each command with the time when it is due, which is infinity while its subject is here."""
    if live.table.status != "ended":
        yield from _settle_claims(live)
        yield from _seat_waiting_list(live)
        yield from _lend_host_role(live)
        yield from _sit_out_absent_player(live)


def _seat_waiting_list(live: LiveTable) -> Iterator[Scheduled]:
    """All who are away have the same time to return, so several hold a seat no longer than one."""
    table, arrived = live.table, live.attendance.everyone
    for waiter in table.called:
        if waiter.id in arrived:
            yield arrived[waiter.id], c.SeatWaiting(waiter.id)
        else:
            since = max(table.called_at, live.absent_since(waiter.id))
            yield since + SEAT_KEPT, c.UnlistAbsent(waiter.id)


def _lend_host_role(live: LiveTable) -> Iterator[Scheduled]:
    table, arrived = live.table, live.attendance.everyone
    if table.absent_host is not None and table.absent_host in arrived:
        yield arrived[table.absent_host], c.LendHost(table.absent_host)
    elif table.host not in arrived:
        for person in filter(arrived.__contains__, table.could_host):
            since = max(live.absent_since(table.host), arrived[person])
            yield since + HOST_ABSENCE, c.LendHost(person)


def _sit_out_absent_player(live: LiveTable) -> Iterator[Scheduled]:
    """Where no clock runs. A spectator does not count as waiting."""
    table, arrived, player = live.table, live.attendance.everyone, live.table.to_act
    if player is None or player.bot or player.id in arrived:
        return
    waiting = [arrived[x] for x in (table.host, *(p.id for p in table.people)) if x in arrived]
    if waiting and table.is_live and table.deadline is None:
        since = max(table.since, live.absent_since(player.id), min(waiting))
        yield since + ABSENT_TURN, c.SitOutAbsent(player.id)


def _settle_claims(live: LiveTable) -> Iterator[Scheduled]:
    table, arrived = live.table, live.attendance.everyone
    for claimant, owner in table.claims.items():
        if owner in arrived:
            yield arrived[owner], c.CloseClaim(claimant, owner_returned=True)
        elif claimant not in arrived:
            lapses = live.absent_since(claimant) + HOST_ABSENCE
            yield lapses, c.CloseClaim(claimant, owner_returned=False)
        elif table.players[owner].leaving or any(
            person in arrived for person in (table.host, *table.could_host)
        ):
            continue  # it closes as the owner leaves, or there is a person to answer it
        elif claimant in live.room_owners - live.tunnel_guests:
            yield arrived[claimant], c.GrantClaim(claimant)
        elif is_granted_after_a_wait(live, claimant):
            since = max(*map(live.absent_since, (owner, table.host)), arrived[claimant])
            yield since + HOST_ABSENCE, c.GrantClaim(claimant)
