"""From PHH fields to a record."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time
from typing import Any

from doorcard.cards import CardError, parse_holding
from doorcard.engine import MAX_PLAYERS, MIN_PLAYERS, Rules, SetupError
from doorcard.engine.stored_rules import rules_from_json, stored_rules
from doorcard.history.limits import HAND_LIMITS
from doorcard.history.phh.amounts import Amounts
from doorcard.history.phh.document import Fields, field, per_player
from doorcard.history.phh.notation import OWN_VARIANT, VARIANTS, VERBS, variant_of
from doorcard.history.record import (
    CURRENCIES,
    TOURNAMENT_CHIPS,
    HistoryError,
    Record,
    Step,
    TournamentHand,
    Verb,
    check_size,
    checked_names,
)
from doorcard.history.time_zones import YEARS, zone_named

_CASH_GAME = re.compile(r"\b(?:cash|ring game)", re.IGNORECASE)
_LONGEST_EVENT = 120
_MOST_LEVELS_AND_TABLES = 9999


def read(fields: Fields, name: str) -> Record:
    """One hand's record from its fields."""
    rules = _rules(fields)
    count = len(field(fields, "starting_stacks", list))
    if not MIN_PLAYERS <= count <= MAX_PLAYERS:
        raise HistoryError(f"Stud is for 2 to 8 players, and starting_stacks has {count}.")
    chips = Amounts(fields, count)
    names = per_player(fields, "players", count) if "players" in fields else [""] * count
    seen_by, number = fields.get("_seen_by"), fields.get("hand")
    tournament = _tournament(fields, count)
    absent = field(fields, "_absent", list) if "_absent" in fields else []
    return Record(
        name=name,
        full_rules=rules,
        dealt_by_doorcard="_rules" in fields,
        stakes=chips.stakes(),
        players=checked_names(str(name).strip() or f"Seat {n}" for n, name in enumerate(names, 1)),
        stacks=chips.each("starting_stacks"),
        steps=tuple(_steps(field(fields, "actions", list), count, chips)),
        net=chips.net(),
        winnings=chips.winnings(),
        decimals=chips.decimals,
        for_money=bool(chips.decimals or {"currency", "currency_symbol", "winnings"} & {*fields}),
        seen_by=seen_by - 1 if type(seen_by) is int and 1 <= seen_by <= count else None,
        number=number if type(number) is int else None,
        played_at=_played_at(fields),
        unit=TOURNAMENT_CHIPS if tournament else _unit(fields),
        tournament=tournament,
        absent=tuple(seat for seat in range(count) if seat + 1 in absent),
        bring_in_is_known=fields.get("_bring_in_is_known") is not False,
    )


def _rules(fields: Fields) -> Rules:
    variant = field(fields, "variant", str)
    if variant not in (*VARIANTS, OWN_VARIANT):
        raise HistoryError(
            f"The variant {variant!r:.60} is unknown: we read {', '.join(VARIANTS)}."
        )
    if variant != OWN_VARIANT and "_rules" not in fields:
        return stored_rules("online", VARIANTS[variant])
    name = field(fields, "_rules", str)
    try:
        if variant != OWN_VARIANT and "_full_rules" not in fields:
            return stored_rules(name, VARIANTS[variant])
        whole = rules_from_json(field(fields, "_full_rules", str))
        if variant not in (variant_of(whole.game), OWN_VARIANT):
            raise HistoryError(f"The game in _full_rules is not the variant {variant}.")
        return stored_rules(name, whole.game.name, whole)
    except SetupError as error:
        raise HistoryError(str(error)) from None


def _steps(actions: list[Any], count: int, chips: Amounts) -> Iterator[Step]:
    check_size("This hand", len(actions), HAND_LIMITS.get().actions, "actions")
    seats = {f"p{seat + 1}": seat for seat in range(count)}
    for number, action in enumerate(actions, 1):
        place = f"Action {number} ({action!r:.60})"
        try:
            match str(action).partition("#")[0].lower().split():
                case []:
                    continue
                case ["d", "dh", player, *cards] if cards:
                    yield Step(Verb.DEAL, seats[player], parse_holding(" ".join(cards)), 0, place)
                case ["d", "db", card]:
                    yield Step(Verb.DEAL_COMMUNITY, 0, parse_holding(card), 0, place)
                case [player, "cbr", amount]:
                    yield Step(Verb.BET_TO, seats[player], (), chips.of_text(amount), place)
                case [player, code] if code in VERBS:
                    yield Step(VERBS[code], seats[player], (), 0, place)
                case [player, "sm", *cards]:
                    shown = () if cards == ["-"] else parse_holding(" ".join(cards))
                    yield Step(Verb.SHOW, seats[player], shown, 0, place)
                case _:
                    raise HistoryError("that is not an action of stud.")
        except KeyError as player:
            raise HistoryError(f"{place}: the players are p1 to p{count}, not {player}.") from None
        except (CardError, HistoryError) as error:
            raise HistoryError(f"{place}: {error}") from None


def _unit(fields: Fields) -> str:
    symbol = str(fields.get("currency_symbol", ""))
    named = fields.get("_unit") or fields.get("currency") or CURRENCIES.get(symbol, symbol)
    return str(named or ("chips" if "_rules" in fields else "other chips"))[:20]


def _tournament(fields: Fields, players: int) -> TournamentHand | None:
    """PHH has no field for this. A level tells, and so does an event that names no currency."""

    def number(key: str, least: int = 1, most: int = _MOST_LEVELS_AND_TABLES) -> int | None:
        value = fields.get(key)
        return value if type(value) is int and least <= value <= most else None

    event, unit = " ".join(str(fields.get("event", "")).split())[:_LONGEST_EVENT], _unit(fields)
    is_event = event and unit == "other chips" and not _CASH_GAME.search(event)
    if not (unit == TOURNAMENT_CHIPS or number("level") or is_event):
        return None
    known_as = str(fields.get("_tournament", ""))[:30]
    name = "" if event == f"Tournament #{known_as}" else event
    seat_count = number("seat_count", players, MAX_PLAYERS)
    return TournamentHand(known_as, name, number("level"), number("table"), seat_count)


def _played_at(fields: Fields) -> datetime | None:
    """UTC if no zone is named. Noon if no time is, which is the same day nearly everywhere."""
    names = (str(fields.get(key, "")) for key in ("time_zone", "time_zone_abbreviation"))
    zone = next(filter(None, map(zone_named, names)), UTC)
    try:
        day = date(fields["year"], fields["month"], fields["day"])
        when = datetime.combine(day, fields.get("time", time(12)), zone)
        return when if when.year in YEARS else None
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
