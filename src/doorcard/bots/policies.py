"""A bot's chance of each action for many holdings at once. Importing this loads NumPy."""

from __future__ import annotations

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from doorcard.bots.bot import Policy, spread
from doorcard.bots.validation import BotError, what_went_wrong
from doorcard.engine import View, require_standard
from doorcard.odds.holdings import (
    Policies,
    blind_view,
    checked_holdings,
    possible_holdings,
    view_holding,
)
from doorcard.odds.masks import Flags, Floats, Holdings

_SLACK = 1e-4


class OpenBot(Protocol):
    """A bot that tells the chance of each of its actions."""

    def policy(self, view: View) -> Policy: ...


class Plans(NamedTuple):
    """A :class:`Plan` for each holding. A single value stands for the same in all."""

    attack: Floats | float = 0.0
    stay: Floats | float = 1.0
    double: Floats | Flags | float = True


def policies(bot: OpenBot, view: View, holdings: ArrayLike | None = None) -> Policies:
    """How the bot would play the seat to act with each holding. The view may be anyone's.

    By default the holdings are all those that the view allows.
    """
    require_standard(view.rules.game, "policies()")
    blind = blind_view(view)
    rows = possible_holdings(view) if holdings is None else checked_holdings(blind, holdings)
    actions = blind.legal_actions
    chances = np.zeros((len(rows), len(actions)))
    if len(rows) and (decide_all := getattr(bot, "decide_all", None)):
        try:
            for action, chance in spread(actions, *decide_all(blind, rows)):
                chances[:, actions.index(action)] += chance
        except Exception as error:
            raise BotError(
                f"The bot's decide_all raised {what_went_wrong(error)}.", blind
            ) from error
    else:
        for row, holding in zip(chances, rows.tolist(), strict=True):
            seen = view_holding(blind, holding)
            try:
                policy = bot.policy(seen)
                row[:] = [policy.get(action, 0.0) for action in actions]
            except Exception as error:
                raise BotError(
                    f"The bot's policy raised {what_went_wrong(error)}.", seen
                ) from error
    return checked_policies(blind, rows, chances)


def checked_policies(blind: View, rows: Holdings, chances: Floats) -> Policies:
    """Raises BotError unless each row gives the legal actions chances that sum to 1."""
    actions = blind.legal_actions
    valid = (chances >= -_SLACK).all(axis=1) & (abs(chances.sum(axis=1) - 1) <= _SLACK)
    if not valid.all():
        bad = int(valid.argmin())
        given = ", ".join(f"{a}: {p:g}" for a, p in zip(actions, chances[bad], strict=True))
        raise BotError(
            f"A policy gives legal Actions chances that sum to 1, but the bot's has {given}.",
            view_holding(blind, rows[bad].tolist()),
        )
    return Policies(rows, actions, chances)
