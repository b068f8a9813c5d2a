"""Checks the result that a record states against the one that the engine computed."""

from __future__ import annotations

from math import gcd
from operator import add

from doorcard.engine import Hand, Outcome
from doorcard.history.record import HistoryError, Record


def checked_result(record: Record, hand: Hand) -> tuple[tuple[int, ...], list[str]]:
    """Each player's result, and notes on any rake or odd chips taken from the record."""
    outcome = hand.outcome
    assert outcome is not None
    won = outcome.winnings
    if record.returned is None and record.pot == sum(won) + sum(outcome.returned):
        # Americas Cardroom leaves an uncalled forced bet in the pot, and pays it out from there.
        won = tuple(map(add, won, outcome.returned))
    if record.pot is not None and record.pot != sum(won):
        raise HistoryError(
            f"The record gives a pot of {record.money(record.pot)}, "
            f"but the actions give {record.money(sum(won))}."
        )
    if record.returned not in (None, sum(outcome.returned)):
        raise HistoryError(
            f"The uncalled bet is {record.money(sum(outcome.returned))}, not as the record has it."
        )
    if record.rake is not None and record.winnings is not None:
        _check_payout(record, sum(record.winnings), sum(won) - record.rake)
    stated = record.net
    if stated is None and record.winnings is not None:
        stated = tuple(n - w + r for n, w, r in zip(outcome.net, won, record.winnings, strict=True))
    if stated is None or stated == outcome.net:
        return outcome.net, []

    rake = -sum(stated)
    foreign = not record.dealt_by_doorcard
    likely_rake = foreign and record.for_money and 0 < rake <= sum(won) // 5
    may_be_rake = likely_rake or rake == record.rake
    slack = _odd_chip_slack(record, outcome) if foreign else [0] * len(won)
    for seat, (theirs, ours) in enumerate(zip(stated, outcome.net, strict=True)):
        raked = min(rake, won[seat]) if may_be_rake else 0
        fits = ours - slack[seat] - raked <= theirs <= ours + slack[seat]
        if not fits or (theirs != ours and rake and not may_be_rake):
            hint = " If that is rake, the record must name its currency."
            raise HistoryError(
                f"The record gives {record.players[seat]} {record.money(theirs):+}, but the "
                f"actions give {record.money(ours):+}."
                + (hint if foreign and rake > 0 and won[seat] and not record.for_money else "")
            )
    if rake:
        return stated, [f"The house takes {record.money(rake)} in rake, as recorded."]
    return stated, ["Odd chips go as recorded: rooms differ on them."]


def _check_payout(record: Record, paid: int, due: int) -> None:
    if paid != due:
        raise HistoryError(
            f"The record pays out {record.money(paid)}, "
            f"but the pot less its rake is {record.money(due)}."
        )


def _odd_chip_slack(record: Record, outcome: Outcome) -> list[int]:
    """How far each seat's result may move when pots are split in the table's smallest chips."""
    stakes = record.stakes
    chip = gcd(stakes.ante, stakes.bring_in, stakes.small_bet, stakes.big_bet)
    slack = [0] * len(outcome.net)
    for number, pot in enumerate(outcome.pots):
        awards = [award for award in outcome.awards if award.pot == number]
        winners = {seat for award in awards for seat in award.winners}
        if any(pot.chips % (len(awards) * len(award.winners) * chip) for award in awards):
            for seat in winners:
                slack[seat] += chip * (len(winners) - 1)
    return slack
