"""Every way that one hand can finish, in a short list.

Unless it makes a flush, a finish is worth what its ranks are worth. So all of a hand's finishes are
its *patterns* of ranks, each weighted by the ways to deal it, plus *corrections*: each flush once
at its true strength, and once, negatively, at the strength that its pattern was given.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import comb
from typing import Literal, NamedTuple

import numpy as np

from doorcard.odds.compiling import kernel
from doorcard.odds.lookup import (
    NO_CARDS,
    UNSUITED,
    Strengths,
    bit_of,
    key_of,
    low_of,
    slot_of,
    strength_of,
)
from doorcard.odds.masks import ONE_SUIT, Floats, Ints
from doorcard.odds.spot import Spot
from doorcard.odds.tables import Tables

CARD_BITS = 6
_ANY_SUIT = -1

Listing = Literal["patterns", "corrections by pattern", "corrections by card"]
"""By pattern, a card outside the flush's suit stands for any of its rank."""


class Finishes(NamedTuple):
    cards: Ints
    """Six bits to a card, from the lowest rank up."""
    strengths: Strengths
    lows: Strengths
    weights: Floats

    def only(self, keep: slice | Ints) -> Finishes:
        return Finishes(self.cards[keep], self.strengths[keep], self.lows[keep], self.weights[keep])


def list_finishes(tables: Tables, held: int, draws: int, deck: int, listing: Listing) -> Finishes:
    room = count_finishes(tables, held, draws, deck, listing)
    strengths, lows = np.empty((2, room), np.uint16)
    found = Finishes(np.empty(room, np.int64), strengths, lows, np.empty(room))
    wanted = [(_ANY_SUIT, 0)] if listing == "patterns" else _flush_draws(tables, held, draws)
    lister = partial(_list, tables.table, tables.card_keys, tables.suit_keys, held, draws, deck)
    grouped = listing != "corrections by card"
    end = 0
    for suit, short in wanted:
        end = lister(suit, short, grouped, *found, end)
    return found.only(slice(end))


def count_finishes(tables: Tables, held: int, draws: int, deck: int, listing: Listing) -> int:
    """No fewer than ``list_finishes`` gives."""
    if listing == "patterns":
        return comb(12 + draws, draws)
    flushes = 0
    for suit, short in _flush_draws(tables, held, draws):
        suited = (deck >> 13 * suit & ONE_SUIT).bit_count()
        for others in range(draws - short + 1):
            pool = deck.bit_count() - suited if listing == "corrections by card" else 12 + others
            flushes += comb(suited, draws - others) * comb(pool, others)
    return 2 * flushes


def finishes_a_case(spot: Spot, seat: int, listings: Sequence[Listing]) -> float:
    """About how many a seat lists, on average over the cases of its ranges."""
    draws = spot.draws[seat] + spot.community_to_come
    return sum(
        part * count_finishes(spot.tables, held, draws, spot.deck, listing)
        for held, part in spot.suit_cases(seat)
        for listing in listings
    )


def _flush_draws(tables: Tables, held: int, draws: int) -> list[tuple[int, int]]:
    """The suits that can still make a flush, and how many cards each is short of one."""
    short = [max(0, 5 - (held >> 13 * suit & ONE_SUIT).bit_count()) for suit in range(4)]
    return [pair for pair in enumerate(short) if tables.flushes and pair[1] <= draws]


@kernel
def _list(
    table: Strengths,
    card_keys: Ints,
    suit_keys: Ints,
    held: int,
    draws: int,
    deck: int,
    suit: int,
    short: int,
    grouped: bool,
    out_cards: Ints,
    out_strengths: Strengths,
    out_lows: Strengths,
    out_weights: Floats,
    end: int,
) -> int:
    """Appends the finishes with at least ``short`` cards of the suit, and returns the new end."""
    # A group is cards that stand for each other. A finish takes a group's first cards only.
    work = np.zeros((11, 54), np.int64)
    cards, nth, after, next_suited = work[0], work[1], work[2], work[3]
    size = 0
    for rank in range(13):
        for suited in range(2):
            first = size
            for card in range(4 * rank, 4 * rank + 4):
                if deck & bit_of(card) and (not grouped or (card & 3 == suit) == suited):
                    cards[size], nth[size] = card, size - first if grouped else 0
                    size += grouped or suited
            for place in range(first, size):
                after[place] = size if grouped else place + 1
    next_suited[size] = size
    for place in range(size - 1, -1, -1):
        next_suited[place] = place if cards[place] & 3 == suit else next_suited[place + 1]

    tried, keys, masks, packed, ways, lack = work[4], work[5], work[6], work[7], work[8], work[9]
    keys[0], masks[0], ways[0], lack[0] = NO_CARDS + key_of(suit_keys, held), held, 1, short
    depth = 0
    while depth >= 0:
        if depth == draws:
            key = keys[depth]
            plain, low = table[UNSUITED + slot_of(table, key)], low_of(table, key)
            out_cards[end], out_lows[end], out_weights[end] = packed[depth], low, ways[depth]
            out_strengths[end] = plain
            end += 1
            if suit != _ANY_SUIT:
                out_strengths[end - 1] = strength_of(table, key, masks[depth])
                out_cards[end], out_lows[end], out_weights[end] = packed[depth], low, -ways[depth]
                out_strengths[end] = plain
                end += 1
            depth -= 1
            continue
        place = tried[depth]
        if lack[depth] == draws - depth:
            place = next_suited[place]
        if place == size:
            depth -= 1
            continue
        card = cards[place]
        tried[depth], tried[depth + 1] = after[place], place + 1
        keys[depth + 1] = keys[depth] + card_keys[card]
        masks[depth + 1] = masks[depth] | bit_of(card)
        packed[depth + 1] = packed[depth] | card << CARD_BITS * depth
        ways[depth + 1] = ways[depth] * (after[place] - place)
        if nth[place]:
            ways[depth + 1] //= nth[place] + 1
        lack[depth + 1] = lack[depth] - (card & 3 == suit)
        depth += 1
    return end
