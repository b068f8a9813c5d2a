"""Players that turn a view into an action."""

from doorcard.bots.bot import Bot, Learner, Policy
from doorcard.bots.bot_file import UnknownBotError
from doorcard.bots.loading import BOT_NAMES, house_bot, load_bot, plays_as
from doorcard.bots.policy_bot import PolicyBot

__all__ = [
    "BOT_NAMES",
    "Bot",
    "Learner",
    "Policy",
    "PolicyBot",
    "UnknownBotError",
    "house_bot",
    "load_bot",
    "plays_as",
]
