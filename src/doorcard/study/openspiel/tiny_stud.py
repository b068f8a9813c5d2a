"""``doorcard_tiny_stud``: three-card stud with nine cards, small enough to solve exactly."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from doorcard import engine
from doorcard.cards import Card
from doorcard.cards.card import CARDS, RANKS
from doorcard.engine import Rules, Stakes, StreetDeal, View
from doorcard.engine.deals import ShortDeal
from doorcard.sim.choices import DOUBLE, choice_of
from doorcard.study.openspiel.game import Game, game_type
from doorcard.study.openspiel.variant import Variant

_DEAL = ShortDeal((StreetDeal(("down", "up"), "small"), StreetDeal(("up",), "big")))
_GAME = engine.Game("tiny-stud", "Tiny Stud", _DEAL)
_STAKES = Stakes(ante=1, bring_in=1, small_bet=2, big_bet=4)
_PLAYERS, _JACK, _RANKS, _COPIES = 2, RANKS.index("J"), 3, 3


class TinyVariant(Variant):
    """Three jacks, three queens and three kings. Suits would make the tree 118 times as wide."""

    DECK = tuple(rank for rank in range(_RANKS) for _ in range(_COPIES))
    KEEPS_TREE = True

    def card(self, outcome: int, place: int) -> Card:
        # The engine needs a suit. One that follows from the card's place gives nothing away, and
        # leaves equal door cards equal, so that the tie goes to the lower seat.
        return CARDS[4 * (_JACK + outcome) + place]

    def outcome(self, card: Card) -> int:
        return card.rank - _JACK

    def text(self, card: Card | None) -> str:
        return "?" if card is None else RANKS[card.rank]

    def tensor(self, view: View, recalls: bool) -> dict[str, NDArray[Any]]:
        seats, cards = np.arange(_PLAYERS), np.zeros((_PLAYERS, _DEAL.max_cards, _RANKS))
        for seat, held in enumerate(view.cards):
            for place, card in enumerate(held):
                if card is not None:
                    cards[seat, place, self.outcome(card)] = 1
        parts = {"player": seats == view.seat, "cards": cards}
        if not recalls:
            return parts | {"put_in": np.array(view.put_in), "to_act": seats == view.to_act}
        betting = np.zeros((len(_GAME.streets), self.most_moves_in_a_round, DOUBLE))
        for street, rows in zip(_GAME.streets, betting, strict=True):
            moves = [move for move in view.moves if move.street is street]
            for row, move in zip(rows, moves, strict=False):
                row[choice_of(move.action)] = 1
        return parts | {"betting": betting}


class TinyStudGame(Game):
    TYPE = game_type("doorcard_tiny_stud", "Tiny Stud", range(2, 3), {"max_raises": 0})
    ACTIONS = DOUBLE

    @staticmethod
    def variant_for(max_raises: int) -> Variant:
        rules = Rules("tiny", _GAME, max_raises=max_raises)
        # Enough that nobody is ever all-in.
        chips = (max_raises + 2) * (_STAKES.small_bet + _STAKES.big_bet)
        return TinyVariant(rules, _STAKES, _PLAYERS, chips)
