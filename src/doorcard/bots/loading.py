"""Finds a bot by its name."""

from __future__ import annotations

from typing import TYPE_CHECKING

from doorcard.bots.bot import Bot, Plan
from doorcard.bots.bot_file import BotFile, UnknownBotError, names_a_file
from doorcard.bots.novice import NOVICE
from doorcard.bots.policy_bot import PolicyBot
from doorcard.bots.regular import REGULAR
from doorcard.engine import View

if TYPE_CHECKING:
    from doorcard.bots.policies import Plans
    from doorcard.odds.masks import Holdings


def _ask_expert(view: View) -> Plan:
    # NumPy and Numba take half a second to import, so they wait until the expert has a turn.
    from doorcard.bots.expert import decide

    return decide(view)


def _ask_expert_about_all(blind: View, holdings: Holdings) -> Plans:
    from doorcard.bots.expert import decide_all

    return decide_all(blind, holdings)


def _warm_up_expert() -> None:
    from doorcard.bots.expert import warm_up

    warm_up()


_EXPERT = PolicyBot("expert", _ask_expert, _ask_expert_about_all, _warm_up_expert)
_BOTS = {bot.name: bot for bot in (NOVICE, REGULAR, _EXPERT)}
BOT_NAMES = tuple(_BOTS)


def house_bot(name: str) -> PolicyBot:
    """One of our own bots, never a file. It keeps no state, so it can play any number of seats."""
    if name not in BOT_NAMES:
        raise UnknownBotError(f"There is no bot {name!r}: choose {', '.join(BOT_NAMES)}.")
    return _BOTS[name]


def load_bot(name: str) -> Bot:
    """One of our own bots, or the one at ``path/to/bot.py:MyBot``.

    That runs the file, so a name that came from anyone else belongs with :func:`house_bot`.
    """
    return BotFile.read(name).new_bot() if names_a_file(name) else house_bot(name)
