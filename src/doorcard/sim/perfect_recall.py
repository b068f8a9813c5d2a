"""The perfect-recall observation: all that a seat has seen in a hand, as bytes. Loads no Numba.

The moves are counted, not listed, so the size is fixed however long the betting runs. The counts
still give back every move in order. The rules say whose turn it is, and a seat's counts say which
of its turns were its first and second raise. It can raise a third time only heads-up with the cap
lifted, where any other move ends the round. A fold is the move after a seat's last counted one.
"""

from __future__ import annotations

from functools import cache

import numpy as np
from numpy.typing import NDArray

from doorcard.cards import Card
from doorcard.engine import MAX_PLAYERS, Hand, Rules, SetupError, Street, View, require_standard
from doorcard.sim.choices import DOUBLE, FOLD, choice_of, numbered_actions

RANKS, STREETS = 13, 5
CARD = RANKS + 4
"""A card is a 1 at its rank, and a 1 at 13 plus its suit."""
RAISES = 3
"""The place of a seat's raises in a street's counts. Its other moves have the places before."""
MOST, DEEP = 255, 4
"""Where counting stops: for a byte, and for a stack in big bets."""
_MAX_RAISES = 3

HEADER = np.dtype(
    [
        ("seat", np.uint8, (MAX_PLAYERS,)),
        ("street", np.uint8, (STREETS,)),
        ("down", np.uint8, (3, CARD)),
        ("community", np.uint8, (CARD,)),
        ("held", np.uint8, (CARD,)),
        ("pot", np.uint8),
        ("to_call", np.uint8),
        ("raises", "<u4", (STREETS,)),
    ]
)
SEAT = np.dtype(
    [
        ("up", np.uint8, (4, CARD)),
        ("moves", np.uint8, (STREETS, RAISES + 1)),
        ("double", "<u4"),
        ("in_hand", np.uint8),
        ("to_act", np.uint8),
        ("stack", np.uint8),
        ("shown", np.uint8, (3,)),
    ]
)


@cache
def layout(players: int) -> np.dtype[np.void]:
    """Names the bytes: ``observations.view(layout(2))["pot"]``. Seats begin with the viewer's."""
    return np.dtype([*HEADER.descr, ("seats", SEAT, (players,))])


def observation_size(players: int) -> int:
    return layout(players).itemsize


def require_observable(rules: Rules, who: str) -> None:
    """Refuses rules in which two information states could look alike."""
    require_standard(rules.game, who)
    if rules.max_raises > _MAX_RAISES:
        raise SetupError(
            f"{who} knows a cap of up to {_MAX_RAISES} raises, not {rules.max_raises}."
        )


def observation(view: View) -> NDArray[np.uint8]:
    """What ``Tables`` would show the seat whose view this is."""
    require_observable(view.rules, "An observation")
    if view.seat is None:
        raise SetupError("An observation needs a seat's view, not a spectator's.")
    players, deal, stakes = len(view.cards), view.rules.game.deal, view.stakes
    row = np.zeros(observation_size(players), np.uint8)
    seen = row.view(layout(players))[0]

    seen["seat"][view.seat] = seen["street"][view.street - Street.THIRD] = 1
    for place, card in enumerate(deal.down_cards(view.cards[view.seat])):
        _add_card(seen["down"][place], card)
    _add_card(seen["community"], view.community)
    for card in view.own_cards:
        _add_card(seen["held"], card)
    seen["pot"] = _in_bets(view.pot, stakes.big_bet, MOST)
    seen["to_call"] = _in_bets(view.to_call, stakes.small_bet, MOST)

    by_seat = [seen["seats"][(seat - view.seat) % players] for seat in range(players)]
    for seat, block in enumerate(by_seat):
        for place, card in enumerate(deal.up_cards(view.cards[seat])):
            _add_card(block["up"][place], card)
        block["in_hand"], block["to_act"] = seat in view.in_hand, seat == view.to_act
        block["stack"] = _in_bets(view.stacks[seat], stakes.big_bet, DEEP)
        if seat in view.turned_up:
            for place, card in enumerate(deal.down_cards(view.cards[seat])):
                block["shown"][place] = 0 if card is None else card + 1

    for move, choice in zip(view.moves, _choices(view), strict=True):
        block, street = by_seat[move.seat], move.street - Street.THIRD
        counts = block["moves"][street]
        if move.action.is_aggressive:
            seen["raises"][street] += 1
            counts[RAISES] += counts[RAISES] < MOST
            if choice == DOUBLE:
                block["double"] = seen["raises"][street]
        elif choice != FOLD:
            counts[min(counts[RAISES], RAISES - 1)] += 1
    return row


def observations(blind: View, holdings: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """A row for each holding, from a view that lacks its own down cards, as ``policies`` gets."""
    rows = np.tile(observation(blind), (len(holdings), 1))
    seen, ones = rows.view(layout(len(blind.cards)))[:, 0], np.eye(CARD, dtype=np.uint8)
    cards = ones[holdings >> 2] + ones[RANKS + (holdings & 3)]
    seen["down"][:, : holdings.shape[1]] = cards
    seen["held"] += cards.sum(axis=1, dtype=np.uint8)
    return rows


def _add_card(block: NDArray[np.uint8], card: Card | None) -> None:
    if card is not None:
        block[card.rank] += 1
        block[RANKS + card.suit] += 1


def _in_bets(chips: int, bet: int, most: int) -> int:
    return min(-(-chips // bet), most)


def _choices(view: View) -> list[int]:
    """Each move's number. Only the engine can tell a double bet from a single after an all-in."""
    choices = [choice_of(move.action) for move in view.moves]
    if view.rules.game.allows_double_bet(Street.FOURTH, view.cards):
        turns: list[Hand] = []
        for turn, (street, seat, action) in enumerate(view.moves):
            if street is Street.FOURTH and action.is_aggressive:
                turns = turns or Hand.turns_of(view)
                if numbered_actions(turns[turn].view(seat)).get(DOUBLE) == action:
                    choices[turn] = DOUBLE
    return choices
