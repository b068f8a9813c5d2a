"""How each event changes a tournament. Replaying the events rebuilds it exactly."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, assert_never

from doorcard.tournament import events as e
from doorcard.tournament.clock import period_seconds, run_since
from doorcard.tournament.state import RE_ENTRY_SECONDS, Entrant, KnockOut, Round, Table, Tournament

_STARTS_THE_WAIT_FOR_A_RE_ENTRY = (e.StacksReported, e.PauseChanged, e.ClockSetBack)


def evolve(tournament: Tournament, event: e.Event, at: float) -> Tournament:
    lost = event.seconds if isinstance(event, e.ClockSetBack) else 0.0
    run, round_ = run_since(tournament, at - lost), tournament.round
    if round_ and not tournament.on_break:
        round_ = replace(round_, seconds=round_.seconds - run)
    waits = isinstance(event, _STARTS_THE_WAIT_FOR_A_RE_ENTRY)
    tournament = replace(
        tournament,
        elapsed=tournament.elapsed + run,
        since=max(at, tournament.since),
        round=round_,
        re_entry_ends=at + RE_ENTRY_SECONDS if waits else tournament.re_entry_ends,
        sequence=tournament.sequence + 1,
    )
    return _changed(tournament, event)


def _changed(t: Tournament, event: e.Event) -> Tournament:
    match event:
        case e.Opened(host, settings, seed):
            return replace(t, host=host, settings=settings, seed=seed)
        case e.Configured(settings):
            return replace(t, settings=settings, revision=t.revision + 1)
        case e.HostChanged(player):
            return replace(t, host=player)
        case e.Registered(player, name, bot, seat, remote_bot):
            entrant = Entrant(player, name, bot, remote_bot=remote_bot)
            t = replace(_without_claims(t, player), entrants={**t.entrants, player: entrant})
            return _with_new_stacks(t, [seat] if seat else [])
        case e.Unregistered(player):
            entrants = {k: v for k, v in t.entrants.items() if k != player}
            return replace(_without_claims(t, player), entrants=entrants)
        case e.EntryClaimed(claimant, player):
            return replace(t, claims={**t.claims, claimant: player})
        case e.ClaimAnswered(claimant, granted=True):
            player = t.claims[claimant]
            return _with_entrant(_without_claims(t, player), player, heir=claimant)
        case e.ClaimAnswered(claimant):
            return _without_claims(t, claimant)
        case e.EntryGiven(player, heir):
            return _given(t, player, heir)
        case e.ReEntered(seat):
            return _with_new_stacks(_back_in(t, seat.player), [seat])
        case e.AbsenceChanged(player, absent):
            return _with_entrant(t, player, absent=absent)
        case e.Started(levels, seats):
            t = replace(t, settings=replace(t.settings, levels=levels), status="playing", level=1)
            return _with_new_stacks(t, seats)
        case e.PauseChanged(paused):
            return replace(t, status="paused" if paused else "playing", revision=t.revision + 1)
        case e.LevelBegan(level):
            return replace(t, level=level, on_break=False, elapsed=t.elapsed - period_seconds(t))
        case e.BreakBegan():
            return replace(t, on_break=True, elapsed=t.elapsed - period_seconds(t))
        case e.ClockSetBack() | e.TimeNoted():
            return t
        case e.ClockRunDown():
            return replace(t, elapsed=period_seconds(t))
        case e.HandBegan():
            return _with_hand(t, event)
        case e.StacksReported():
            return _after_hand(t, event)
        case e.Placed(ties):
            return replace(t, placed=(*ties, *t.placed), unplaced=())
        case e.Moved(seat):
            return _reseated(t, [seat])
        case e.TableBroken(_, seats) | e.FinalTableDrawn(seats):
            return _reseated(t, seats)
        case e.RoundBegan(tables):
            return replace(t, round=Round(tables))
        case e.RoundEnded():
            return replace(t, round=None)
        case e.Finished(places):
            return replace(t, status="finished", result=places)
        case e.CalledOff():
            return replace(t, status="called_off", tables={}, round=None, claims={})
        case _:
            assert_never(event)


def _with_hand(t: Tournament, hand: e.HandBegan) -> Tournament:
    t = _with_table(t, hand.table, hand=hand, hands=hand.hand)
    if hand.rules.game.wild.follow:
        t = _with_table(t, hand.table, first_dealt=hand.players[0].seat)
    if t.round:
        to_deal = tuple(table for table in t.round.to_deal if table != hand.table)
        t = replace(t, round=replace(t.round, to_deal=to_deal))
    return replace(t, hands_dealt=hand.number)


def _after_hand(t: Tournament, report: e.StacksReported) -> Tournament:
    hand, entrants = t.tables[report.table].hand, dict(t.entrants)
    assert hand is not None
    for player, stack in zip(hand.players, report.stacks, strict=True):
        absent = entrants[player.id].absent or player.id in report.timed_out
        entrants[player.id] = replace(entrants[player.id], stack=stack, absent=absent)
        if not stack:
            out = KnockOut(player.id, report.table, player.stack)
            t = replace(_unseated(t, player.id), unplaced=(*t.unplaced, out))
    return replace(_with_table(t, report.table, hand=None), entrants=entrants)


def _back_in(t: Tournament, player: str) -> Tournament:
    """A player has one place, which their last entry decides."""
    ties = (tuple(other for other in tie if other != player) for tie in t.placed)
    unplaced = tuple(out for out in t.unplaced if out.player != player)
    t = replace(t, placed=tuple(filter(None, ties)), unplaced=unplaced)
    return _with_entrant(t, player, entries=t.entrants[player].entries + 1, absent=False)


def _without_claims(t: Tournament, visitor: str) -> Tournament:
    """Drops this visitor's request for an entry, and others' requests for theirs."""
    return replace(t, claims={k: v for k, v in t.claims.items() if visitor not in (k, v)})


def _given(t: Tournament, player: str, heir: str) -> Tournament:
    def renamed(visitor: str) -> str:
        return heir if visitor == player else visitor

    if seat := t.seat_of(player):
        t = _with_table(t, seat.table, players={**t.tables[seat.table].players, seat.seat: heir})
    t = _with_entrant(t, player, id=heir, heir=None, absent=False, remote_bot=False)
    return replace(
        t,
        host=renamed(t.host),
        entrants={each.id: each for each in t.entrants.values()},
        placed=tuple(tuple(map(renamed, tie)) for tie in t.placed),
        unplaced=tuple(replace(out, player=renamed(out.player)) for out in t.unplaced),
    )


def _with_new_stacks(t: Tournament, seats: Iterable[e.Seat]) -> Tournament:
    for seat in seats:
        t = _with_entrant(_seated(t, seat), seat.player, stack=t.settings.chips)
    return t


def _reseated(t: Tournament, seats: Sequence[e.Seat]) -> Tournament:
    """Everyone stands before anyone sits. A table that is left empty closes."""
    for seat in seats:
        t = _unseated(t, seat.player)
    for seat in seats:
        t = _seated(t, seat)
    return replace(t, tables={number: table for number, table in t.tables.items() if table.players})


def _seated(t: Tournament, seat: e.Seat) -> Tournament:
    table = t.tables.get(seat.table) or Table(tuple(range(t.settings.table_size)))
    empty = tuple(other for other in table.empty_seats if other != seat.seat)
    table = replace(table, empty_seats=empty, players={**table.players, seat.seat: seat.player})
    tables = {**t.tables, seat.table: table}
    return replace(t, tables=tables, last_table=max(t.last_table, seat.table))


def _unseated(t: Tournament, player: str) -> Tournament:
    seat = t.seat_of(player)
    assert seat is not None
    table = t.tables[seat.table]
    players = {number: other for number, other in table.players.items() if other != player}
    return _with_table(t, seat.table, players=players, empty_seats=(*table.empty_seats, seat.seat))


def _with_table(t: Tournament, number: int, **changes: Any) -> Tournament:
    return replace(t, tables={**t.tables, number: replace(t.tables[number], **changes)})


def _with_entrant(t: Tournament, player: str, **changes: Any) -> Tournament:
    return replace(t, entrants={**t.entrants, player: replace(t.entrants[player], **changes)})
