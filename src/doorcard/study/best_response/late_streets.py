"""What a player wins heads-up who copies a bot until a late street, and then responds exactly."""

from __future__ import annotations

import random
from dataclasses import replace
from itertools import combinations

import numpy as np

from doorcard.bots.policies import OpenBot
from doorcard.cards import Deck
from doorcard.engine import Hand, Move, Rules, Stakes, Street, View
from doorcard.odds.holdings import Policies, blind_view
from doorcard.odds.masks import WHOLE_DECK, Holdings, mask_of, masks_of
from doorcard.odds.ranges import Range
from doorcard.solver.best_response import Strategy, exploitability
from doorcard.study.best_response.reading import DOUBT, Reading, Subject, reading_of
from doorcard.study.match.duplicate import STACK_BIG_BETS

LATE_STREETS = (Street.SIXTH, Street.SEVENTH)


def late_street_gains(
    bot: OpenBot | Subject, rules: Rules, stakes: Stakes, seed: str
) -> dict[Street, float]:
    """The chips gained by taking over at each late street, in one hand of the bot against itself.

    A hand that gets so far counts for every holding that would have been played the same way.
    """
    rng, stacks = random.Random(seed), [STACK_BIG_BETS * stakes.big_bet] * 2
    hand = Hand.deal(rules, stakes, stacks, Deck.shuffled(f"{seed}/cards"))
    seats = [reading_of(bot, f"{seed}/seat {seat}") for seat in (0, 1)]
    gains = dict.fromkeys(LATE_STREETS, 0.0)
    for street in LATE_STREETS:
        while hand.to_act is not None and hand.street < street:
            hand = hand.apply(seats[hand.to_act].act(hand.view(hand.to_act), rng))
        if hand.to_act is not None:
            view = hand.view(None)
            ranges = _true_ranges(seats[0].policies, view)
            gains[street] = view.pot * exploitability(view, ranges, _Pruned(seats[0]))
    return gains


class _Pruned:
    """Asks a bot only about holdings that its own last action left it with."""

    def __init__(self, bot: Reading) -> None:
        self._bot, self._least = bot, 0 if bot.is_exact else 2 * DOUBT
        self._left: dict[tuple[Move, ...], Holdings] = {}

    def __call__(self, view: View, holdings: Holdings) -> Policies:
        blind = blind_view(view)
        seat, actions, moves = blind.seat or 0, blind.legal_actions, view.moves
        own = max((n for n, move in enumerate(moves, 1) if move.seat == seat), default=0)
        live = np.ones(len(holdings), bool)
        if (left := self._left.get(moves[:own])) is not None:
            # On the river, any two of the three down cards may be those held before.
            parts = combinations(range(holdings.shape[1]), left.shape[1])
            earlier = [masks_of(holdings.take(part, axis=1)) for part in parts]
            live &= np.isin(earlier, masks_of(left)).any(axis=0)
        chances = np.full((len(holdings), len(actions)), 1 / len(actions))
        if live.any():
            chances[live] = self._bot.policies(blind, holdings[live]).chances
        for action, column in zip(actions, chances.T, strict=True):
            taken = holdings[live & (column > self._least)]
            self._left[(*moves, Move(view.street, seat, action))] = taken
        return Policies(holdings, actions, chances)


def _true_ranges(strategy: Strategy, view: View) -> dict[int, Range]:
    """From what the bot says that it plays, whatever it may believe about its own range."""
    held = Range.any_cards(WHOLE_DECK ^ mask_of(view.seen_cards), 2)
    ranges = dict.fromkeys(view.in_hand, held)
    for turn, (_, seat, action) in zip(Hand.turns_of(view), view.moves, strict=False):
        chances = strategy(turn.view(None), held.holdings).of(action)
        ranges[seat] = replace(held, weights=ranges[seat].weights * chances)
    return ranges
