"""Duplicate deals between a bot and its best response, refereed by the engine."""

from __future__ import annotations

import random
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from doorcard.bots.policies import OpenBot
from doorcard.bots.validation import BotError
from doorcard.engine import (
    Action,
    ActionKind,
    Hand,
    Rules,
    SetupError,
    Stakes,
    Street,
    View,
    require_standard,
)
from doorcard.odds.holdings import own_holding
from doorcard.study.best_response.forecast import Example
from doorcard.study.best_response.leaks import Comparison, compare
from doorcard.study.best_response.lookahead import Method, Spot
from doorcard.study.best_response.reading import Reading, Subject, reading_of
from doorcard.study.best_response.responder import Responder
from doorcard.study.match.duplicate import STACK_BIG_BETS, duplicate_deck
from doorcard.study.match.luck import first_seats_luck

_ROUNDING = 1e-3
"""A network may round one row differently alone than in a batch, and a softmax magnifies that."""


class Deviation(NamedTuple):
    """A time that the responder did something other than check or call."""

    street: Street
    play: str
    gain: float
    """The chips that it expected to gain by it."""
    folds: float
    """The chance that the bot would fold in reply."""


class Played(NamedTuple):
    """One hand, from the responder's side."""

    chips: int
    estimate: float
    examples: list[Example]
    deviations: list[Deviation]
    comparisons: list[Comparison]


@dataclass(frozen=True, slots=True)
class Duel:
    """Everything that decides the result. Each deal can be played alone, anywhere."""

    bot: OpenBot | Subject
    seed: int | str
    method: Method = field(default_factory=Method)
    rules: Rules = field(default_factory=Rules.named)
    stakes: Stakes = field(default_factory=Stakes)
    exploration: float = 0.0
    """How often the responder stays in or raises at random before the river, to fit a forecast."""
    finds_leaks: bool = False
    """Whether each of the bot's choices is compared with the expert's."""

    def __post_init__(self) -> None:
        require_standard(self.rules.game, "The best response")
        if not (isinstance(self.bot, Subject) or hasattr(self.bot, "policy")):
            raise SetupError("A duel takes a bot that has a policy, such as load_bot('regular').")

    def play_deal(self, deal: int) -> tuple[Played, Played]:
        """The same cards, with the responder in each seat."""
        deck = duplicate_deck(2, f"{self.seed}/{deal}/cards")
        hand = Hand.deal(self.rules, self.stakes, [STACK_BIG_BETS * self.stakes.big_bet] * 2, deck)
        return self.play_hand(hand, 0, deal), self.play_hand(hand, 1, deal)

    def play_hand(self, hand: Hand, seat: int, deal: int) -> Played:
        sampling = random.Random(f"{self.seed}/{deal}/responder {seat}")
        mixing = random.Random(f"{self.seed}/{deal}/seat {1 - seat}")
        bot = reading_of(self.bot, f"{self.seed}/{deal}/reading {seat}")
        responder = Responder(hand.view(seat), bot, self.method, sampling)
        turns, deviations = [hand], []
        comparisons: list[Comparison] = []
        while hand.outcome is None:
            if responder.spot.ends_street:
                responder.see(hand.view(seat))
            spot = responder.spot
            if hand.to_act != seat:
                view = hand.view(hand.to_act)
                action = _bots_action(bot, view, spot, mixing)
                if self.finds_leaks:
                    played = None if bot.is_exact else (_rows_of(view, spot)[0], action)
                    comparisons += compare(spot, played)
            elif hand.street < Street.SEVENTH and sampling.random() < self.exploration:
                action = sampling.choice(
                    [a for a in hand.legal_actions if a.kind is not ActionKind.FOLD]
                )
            elif (action := spot.choice) != spot.passive:
                deviations.append(_deviation(spot))
            responder.follow(action)
            turns.append(hand := hand.apply(action))
        chips, estimate = hand.outcome.net[seat], responder.estimate
        if not bot.is_exact:
            # The responder's own estimate would hold its mistakes about the bot's range.
            luck = first_seats_luck(turns, f"{self.seed}/{deal}/luck") * self.stakes.big_bet
            estimate = chips + (luck if seat else -luck)
        return Played(chips, estimate, responder.examples(), deviations, comparisons)


def _bots_action(bot: Reading, view: View, spot: Spot, rng: random.Random) -> Action:
    """From the bot's real view. The responder's estimate is unbiased only if the range agrees."""
    if not bot.is_exact:
        return bot.act(view, rng)
    policy, (_, actions, chances) = bot.policy(view), spot.replies
    foreseen = chances[_rows_of(view, spot)]
    if len(foreseen) != 1 or np.abs(foreseen - [policy[a] for a in actions]).max() > _ROUNDING:
        raise BotError(
            "The bot's policy is not the one that it gave for these cards among all holdings: "
            "it must depend only on the view, and not on the order of the down cards.",
            view,
        )
    return rng.choices(actions, foreseen[0].tolist())[0]


def _rows_of(view: View, spot: Spot) -> list[int]:
    """Where the bot's real holding is among the replies."""
    rows = (spot.replies.holdings == np.sort(own_holding(view))).all(axis=1)
    return list(map(int, np.flatnonzero(rows)))


def _deviation(spot: Spot) -> Deviation:
    action, after = spot.choice, spot.after(spot.choice)
    gain = after.value - spot.after(spot.passive).value
    if not action.is_aggressive:
        return Deviation(spot.setting.street, "fold", gain, 0.0)
    folds = sum(p for reply, p in after.reply_chances.items() if reply.kind is ActionKind.FOLD)
    size = "raise" if action.kind is ActionKind.RAISE else "bet"
    standing = "ahead" if spot.share > 0.5 else "behind"
    return Deviation(spot.setting.street, f"{size} when {standing}", gain, folds)
