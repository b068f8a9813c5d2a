"""What a player wins heads-up who copies a bot until a late street, and then responds exactly."""

from __future__ import annotations

import random
from dataclasses import replace

from doorcard.bots.policies import OpenBot
from doorcard.cards import Deck
from doorcard.engine import Hand, Rules, Stakes, Street, View
from doorcard.odds.masks import WHOLE_DECK, mask_of
from doorcard.odds.ranges import Range
from doorcard.solver.best_response import Strategy, exploitability
from doorcard.study.best_response.reading import Subject, reading_of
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
    strategy, gains = seats[0].policies, dict.fromkeys(LATE_STREETS, 0.0)
    for street in LATE_STREETS:
        while hand.to_act is not None and hand.street < street:
            hand = hand.apply(seats[hand.to_act].act(hand.view(hand.to_act), rng))
        if hand.to_act is not None:
            view = hand.view(None)
            gains[street] = view.pot * exploitability(view, _true_ranges(strategy, view), strategy)
    return gains


def _true_ranges(strategy: Strategy, view: View) -> dict[int, Range]:
    """From what the bot says that it plays, whatever it may believe about its own range."""
    held = Range.any_cards(WHOLE_DECK ^ mask_of(view.seen_cards), 2)
    ranges = dict.fromkeys(view.in_hand, held)
    for turn, (_, seat, action) in zip(Hand.turns_of(view), view.moves, strict=False):
        chances = strategy(turn.view(None), held.holdings).of(action)
        ranges[seat] = replace(held, weights=ranges[seat].weights * chances)
    return ranges
