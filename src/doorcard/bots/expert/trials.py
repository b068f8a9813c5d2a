"""The kernels that read a hand and play it out. Their table lacks the seat's own down cards."""

from __future__ import annotations

from doorcard.bots.expert.betting import choices
from doorcard.bots.expert.compiling import kernel
from doorcard.bots.expert.dealing import deal_on
from doorcard.bots.expert.instinct import Weights, look
from doorcard.bots.expert.playout import play_out
from doorcard.bots.expert.ranges import Range, deal_from_ranges, retell, suppose
from doorcard.bots.expert.showdown import Ranking, share
from doorcard.bots.expert.table import CHOICES, STAY, Tables, scramble
from doorcard.bots.expert.temperaments import consider
from doorcard.odds.lookup import Floats, Ints

_DEEPEST = 30
"""Big bets that a seat may add in a trial. With no cap, two big hands might raise for ever."""


@kernel
def read_hand(
    tables: Tables,
    moves: Ints,
    amounts: Floats,
    seat: int,
    opponents: int,
    ranges: Range,
    weights: Weights,
    minds: Tables,
) -> None:
    """Brings a table up to this seat's turn, and with it the ranges of these opponents."""
    table = tables[0]
    suppose(table, opponents, ranges)
    retell(table, moves, amounts, opponents, ranges, weights, minds[0])
    table.to_act = seat


@kernel
def ask_instinct(
    tables: Tables, downs: Ints, temperament: int, weights: Weights, minds: Tables, chances: Floats
) -> None:
    """Fills ``chances[holding, choice]`` for the seat to act, with each mask of down cards."""
    table, mind = tables[0], minds[0]
    look(table, mind)
    for holding in range(len(downs)):
        consider(table, table.held[table.to_act] | downs[holding], temperament, weights, mind)
        for choice in range(CHOICES):
            chances[holding, choice] = mind.chances[choice]


@kernel
def try_choices(
    tables: Tables,
    spare: Tables,
    down: int,
    ranges: Range,
    totals: Floats,
    weights: Weights,
    ranking: Ranking,
    minds: Tables,
    gains: Floats,
    shares: Floats,
) -> None:
    """Fills ``gains[deal, choice]`` and ``shares[deal]``, for the seat to act with ``down``.

    Every choice is played out with the same deals, so that luck cancels when they are compared.
    """
    seat, legal = tables[0].to_act, choices(tables[0])
    for deal in range(len(gains)):
        spare[0] = tables[0]
        table = spare[0]
        table.seed = scramble(table.seed, -1 - deal)
        table.held[seat] |= down
        table.dealt |= down
        for other in range(table.seats):
            table.stacks[other] = min(table.stacks[other], _DEEPEST * table.big_bet)
        deal_from_ranges(table, table.in_hand & ~(1 << seat), ranges, totals)
        for choice in range(STAY, CHOICES):
            if legal >> choice & 1:
                spare[1] = table
                gains[deal, choice] = play_out(spare[1], choice, weights, ranking, minds[0])
        # With no chips to bet, the rest of the cards are dealt at once.
        table.with_chips = 0
        deal_on(table)
        shares[deal] = share(table, seat, 0.0, ranking)
