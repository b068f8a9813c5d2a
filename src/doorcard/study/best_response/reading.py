"""Reads a bot's strategy: with every holding where it can say, and otherwise from a sample."""

from __future__ import annotations

import random
from dataclasses import dataclass
from functools import partial
from inspect import isroutine
from typing import Any, Literal, cast

import numpy as np

from doorcard.bots import Bot, Policy
from doorcard.bots.buckets import rate_holdings
from doorcard.bots.by_strength import rater
from doorcard.bots.policies import OpenBot, checked_policies, policies
from doorcard.bots.validation import BotError, legal_action, what_went_wrong
from doorcard.cards import Card
from doorcard.engine import Action, View
from doorcard.odds.holdings import Policies, blind_view, own_holding, view_holding
from doorcard.odds.masks import Floats, Holdings
from doorcard.sim.choices import CHOICES, numbered_actions
from doorcard.solver.best_response import Strategy
from doorcard.study.best_response.watchdog import watched
from doorcard.study.match.entrants import Entrant

DOUBT = 0.001
"""The least chance that a sample gives an action, so that the bot can do nothing impossible."""
_NEIGHBOURS = np.array([1, 2, 3, 2, 1]) / 9
_OUT_OF_ORDER = (
    "This turn was not being played: a best response asks about many, in no order, "
    "so a bot cannot count on what it saw last."
)


@dataclass(frozen=True, slots=True)
class Subject:
    """A bot to be measured, and how its strategy is read. It can be sent to a worker."""

    entrant: Entrant
    asks: Literal["act", "policy", "policies"]
    samples: int | None = None
    """How many holdings it is asked about at each decision; None for all."""
    is_random: bool = False
    """Whether ``act`` gives different answers to one view."""
    why_sampled: str = ""


class Reading:
    """One seat's bot for one hand. What it might do is asked of a second instance."""

    def __init__(self, subject: Subject, seed: str) -> None:
        self._subject, self._name = subject, subject.entrant.name
        self._player, self._asked = subject.entrant.new_bot(), subject.entrant.new_bot()
        self._rng = random.Random(seed)
        self._samples: dict[tuple[tuple[Card, ...], bytes], tuple[Holdings, Floats]] = {}
        self.is_exact = subject.samples is None

    def act(self, view: View, rng: random.Random) -> Action:
        return self._act(self._player, view, rng)

    def policy(self, view: View) -> Policy:
        """With the down cards in the order dealt."""
        if self._subject.asks == "policy" or has_method(self._asked, "policy"):
            return dict(zip(view.legal_actions, self._policy(view), strict=True))
        _, actions, chances = self.ask(blind_view(view), own_holding(view))
        return dict(zip(actions, chances[0].tolist(), strict=True))

    def policies(self, view: View, holdings: Holdings) -> Policies:
        """From a sample, a holding is taken to be played like those of about its strength."""
        blind = blind_view(view)
        if self.is_exact:
            return self.ask(blind, holdings)
        sample, places = self._sample(blind, holdings)
        _, actions, chances = self.ask(blind, sample)
        if self._subject.is_random:
            padded = np.pad(chances, [(len(_NEIGHBOURS) // 2,), (0,)], "symmetric")
            chances = np.transpose([np.convolve(each, _NEIGHBOURS, "valid") for each in padded.T])
        spread = np.transpose([np.interp(places, range(len(sample)), each) for each in chances.T])
        return Policies(holdings, actions, DOUBT + (1 - DOUBT * len(actions)) * spread)

    def ask(self, blind: View, holdings: Holdings) -> Policies:
        """The bot's own answer for each of these holdings."""
        if self._subject.asks == "policies":
            return watched(self._name, blind, self._policies, blind, holdings)
        views = map(partial(view_holding, blind), holdings.tolist())
        if self._subject.asks == "policy":
            return checked_policies(blind, holdings, np.array([*map(self._policy, views)]))
        actions = blind.legal_actions
        try:
            taken = [actions.index(self._act(self._asked, view, self._rng)) for view in views]
        except BotError as error:
            raise BotError(f"{error} {_OUT_OF_ORDER}", error.view) from error.__cause__
        return Policies(holdings, actions, np.eye(len(actions))[taken])

    def _act(self, bot: Bot, view: View, rng: random.Random) -> Action:
        return watched(self._name, view, legal_action, bot, self._name, view, rng)

    def _policy(self, view: View) -> list[float]:
        policy = watched(self._name, view, self._call, "policy", view)
        try:
            return [float(policy.get(action, 0)) for action in view.legal_actions]
        except (AttributeError, TypeError, ValueError):
            wanted = "a dictionary of Actions and their chances"
            raise BotError(f"{self._name}'s policy must return {wanted}.", view) from None

    def _policies(self, blind: View, holdings: Holdings) -> Policies:
        if getattr(self._asked, "decide_all", None):
            return policies(cast(OpenBot, self._asked), blind, holdings)
        answer, count = self._call("policies", blind, holdings.copy()), len(blind.legal_actions)
        try:
            chances = np.asarray(getattr(answer, "chances", answer), np.float64)
            if chances.shape not in ((len(holdings), count), (len(holdings), CHOICES)):
                raise ValueError(f"its shape is {chances.shape}")
        except (TypeError, ValueError, RuntimeError) as error:
            raise BotError(
                f"{self._name}'s policies must return an array with a row for each of the "
                f"{len(holdings):,} holdings and a column for each legal action: {error}",
                blind,
            ) from None
        if chances.shape[1] != count:
            chances = chances[:, list(numbered_actions(blind))]
        return checked_policies(blind, holdings, chances)

    def _call(self, method: str, view: View, *more: object) -> Any:
        try:
            return getattr(self._asked, method)(view, *more)
        except (Exception, SystemExit) as error:
            message = f"{self._name}'s {method} raised {what_went_wrong(error)}."
            raise BotError(message, view) from error

    def _sample(self, blind: View, holdings: Holdings) -> tuple[Holdings, Floats]:
        """One holding from each equal band of strength, and each holding's place among those."""
        key = blind.own_cards, holdings.tobytes()
        if key not in self._samples:
            strengths = rate_holdings(blind, holdings, rater(blind))
            order = np.lexsort((*(holdings.T >> 2), strengths))
            count = min(self._subject.samples or 0, len(order))
            rng, width = np.random.default_rng(self._rng.getrandbits(64)), len(order) / count
            drawn = order[((np.arange(count) + rng.random(count)) * width).astype(int)]
            # Any of a holding's cards may have been the river.
            sample = rng.permuted(holdings[drawn], axis=1)
            self._samples[key] = sample, (np.argsort(order) + 0.5) / width - 0.5
        return self._samples[key]


def has_method(bot: Bot, name: str) -> bool:
    """Many bots keep a network or a table in ``self.policy``, which is not ours to call."""
    return isroutine(getattr(bot, name, None))


def reading_of(bot: OpenBot | Subject, seed: str) -> Reading:
    """A bot that is given as an object is taken at its word, and asked about every holding."""
    if not isinstance(bot, Subject):
        is_quick = getattr(bot, "decide_all", None)
        bot = Subject(Entrant.of(cast(Bot, bot)), "policies" if is_quick else "policy")
    return Reading(bot, seed)


def strategy_of(bot: OpenBot) -> Strategy:
    return bot.policies if isinstance(bot, Reading) else partial(policies, bot)
