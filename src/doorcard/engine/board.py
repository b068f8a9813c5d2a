"""The cards on the table, street by street."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

from doorcard.cards import Card, Deck, Holding
from doorcard.engine.rules import Rules
from doorcard.engine.stakes import Stakes
from doorcard.engine.streets import Street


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
    def first_street(
        cls, rules: Rules, stakes: Stakes, stacks: tuple[int, ...], deck: Deck
    ) -> Board:
        street = rules.game.streets[0]
        cards = _deal(rules, deck, street, ((),) * len(stacks), range(len(stacks)))
        return cls(rules, stakes, stacks, deck, street, cards)

    @property
    def is_complete(self) -> bool:
        return self.street is self.rules.game.streets[-1]

    def next_street(self, in_hand: Sequence[int]) -> Board:
        rules, stakes, stacks, deck, street, cards, community = self
        streets = rules.game.streets
        street = streets[streets.index(street) + 1]
        if street is streets[-1] and self._runs_short(len(in_hand)):
            community = deck.deal_community(cards)
        else:
            cards = _deal(rules, deck, street, cards, in_hand)
        return Board(rules, stakes, stacks, deck, street, cards, community)

    def bet_sizes(self) -> tuple[int, ...]:
        game, stakes = self.rules.game, self.stakes
        if game.deal.by_street[self.street].bet == "big":
            return (stakes.big_bet,)
        if game.allows_double_bet(self.street, self.cards):
            return (stakes.small_bet, stakes.big_bet)
        return (stakes.small_bet,)

    def is_known(self, seat: int) -> bool:
        """Whether a record has every card that decides what a seat's finished hand is worth."""
        game, cards = self.rules.game, self.cards[seat]
        if game.wild.follow and None in game.deal.up_cards_in_order(self.cards):
            return False
        has_last_card = len(cards) == game.deal.count(cards, self.street)
        return None not in cards and (has_last_card or self.community is not None)

    def _runs_short(self, players: int) -> bool:
        """Whether the deck may not cover the last card, and any extra cards that it earns."""
        deal = self.rules.game.deal
        needed, last = players, deal.streets[-1].cards
        if deal.extra_card_for and last == ("up",):
            needed += 4 - sum(map(deal.earns_extra_card, deal.up_cards_in_order(self.cards)))
        left = 52 - self.rules.cards_held_back - sum(map(len, self.cards))
        return len(last) == 1 and left < needed


def _deal(
    rules: Rules, deck: Deck, street: Street, cards: tuple[Holding, ...], seats: Sequence[int]
) -> tuple[Holding, ...]:
    deal = rules.game.deal
    cards = deck.deal(cards, seats, repeat(len(deal.by_street[street].cards)))
    if deal.extra_card_for:
        earned = [deal.count(cards[seat], street) - len(cards[seat]) for seat in seats]
        cards = deck.deal(cards, seats, earned)
    return cards
