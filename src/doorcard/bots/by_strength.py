"""Makes a bot from a rule that goes only by the view and the strength of its own hand."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING, Any, TypeAlias

from doorcard.bots.bot import Plan, cards_to_come
from doorcard.bots.policy_bot import PolicyBot
from doorcard.bots.strength import strength
from doorcard.cards import Card
from doorcard.cards.packed import pack
from doorcard.engine import Hand, Rules, Stakes, View
from doorcard.odds.shares import is_standard

if TYPE_CHECKING:
    from doorcard.bots.policies import Plans
    from doorcard.odds.masks import Holdings


Rule: TypeAlias = Callable[[View, Any], tuple[Any, ...]]
"""Gives the parts of a plan, from one hand's strength or from an array of strengths."""
_DEALS = 400


def by_strength(name: str, rule: Rule, any_game: Rule | None = None) -> PolicyBot:
    """``any_game`` replaces the rule outside the three standard games."""
    return PolicyBot(name, partial(_decide, rule, any_game or rule), partial(_decide_all, rule))


def load_sampler() -> None:
    """Compiles or loads the kernel that bots need outside the three standard games."""
    hand = Hand.deal(Rules.named(game="baseball"), Stakes(), [100, 100])
    _sampled_strength(hand.view(hand.to_act))


def _decide(rule: Rule, any_game: Rule, view: View) -> Plan:
    if is_standard(view.rules.game):
        return Plan(*rule(view, rater(view)(())))
    return Plan(*any_game(view, _sampled_strength(view)))


def _sampled_strength(view: View) -> float:
    """The percentage of the pot that the hand wins heads-up, with most weight on the best board."""
    from doorcard.odds.any_game.sampled_hands import SampledHands

    hands = SampledHands(view, _DEALS)
    shares = [hands.chances(view.to_act or 0, [rival]).share for rival in view.opponents]
    return 50 * (min(shares) + fmean(shares))


def _decide_all(rule: Rule, blind: View, holdings: Holdings) -> Plans:
    from doorcard.bots.buckets import rate_holdings
    from doorcard.bots.policies import Plans

    return Plans(*rule(blind, rate_holdings(blind, holdings, rater(blind))))


def rater(view: View) -> Callable[[Sequence[Card]], int]:
    """Rates this seat's cards, together with any down cards that the view lacks."""
    game, own, to_come = view.rules.game, pack(view.own_cards), cards_to_come(view)
    return lambda down: strength(game, own + pack(down), to_come)
