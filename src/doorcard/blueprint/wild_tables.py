"""Play at a table whose raising is beyond anything that self-play meets.

There the network gives every opponent a monster and folds nearly all. It is far likelier that they
raise with any cards, and against any cards the pot odds say what to do.
"""

from __future__ import annotations

import zlib

import numpy as np

from doorcard.blueprint.reading import Reading
from doorcard.engine import ActionKind, View
from doorcard.odds.compiling import kernel
from doorcard.odds.lookup import Ranking, count_bits
from doorcard.odds.masks import Floats, Ints
from doorcard.sim.choices import CHOICES, FOLD, RAISE, STAY
from doorcard.sim.dealing import deal_on, draw
from doorcard.sim.showdown import share
from doorcard.sim.table import Records, random_bits

_SURPRISE = 1000
"""How much likelier the opponents' moves must be from random play than from the network's. Among
balanced players, that can happen in at most one hand in so many."""
_DEALS = 300
_VALUE_BET = 1.4
"""It bets or raises with this many times an even share of the pot."""


def is_wild(view: View, reading: Reading) -> bool:
    """Only against two opponents or more: one who knew of it could steer the hand here."""
    raises = sum(move.action.kind is ActionKind.RAISE for move in view.moves)
    return len(view.in_hand) > 2 and raises > 1 and reading.surprise() > np.log(_SURPRISE)


def chances_by_pot_odds(view: View, reading: Reading, downs: Ints) -> Floats:
    """By the down cards of the seat to act, the chance of each choice against any cards."""
    tables, shares = reading.table.repeat(2), np.zeros(len(downs))
    tables["seed"] = zlib.crc32(tables["cards"].tobytes())
    _sample_shares(tables, downs, int(view.street), reading.ranking, shares)
    players, big_bet = len(view.in_hand), view.stakes.big_bet
    bets = sum(move.street is view.street and move.action.is_aggressive for move in view.moves)
    # Later streets may cost as many bets as this one, but a hand that misses can still fold.
    later = (view.rules.game.streets[-1] - view.street) * max(1, bets) / 2
    pot = (view.pot + sum(map(view.to_call_for, view.in_hand))) / big_bet + players * later
    stays = (shares * pot >= view.to_call / big_bet + later) | (not view.to_call)
    raises = stays & (shares * players >= _VALUE_BET)
    chances = np.zeros((len(downs), CHOICES))
    chances[:, FOLD], chances[:, STAY], chances[:, RAISE] = ~stays, stays & ~raises, raises
    return chances


@kernel
def _sample_shares(
    tables: Records, downs: Ints, cards_each: int, ranking: Ranking, shares: Floats
) -> None:
    seat = tables[0].to_act
    for holding in range(len(downs)):
        for deal in range(_DEALS):
            tables[1] = tables[0]
            table = tables[1]
            table.seed = random_bits(table.seed, -1 - deal)
            table.held[seat] |= downs[holding]
            table.dealt |= downs[holding]
            for other in range(table.seats):
                while table.in_hand >> other & 1 and count_bits(table.held[other]) < cards_each:
                    counter = 1 << 31 | other << 8 | count_bits(table.held[other])
                    card = draw(random_bits(table.seed, counter), table.dealt)
                    table.held[other] |= card
                    table.dealt |= card
            # With no chips to bet, the rest of the cards are dealt at once.
            table.with_chips = 0
            deal_on(table)
            shares[holding] += share(table, seat, 0.0, ranking) / _DEALS
