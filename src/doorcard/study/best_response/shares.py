"""A seat's share of the pot against each holding, if both players stay to the end."""

from __future__ import annotations

import random

import numpy as np

from doorcard.bots.holdings import Holdings
from doorcard.engine import Street, View
from doorcard.odds.compiling import inlined, kernel
from doorcard.odds.lookup import NO_CARDS, Floats, Ints, Strengths, bit_of, low_of, strength_of
from doorcard.odds.tables import tables_for
from doorcard.study.best_response.ranges import unseen_cards

_DEALS = 24_000
"""Divided among the holdings. A broad range's share is then good to about 0.3% of the pot."""
_LOOKS_DEALS = 8_000


def shares_against(view: View, holdings: Holdings, rng: random.Random) -> Floats:
    """Exact on the river; before it, an unbiased sample that is drawn anew for each holding."""
    deals = 1 if view.street is Street.SEVENTH else -(-_DEALS // len(holdings))
    return _sampled(view, view.own_cards, holdings, deals, rng)


def looks_against(view: View, holdings: Holdings, rng: random.Random) -> Floats:
    """The shares that this seat's up cards would have with any down cards: how good they look."""
    deals = -(-_LOOKS_DEALS // len(holdings))
    return _sampled(view, view.own_cards[2:6], holdings, deals, rng)


def _sampled(
    view: View, own: tuple[int, ...], holdings: Holdings, deals: int, rng: random.Random
) -> Floats:
    (opponent,), tables = view.opponents, tables_for(view.rules.game)
    return _deal_out(
        np.array(own, np.int64),
        np.array(view.showing(opponent), np.int64),
        holdings,
        unseen_cards(view),
        deals,
        np.uint64(rng.getrandbits(64)),
        tables.table,
        tables.card_keys,
        tables.split,
    )


@kernel
def _deal_out(
    own: Ints,
    board: Ints,
    holdings: Holdings,
    unseen: Holdings,
    deals: int,
    luck: np.uint64,
    table: Strengths,
    keys: Ints,
    split: bool,
) -> Floats:
    shares, stub = np.zeros(len(holdings)), np.zeros(52, np.int64)
    own_due, their_due = 7 - len(own), 7 - len(board) - holdings.shape[1]
    own_key, own_mask, board_key, board_mask = NO_CARDS, 0, NO_CARDS, 0
    for card in own:
        own_key, own_mask = own_key + keys[card], own_mask | bit_of(card)
    for card in board:
        board_key, board_mask = board_key + keys[card], board_mask | bit_of(card)
    for row in range(len(holdings)):
        held_key, held, size = board_key, board_mask, 0
        for place in range(holdings.shape[1]):
            card = int(holdings[row, place])
            held_key, held = held_key + keys[card], held | bit_of(card)
        for place in range(len(unseen) if own_due else 0):
            stub[size] = unseen[place]
            size += not held & bit_of(stub[size])
        for _ in range(deals):
            my_key, mine, their_key, theirs = own_key, own_mask, held_key, held
            for place in range(own_due + their_due):
                # Knuth's 64-bit congruential generator, of which only the top half is used.
                luck = luck * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
                pick = place + (int(np.int64(luck >> np.uint64(32))) * (size - place) >> 32)
                card = stub[pick]
                stub[pick], stub[place] = stub[place], card
                if place < own_due:
                    my_key, mine = my_key + keys[card], mine | bit_of(card)
                else:
                    their_key, theirs = their_key + keys[card], theirs | bit_of(card)
            share = _part(strength_of(table, my_key, mine), strength_of(table, their_key, theirs))
            if split and (low_of(table, my_key) or low_of(table, their_key)):
                share = (share + _part(low_of(table, my_key), low_of(table, their_key))) / 2
            shares[row] += share
    return shares / deals


@inlined
def _part(mine: int, theirs: int) -> float:
    return 0.5 * (mine > theirs) + 0.5 * (mine >= theirs)
