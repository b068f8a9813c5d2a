"""The cards on the table, street by street."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from doorcard.cards import Card, Deck, Holding
from doorcard.engine.rules import Rules
from doorcard.engine.stakes import Stakes
from doorcard.engine.streets import Street

_NEXT = dict(zip(Street, list(Street)[1:], strict=False))


class Board(NamedTuple):
    """The part of a hand that betting does not change."""

    rules: Rules
    stakes: Stakes
    starting_stacks: tuple[int, ...]
    deck: Deck
    street: Street
    cards: tuple[Holding, ...]
    community: Card | None = None

    @classmethod
    def third_street(
        cls, rules: Rules, stakes: Stakes, stacks: tuple[int, ...], deck: Deck
    ) -> Board:
        cards = deck.deal(((),) * len(stacks), range(len(stacks)), count=3)
        return cls(rules, stakes, stacks, deck, Street.THIRD, cards)

    def next_street(self, in_hand: Sequence[int]) -> Board:
        rules, stakes, stacks, deck, street, cards, community = self
        if street == 6 and 52 - rules.cards_held_back - sum(map(len, cards)) < len(in_hand):
            community = deck.deal_community(cards)
        else:
            cards = deck.deal(cards, in_hand)
        return Board(rules, stakes, stacks, deck, _NEXT[street], cards, community)

    def bet_sizes(self) -> tuple[int, ...]:
        stakes = self.stakes
        if self.street > 4:
            return (stakes.big_bet,)
        if self.street == 4 and self.rules.game.open_pair_doubles and open_pairs(self.cards):
            return (stakes.small_bet, stakes.big_bet)
        return (stakes.small_bet,)


def open_pairs(cards: Sequence[Holding]) -> list[int]:
    """The seats that fourth street paired. An up card missing from a record may have done so."""
    seats = []
    for seat, holding in enumerate(cards):
        if len(holding) > 3:
            door, fourth = holding[2], holding[3]
            if door is None or fourth is None or door.rank == fourth.rank:
                seats.append(seat)
    return seats
