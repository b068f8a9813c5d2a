"""A hand whose cards are dealt one at a time, by chance nodes.

The engine deals a street as soon as a round ends. So it is given a recorded deck, in which the
cards to come are unknown, and those that it leaves unknown are the ones that chance owes.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from doorcard.cards import Card, Deck, Holding
from doorcard.engine import Action, Hand, IllegalActionError, View
from doorcard.sim.choices import numbered_actions
from doorcard.study.openspiel.variant import Variant

_COMMUNITY = -1


@dataclass(eq=False)
class Position:
    """Never changed once made, so a state and all its clones can share one."""

    variant: Variant
    hand: Hand
    deck: Deck
    """The cards dealt so far, as a record."""
    left: tuple[int, ...]
    """The chance outcome of each card not yet dealt."""
    due: tuple[int, ...]
    """The seats that get the next cards, before anybody acts."""
    _next: dict[int, Position] = field(default_factory=dict, init=False)
    texts: dict[object, str] = field(default_factory=dict, init=False)
    """The strings that observers have already made of it."""

    @classmethod
    def start(cls, variant: Variant) -> Position:
        deck = Deck((), ((),) * variant.players)
        hand = _deal(variant, deck)
        return cls(variant, hand, deck, variant.DECK, _due(hand, deck))

    @cached_property
    def choices(self) -> dict[int, Action]:
        """The legal actions of the seat to act, by their numbers."""
        return numbered_actions(self.view(self.hand.to_act))

    @cached_property
    def chances(self) -> tuple[tuple[int, float], ...]:
        """Each outcome that can be dealt next, with its probability."""
        left = len(self.left)
        return tuple([(outcome, count / left) for outcome, count in Counter(self.left).items()])

    def after(self, number: int) -> Position:
        """The position after a chance outcome or a player's action."""
        if (position := self._next.get(number)) is None:
            position = self._after_card(number) if self.due else self._after_action(number)
            if self.variant.KEEPS_TREE:
                self._next[number] = position
        return position

    def view(self, seat: int | None) -> View:
        """What a seat has seen. While cards are due, nobody is to act and no bets are out."""
        hand = self.hand
        if not self.due:
            return hand.view(seat)
        face_down = hand.rules.game.deal.face_down
        return View(
            seat=seat,
            rules=hand.rules,
            stakes=hand.stakes,
            street=hand.street,
            cards=tuple(
                cards if owner == seat else face_down(cards)
                for owner, cards in enumerate(self.deck.reserved)
            ),
            community=None,
            starting_stacks=hand.starting_stacks,
            stacks=hand.stacks,
            bets=(0,) * len(hand.stacks),
            price=0,
            in_hand=hand.in_hand,
            to_act=None,
            legal_actions=(),
            moves=hand.moves,
            mucked=(),
            turned_up=(),
            outcome=None,
        )

    def resampled(self, seat: int, uniform: Callable[[], float]) -> Iterator[int]:
        """The chance outcomes so far, with each card that a seat has not seen drawn afresh."""
        view, outcome = self.view(seat), self.variant.outcome
        unseen = list(self.variant.DECK)
        for seen in view.seen_cards:
            unseen.remove(outcome(seen))
        for owner, place in _dealing_order(view.cards):
            if (card := view.cards[owner][place]) is not None:
                yield outcome(card)
            else:
                # A sampler may give exactly 1.
                yield unseen.pop(min(int(uniform() * len(unseen)), len(unseen) - 1))
        if view.community is not None:
            yield outcome(view.community)

    def dealt_by(self, outcome: int) -> Card:
        return self.variant.card(outcome, len(self.deck.reserved[self.due[0]]) if self.due else 0)

    def _after_card(self, outcome: int) -> Position:
        if outcome not in self.left:
            raise IllegalActionError(f"Chance outcome {outcome} is no card that is left to deal.")
        hand, seat, due, at = self.hand, self.due[0], self.due[1:], self.left.index(outcome)
        if seat == _COMMUNITY:
            deck = replace(self.deck, community=self.dealt_by(outcome))
        else:
            cards = list(self.deck.reserved)
            cards[seat] += (self.dealt_by(outcome),)
            deck = Deck((), tuple(cards))
        if not due:
            # The new cards decide who opens and for how much, so the engine plays up to them again.
            hand = _deal(self.variant, deck)
            for move in self.hand.moves:
                hand = hand.apply(move.action)
        return Position(self.variant, hand, deck, self.left[:at] + self.left[at + 1 :], due)

    def _after_action(self, number: int) -> Position:
        if number not in self.choices:
            choices = ", ".join(f"{number} ({choice})" for number, choice in self.choices.items())
            advice = f"choose {choices}" if choices else "the hand is over"
            raise IllegalActionError(f"Action {number} is not legal now: {advice}.")
        hand = self.hand.apply(self.choices[number])
        due = () if hand.street is self.hand.street else _due(hand, self.deck)
        return Position(self.variant, hand, self.deck, self.left, due)

    def __deepcopy__(self, memo: object) -> Position:
        # OpenSpiel clones a state by a deep copy of its attributes.
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # And serializes it by pickling them, which must leave out the tree below.
        return Position, (self.variant, self.hand, self.deck, self.left, self.due)


def _deal(variant: Variant, deck: Deck) -> Hand:
    return Hand.deal(variant.rules, variant.stakes, [variant.chips] * variant.players, deck)


def _due(hand: Hand, deck: Deck) -> tuple[int, ...]:
    due = [seat for seat, place in _dealing_order(hand.cards) if place >= len(deck.reserved[seat])]
    # A street is numbered by a seat's cards, so a seat that is short of one shares the last.
    is_shared = len(hand.cards[hand.in_hand[0]]) < hand.street
    return (*due, _COMMUNITY) if is_shared else tuple(due)


def _dealing_order(cards: tuple[Holding, ...]) -> Iterator[tuple[int, int]]:
    """Each card's seat and its place in that seat's hand: one at a time, clockwise from seat 0."""
    for place in range(max(map(len, cards))):
        yield from ((seat, place) for seat, held in enumerate(cards) if place < len(held))
