"""A table's results as money and payments, and in words."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from doorcard.protocol.night import Ledger, LedgerLine, Money, Payment
from doorcard.room.night.payments import MOST_SEARCHED, balances, fewest_payments
from doorcard.table import Settings
from doorcard.table.state import Player

_LEFT_TO_RIGHT_MARK = "\u200e"


def ledger_of(players: Sequence[Player], settings: Settings) -> Ledger:
    names, worth = _distinct_names(players), settings.chip_worth
    money: dict[str, Money] = {}
    payments, notes = None, []
    if worth is not None:
        results = {player.id: player.result for player in players if player.bot is None}
        owed, places = money_owed(results, worth)
        found, is_fewest = fewest_payments(owed)
        money = {person: _money(amount, places, settings) for person, amount in owed.items()}
        payments = [
            Payment(payer=names[payer], payee=names[payee], money=_money(amount, places, settings))
            for payer, payee, amount in sorted(found, key=lambda p: (owed[p.payer], p.payer))
        ]
        notes = [f"A chip is worth {with_currency(settings.chip_value, settings.currency)}."]
        if from_bots := sum(results.values()):
            notes.append(_about_bots(from_bots))
        elif worth.scaleb(places) % 1:
            notes.append("Amounts are rounded so that they still balance.")
        if not is_fewest:
            notes.append(f"With over {MOST_SEARCHED} people, fewer payments may be possible.")
    lines = [
        LedgerLine(
            id=player.id,
            name=names[player.id],
            is_bot=player.bot is not None,
            bought=player.bought,
            result=player.result,
            money=money.get(player.id),
        )
        for player in sorted(players, key=lambda player: -player.result)
    ]
    text = _chat_text(settings.name, lines, payments, notes)
    return Ledger(lines=lines, payments=payments, notes=notes, text=text)


def money_owed(results: Mapping[str, int], worth: Decimal) -> tuple[dict[str, int], int]:
    """What people's results in chips come to, in a unit that has so many decimal places."""
    places = 2 if worth % 1 else 0
    return balances(results, Fraction(worth) * 10**places), places


def _distinct_names(players: Sequence[Player]) -> dict[str, str]:
    """Someone may sit under the name of one who has left, and a payment must say which is meant."""
    names: dict[str, str] = {}
    for player in players:
        taken, name, number = {each.casefold() for each in names.values()}, player.name, 1
        while name.casefold() in taken:
            name = f"{player.name} ({(number := number + 1)})"
        names[player.id] = name
    return names


def _about_bots(won_by_people: int) -> str:
    chips = f"{abs(won_by_people):,} chip{'s' * (abs(won_by_people) != 1)}"
    if won_by_people > 0:
        return f"Bots do not pay the {chips} that they lost, so winners get less, in proportion."
    return f"Bots are not paid the {chips} that they won, so losers pay less, in proportion."


def _money(units: int, places: int, settings: Settings) -> Money:
    amount = Decimal(units).scaleb(-places)
    return Money(amount=f"{amount:f}", text=with_currency(f"{abs(amount):,f}", settings.currency))


def with_currency(amount: str, currency: str) -> str:
    is_sign = currency and unicodedata.category(currency[-1]) == "Sc"
    return currency + amount if is_sign else f"{amount} {currency}".rstrip()


def _chat_text(
    title: str, lines: Sequence[LedgerLine], payments: Sequence[Payment] | None, notes: list[str]
) -> str:
    results = [
        _in_order(line.name)
        + " (bot)" * line.is_bot
        + (f" {line.result:+,}" if line.result else " 0")
        for line in lines
    ]
    parts = [[title], ["Results, in chips:", *results]]
    if payments is not None:
        said = [f"{_in_order(p.payer)} pays {_in_order(p.payee)} {p.money.text}" for p in payments]
        parts += [["To settle up:", *said] if said else ["Nobody owes anything."], notes]
    return "\n\n".join(filter(None, map("\n".join, parts)))


def _in_order(name: str) -> str:
    """A chat lays out a line that starts in Hebrew or Arabic from the right, payee first."""
    is_right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in name)
    return _LEFT_TO_RIGHT_MARK + name + _LEFT_TO_RIGHT_MARK if is_right_to_left else name
