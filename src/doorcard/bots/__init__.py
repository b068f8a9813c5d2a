"""Players that turn a view into an action."""

from doorcard.bots import novice, regular
from doorcard.bots.bot import Bot, Policy, PolicyBot

__all__ = ["BOT_NAMES", "Bot", "Policy", "PolicyBot", "UnknownBotError", "load_bot"]

_BOTS = {
    bot.name: bot
    for bot in (PolicyBot("novice", novice.decide), PolicyBot("regular", regular.decide))
}
BOT_NAMES = tuple(_BOTS)


class UnknownBotError(ValueError):
    """A name that no bot has."""


def load_bot(name: str) -> PolicyBot:
    """The bot of that name. It keeps no state, so one can play any number of seats."""
    if name not in BOT_NAMES:
        raise UnknownBotError(f"There is no bot {name!r}: choose {', '.join(BOT_NAMES)}.")
    return _BOTS[name]
