"""What a player wins heads-up who copies a bot through fifth street, and then responds exactly."""

from __future__ import annotations

import random
from dataclasses import replace
from functools import partial

from doorcard.bots.policies import OpenBot, policies
from doorcard.cards import Deck
from doorcard.engine import Hand, Rules, Stakes, Street, View
from doorcard.odds.masks import WHOLE_DECK, mask_of
from doorcard.odds.ranges import Range
from doorcard.solver.best_response import exploitability
from doorcard.study.match.duplicate import STACK_BIG_BETS
from doorcard.study.match.scores import WinRate


def late_street_loss(bot: OpenBot, rules: Rules, hands: int, seed: int | str) -> WinRate:
    """Each hand that the bot plays against itself to sixth street counts for every holding."""
    stakes = Stakes()
    gains = [_gain(bot, rules, stakes, f"{seed}/{deal}") for deal in range(hands)]
    return WinRate.of(sum(gains), sum(gain * gain for gain in gains), hands, hands, stakes.big_bet)


def _gain(bot: OpenBot, rules: Rules, stakes: Stakes, seed: str) -> float:
    rng, stacks = random.Random(seed), [STACK_BIG_BETS * stakes.big_bet] * 2
    hand = Hand.deal(rules, stakes, stacks, Deck.shuffled(f"{seed}/cards"))
    while hand.to_act is not None and hand.street < Street.SIXTH:
        policy = bot.policy(hand.view(hand.to_act))
        hand = hand.apply(rng.choices(list(policy), list(policy.values()))[0])
    if hand.to_act is None:
        return 0.0
    view = hand.view(None)
    return view.pot * exploitability(view, _true_ranges(bot, view), partial(policies, bot))


def _true_ranges(bot: OpenBot, view: View) -> dict[int, Range]:
    """From what the bot says that it plays, whatever it may believe about its own range."""
    held = Range.any_cards(WHOLE_DECK ^ mask_of(view.seen_cards), 2)
    ranges = dict.fromkeys(view.in_hand, held)
    for turn, (_, seat, action) in zip(Hand.turns_of(view), view.moves, strict=False):
        chances = policies(bot, turn.view(None), held.holdings).of(action)
        ranges[seat] = replace(held, weights=ranges[seat].weights * chances)
    return ranges
