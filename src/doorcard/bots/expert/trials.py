"""The kernels that Python calls to study a view."""

from __future__ import annotations

from doorcard.bots.expert.betting import choices
from doorcard.bots.expert.compiling import kernel
from doorcard.bots.expert.dealing import deal_on
from doorcard.bots.expert.instinct import Weights
from doorcard.bots.expert.playout import play_out, think
from doorcard.bots.expert.ranges import accumulate, deal_from_ranges, retell, suppose
from doorcard.bots.expert.showdown import Ranking, share
from doorcard.bots.expert.table import CHOICES, STAY, Tables, scramble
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
    holdings: Ints,
    beliefs: Floats,
    weights: Weights,
    minds: Tables,
) -> None:
    """Brings a table up to this seat's turn, with the opponents' ranges and its own instinct."""
    table = tables[0]
    suppose(table, opponents, holdings)
    retell(table, moves, amounts, opponents, holdings, beliefs, weights, minds[0])
    table.to_act = seat
    think(table, weights, minds[0])


@kernel
def try_choices(
    tables: Tables,
    spare: Tables,
    tried: int,
    holdings: Ints,
    beliefs: Floats,
    weights: Weights,
    ranking: Ranking,
    minds: Tables,
    gains: Floats,
    shares: Floats,
) -> None:
    """Fills ``gains[deal, choice]`` for the choices in the mask ``tried``, and ``shares[deal]``.

    Every choice is played out with the same deals, so that luck cancels when they are compared.
    """
    seat = tables[0].to_act
    opponents = tables[0].in_hand & ~(1 << seat)
    for other in range(tables[0].seats):
        tables[0].stacks[other] = min(tables[0].stacks[other], _DEEPEST * tables[0].big_bet)
    accumulate(beliefs)
    for deal in range(len(gains)):
        spare[0] = tables[0]
        spare[0].seed = scramble(tables[0].seed, -1 - deal)
        deal_from_ranges(spare[0], opponents, holdings, beliefs)
        for choice in range(STAY, CHOICES):
            if (tried & choices(tables[0])) >> choice & 1:
                spare[1] = spare[0]
                gains[deal, choice] = play_out(spare[1], choice, weights, ranking, minds[0])
        # With no chips to bet, the rest of the cards are dealt at once.
        spare[0].with_chips = 0
        deal_on(spare[0])
        shares[deal] = share(spare[0], seat, 0.0, ranking)
