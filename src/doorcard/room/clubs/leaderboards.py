"""A season's nights and leaderboards. Amounts are added only to others in the same unit."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from doorcard.protocol.clubs import (
    Amount,
    ClubResults,
    GameKind,
    Leaderboard,
    Member,
    Night,
    NightLine,
    Standing,
)
from doorcard.room.clubs.tally import Session, sessions_of
from doorcard.room.night.ledger import money_owed, with_currency
from doorcard.store.clubs.games import ClubGame

_BIG_BETS = "big-bets"
_NOTES = {
    _BIG_BETS: "Every cash night, with each hand in its own big bets, so that all stakes compare.",
    "money": "Every night on which a chip had a value in this currency, as it was settled up.",
    "points": "The prizes of the tournaments that were played for points.",
    "chips": "The prizes of the tournaments that were played for chips.",
}


class _Unit(NamedTuple):
    measure: str
    """A key of ``_NOTES``."""
    currency: str = ""

    @property
    def key(self) -> str:
        return f"{self.measure} {self.currency.casefold()}".rstrip()

    @property
    def kind(self) -> GameKind:
        return "table" if self.measure in (_BIG_BETS, "money") else "tournament"

    @property
    def title(self) -> str:
        if self.kind == "tournament":
            return f"Tournament {self.measure}"
        return "Cash in " + ("big bets" if self.measure == _BIG_BETS else self.currency or "money")

    def amount(self, value: Decimal) -> Amount:
        if self.kind == "tournament":
            return Amount(value=float(value), text=f"{value:,}")
        value = round(value, 1) if self.measure == _BIG_BETS else value
        text = with_currency(f"{abs(value):,f}", self.currency)
        return Amount(value=float(value), text="+" * (value > 0) + "−" * (value < 0) + text)


@dataclass(slots=True)
class _Total:
    value: Decimal = Decimal()
    played: int = 0
    wins: int = 0


@dataclass(slots=True)
class _Board:
    unit: _Unit
    totals: defaultdict[str, _Total] = field(default_factory=lambda: defaultdict(_Total))


def results_json(
    games: Sequence[ClubGame],
    members: Sequence[Member],
    member_ids: Mapping[str, str],
    start: float,
    end: float,
) -> str:
    """The ``ClubResults`` of what began in that time. ``member_ids`` is by visitor."""
    by_id, boards = {member.id: member for member in members}, dict[str, _Board]()
    member_of = {visitor: by_id[member] for visitor, member in member_ids.items()}
    sessions = [(game, each) for game in games for each in sessions_of(game)]
    nights = [
        _night(game, session, member_of, boards)
        for game, session in sorted(sessions, key=lambda pair: -pair[1].started)
        if start <= session.started < end
    ]
    in_order = sorted(boards.values(), key=lambda b: (b.unit.kind, b.unit.measure == _BIG_BETS))
    return ClubResults(
        leaderboards=[_leaderboard(board, by_id) for board in in_order],
        nights=nights,
        unreadable=sum(game.tallied < game.length for game in games),
    ).model_dump_json()


def _night(
    game: ClubGame, session: Session, member_of: Mapping[str, Member], boards: dict[str, _Board]
) -> Night:
    """Adds the night to ``boards`` too. A member who played as two visitors has one line."""
    visitors: defaultdict[str, list[str]] = defaultdict(list)
    for visitor in session.scores:
        if visitor in member_of:
            visitors[member_of[visitor].id].append(visitor)
    measured, lines = _measured(game.kind, session) if session.is_counted else {}, []
    for member, own in visitors.items():
        scores, amounts = [session.scores[visitor] for visitor in own], {}
        place = min((score.place for score in scores if score.place), default=None)
        for unit, values in measured.items():
            value = sum((values[visitor] for visitor in own), Decimal())
            board = boards.setdefault(unit.key, _Board(unit))
            total, amounts[unit.key] = board.totals[member], board.unit.amount(value)
            total.value += value
            total.played += 1
            total.wins += place == 1 if place else amounts[unit.key].value > 0
        name, won = member_of[own[0]].name, sum(score.won for score in scores)
        lines.append(NightLine(member=member, name=name, won=won, place=place, amounts=amounts))
    return Night(
        **dict(session.heading(game)),
        name=session.terms.name,
        about=_about(game.kind, session),
        size=session.size,
        lines=sorted(lines, key=lambda line: (line.place or 0, -line.won)),
    )


def _measured(kind: GameKind, session: Session) -> dict[_Unit, Mapping[str, Decimal]]:
    terms, won = session.terms, {visitor: score.won for visitor, score in session.scores.items()}
    if kind == "tournament":
        return {_Unit(terms.unit): {visitor: Decimal(prize) for visitor, prize in won.items()}}
    big_bets = {visitor: Decimal(score.big_bets) for visitor, score in session.scores.items()}
    measured: dict[_Unit, Mapping[str, Decimal]] = {_Unit(_BIG_BETS): big_bets}
    if terms.chip_value:
        owed, places = money_owed(won, Decimal(terms.chip_value))
        money = {visitor: Decimal(units).scaleb(-places) for visitor, units in owed.items()}
        measured[_Unit("money", terms.unit)] = money
    return measured


def _about(kind: GameKind, session: Session) -> str:
    games = session.games
    played = ", ".join(games) if len(games) <= 3 else f"{len(games)} games"
    size = f"{session.size:,} {'hand' if kind == 'table' else 'player'}{'s' * (session.size != 1)}"
    parts = [f"{played} {', '.join(session.stakes[:3])}".rstrip(), size]
    if value := session.terms.chip_value:
        parts.append(f"{with_currency(value, session.terms.unit)} a chip")
    if not session.is_counted:
        parts.append("not on the leaderboard")
    return " · ".join(parts)


def _leaderboard(board: _Board, members: Mapping[str, Member]) -> Leaderboard:
    unit = board.unit
    unplaced = (
        Standing(
            member=member,
            name=members[member].name,
            place=0,
            played=total.played,
            wins=total.wins,
            total=unit.amount(total.value),
        )
        for member, total in board.totals.items()
        if not members[member].is_removed
    )
    note, standings = _NOTES[unit.measure], _placed(unplaced)
    return Leaderboard(
        key=unit.key, kind=unit.kind, title=unit.title, note=note, standings=standings
    )


def _placed(unplaced: Iterable[Standing]) -> list[Standing]:
    """The best first. Equal totals share a place."""
    standings = sorted(unplaced, key=lambda each: (-each.total.value, each.name.casefold()))
    for standing in standings:
        standing.place = 1 + sum(other.total.value > standing.total.value for other in standings)
    return standings
