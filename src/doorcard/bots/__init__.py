"""Players that turn a view into an action."""

from doorcard.bots.bot import Bot, Policy, PolicyBot
from doorcard.bots.loading import BOT_NAMES, UnknownBotError, house_bot, load_bot

__all__ = ["BOT_NAMES", "Bot", "Policy", "PolicyBot", "UnknownBotError", "house_bot", "load_bot"]
