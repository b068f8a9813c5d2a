"""Finds a bot by its name."""

from __future__ import annotations

from typing import TYPE_CHECKING

from doorcard.bots import novice, regular
from doorcard.bots.bot import Bot, Plan, PolicyBot
from doorcard.bots.bot_file import BotFile, UnknownBotError, names_a_file
from doorcard.engine import View

if TYPE_CHECKING:
    from doorcard.bots.holdings import Holdings
    from doorcard.bots.policies import Plans

__all__ = ["BOT_NAMES", "UnknownBotError", "house_bot", "load_bot"]


def _ask_expert(view: View) -> Plan:
    # NumPy and Numba take half a second to import, so they wait until the expert has a turn.
    from doorcard.bots.expert import decide

    return decide(view)


def _ask_expert_about_all(blind: View, holdings: Holdings) -> Plans:
    from doorcard.bots.expert import decide_all

    return decide_all(blind, holdings)


_BOTS = {
    "novice": PolicyBot("novice", novice.decide, novice.decide_all),
    "regular": PolicyBot("regular", regular.decide, regular.decide_all),
    "expert": PolicyBot("expert", _ask_expert, _ask_expert_about_all),
}
BOT_NAMES = tuple(_BOTS)


def house_bot(name: str) -> PolicyBot:
    """One of our own bots, never a file. It keeps no state, so it can play any number of seats."""
    if name not in BOT_NAMES:
        raise UnknownBotError(f"There is no bot {name!r}: choose {', '.join(BOT_NAMES)}.")
    return _BOTS[name]


def load_bot(name: str) -> Bot:
    """A house bot, or the one at ``path/to/bot.py:MyBot``.

    That runs the file, so a name that came from anyone else belongs with :func:`house_bot`.
    """
    return BotFile.read(name).new_bot() if names_a_file(name) else house_bot(name)
