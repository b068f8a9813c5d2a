"""What a stud player expects on third street, as small costs that training puts on other plays.

This is the fixed part of the reference policy. It settles choices that are worth nearly the same,
and gives way wherever another play is worth clearly more.
"""

from __future__ import annotations

from doorcard.blueprint.hand_shapes import EIGHT_OR_LOWER, made_hand
from doorcard.odds.lookup import count_bits
from doorcard.sim.boards import PAIR, ace_low, ranks_of
from doorcard.sim.choices import RAISE, STAY
from doorcard.sim.compiling import step
from doorcard.sim.table import Table

_TEN, _ACE = 8, 12
_LIMPING_A_PREMIUM_HAND = 0.2
_COMPLETING_AS_THE_BRING_IN = 0.1
_HEADS_UP = 0.2
"""At a table of two one opponent sees every hand, so a convention may cost only this part."""


@step
def cost_of(table: Table, choice: int) -> float:
    """In big bets, for the seat to act."""
    if table.street > 3 or table.steps:
        return 0.0
    is_premium = _is_premium(table, table.held[table.to_act])
    if table.highest_bet == 0:
        cost = _COMPLETING_AS_THE_BRING_IN * (choice == RAISE and not is_premium)
    else:
        cost = _LIMPING_A_PREMIUM_HAND * (choice == STAY and is_premium)
    return cost * _HEADS_UP if table.seats == 2 else cost


@step
def _is_premium(table: Table, cards: int) -> bool:
    """A big pair or better in stud, three low cards in razz, and aces or better in stud8."""
    if not table.high:
        return bool(count_bits(ranks_of(ace_low(cards)) & EIGHT_OR_LOWER) == 3)
    kind, rank, _ = made_hand(cards)
    return kind > PAIR or (kind == PAIR and rank >= (_ACE if table.low else _TEN))
