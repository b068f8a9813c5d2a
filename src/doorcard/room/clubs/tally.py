"""What one game's log says of who won and lost, counted a stretch at a time."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from doorcard.engine import Stakes
from doorcard.engine.stored_rules import stored_rules
from doorcard.protocol.clubs import GameKind, NightHeading, NightTerms
from doorcard.store.clubs.games import ClubGame
from doorcard.store.entries import Stored, from_json, to_json
from doorcard.table import events as at_table
from doorcard.tournament import events as in_tournament

HOURS_BETWEEN_NIGHTS = 8
"""A table that deals again after so long has begun another night."""
FORMAT = "2 "
"""Begins a stored tally. Change it when the counting changes, and every game is counted anew."""
_COUNTED: dict[GameKind, tuple[type, ...]] = {
    "table": (
        at_table.SettingsChanged,
        at_table.Seated,
        at_table.SeatGiven,
        at_table.Dealt,
        at_table.HandEnded,
    ),
    "tournament": (
        in_tournament.Opened,
        in_tournament.Configured,
        in_tournament.Registered,
        in_tournament.EntryGiven,
        in_tournament.Started,
        in_tournament.Finished,
    ),
}
KINDS = {game: {kind.__name__: kind for kind in kinds} for game, kinds in _COUNTED.items()}


@dataclass(slots=True)
class Score:
    won: int = 0
    """Chips at a table, or a tournament's prize."""
    big_bets: float = 0.0
    place: int | None = None


@dataclass(frozen=True, slots=True)
class Terms:
    """What a game's settings say of its results."""

    name: str = ""
    chip_value: str = ""
    unit: str = ""
    """A table's currency, or what a tournament's prizes are in."""


@dataclass(slots=True)
class Session:
    """One night at a table, or a tournament that has finished."""

    terms: Terms
    started: float
    ended: float
    size: int = 0
    """A table's hands, or a tournament's players."""
    games: list[str] = field(default_factory=list)
    stakes: list[str] = field(default_factory=list)
    scores: dict[str, Score] = field(default_factory=dict)
    first_hand: int = 0
    valued: float = 0.0
    """When the table last changed a chip's value for this night."""
    is_counted: bool = True

    def heading(self, game: ClubGame) -> NightHeading:
        value, currency = self.terms.chip_value, self.terms.unit if game.kind == "table" else ""
        terms = NightTerms(chip_value=value, currency=currency, is_counted=self.is_counted)
        return NightHeading(
            id=game.id,
            kind=game.kind,
            first_hand=self.first_hand,
            started=self.started,
            terms=terms,
        )


@dataclass(slots=True)
class Tally:
    sessions: list[Session] = field(default_factory=list)
    terms: Terms = Terms()
    counts_for: dict[str, str | None] = field(default_factory=dict)
    """For each player, the key of their score. A bot of the room's has none."""
    began: float = 0.0
    """When the tournament started, or the latest hand was dealt."""
    games: list[str] = field(default_factory=list)
    """What that is of."""
    stakes: Stakes = field(default_factory=Stakes)
    dealt_in: list[str] = field(default_factory=list)


def sessions_of(game: ClubGame) -> list[Session]:
    """With the hosts' edits. Of an edit and the table's settings, the later says a chip's value."""
    sessions = _read(game.tally).sessions
    for session in sessions:
        if edit := game.edits.get(session.first_hand):
            session.is_counted = edit.terms.is_counted
            if game.kind == "table" and edit.at >= session.valued:
                value, currency = edit.terms.chip_value, edit.terms.currency
                session.terms = replace(session.terms, chip_value=value, unit=currency)
    return sessions


def _read(stored: str | None) -> Tally:
    return from_json(Tally, stored.removeprefix(FORMAT)) if stored else Tally()


def count_more(
    stored: str | None, kind: GameKind, rows: Sequence[Stored], seasons: Sequence[float]
) -> str | None:
    """The tally after these rows too. None if one cannot be read. ``seasons`` are their starts."""
    tally = _read(stored)
    try:
        for name, body, hand, at in rows:
            _count(tally, from_json(KINDS[kind][name], body), hand, at, seasons)
    except (ValueError, LookupError):
        return None
    return FORMAT + to_json(tally)


def _count(tally: Tally, event: object, hand: int, at: float, seasons: Sequence[float]) -> None:
    match event:
        case at_table.Seated() | in_tournament.Registered():
            # A visitor's own program pays and is paid in the ledger, but is no member.
            key = f"program {event.player}" if event.remote_bot else event.player
            tally.counts_for[event.player] = None if event.bot else key
        case at_table.SeatGiven(player, heir) | in_tournament.EntryGiven(player, heir):
            # The heir plays on under the seat's name, whoever the club takes their browser for.
            tally.counts_for[heir] = tally.counts_for[player]
        case at_table.SettingsChanged(table):
            tally.terms = Terms(table.name, table.chip_value, table.currency)
            # As in the ledger, a value given during or just after a night is for all of it.
            if night := _running_night(tally, at, seasons):
                if replace(night.terms, name=table.name) != tally.terms:
                    night.valued = at
                night.terms = tally.terms
        case at_table.Dealt():
            game = stored_rules(event.rules, event.game, event.full_rules).game
            tally.began, tally.games, tally.stakes = at, [game.title], event.stakes
            tally.dealt_in = [player.id for player in event.players]
        case at_table.HandEnded(net):
            _count_hand(tally, net, hand, at, seasons)
        case in_tournament.Opened(settings=settings) | in_tournament.Configured(settings):
            tally.terms = Terms(settings.name, unit=settings.prize_unit)
            tally.games = [game.title for game in settings.rotation]
        case in_tournament.Started():
            tally.began = at
        case in_tournament.Finished(places):
            scores = {
                person: Score(each.prize, place=each.place)
                for each in places
                if (person := tally.counts_for[each.player])
            }
            session = Session(tally.terms, tally.began, at, len(places), tally.games, [], scores)
            tally.sessions.append(session)


def _count_hand(
    tally: Tally, net: Sequence[int], hand: int, at: float, seasons: Sequence[float]
) -> None:
    night = _running_night(tally, tally.began, seasons)
    if night is None:
        tally.sessions.append(night := Session(tally.terms, tally.began, at, first_hand=hand))
    night.ended, night.size = at, night.size + 1
    stakes = f"{tally.stakes.small_bet:,}/{tally.stakes.big_bet:,}"
    night.games = list(dict.fromkeys([*night.games, *tally.games]))
    night.stakes = list(dict.fromkeys([*night.stakes, stakes]))
    for player, won in zip(tally.dealt_in, net, strict=True):
        if person := tally.counts_for[player]:
            score = night.scores.setdefault(person, Score())
            score.won += won
            score.big_bets += won / tally.stakes.big_bet


def _running_night(tally: Tally, at: float, seasons: Sequence[float]) -> Session | None:
    if not tally.sessions:
        return None
    night = tally.sessions[-1]
    is_same_season = bisect_right(seasons, night.started) == bisect_right(seasons, at)
    return night if is_same_season and at - night.ended < HOURS_BETWEEN_NIGHTS * 3600 else None
