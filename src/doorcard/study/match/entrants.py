"""Who plays in a match."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from doorcard.bots import BOT_NAMES, Bot, Learner, UnknownBotError, house_bot, plays_as
from doorcard.bots.bot_file import BotFile, names_a_file
from doorcard.bots.policy_bot import PolicyBot
from doorcard.bots.validation import tell_ending
from doorcard.engine import Game, View
from doorcard.study.match.panel import PANEL


@dataclass(frozen=True, slots=True)
class Entrant:
    """One seat's bot, in a form that can be sent to a worker unless it learns."""

    name: str
    origin: str | BotFile | Bot
    learner: Learner | None = None
    """For a bot with ``hand_ended``, the instance that plays all its hands."""

    @classmethod
    def of(cls, bot: str | Bot) -> Entrant:
        """From a built-in bot's name, ``path/to/bot.py:MyBot``, or a bot."""
        return cls(_name_of(bot), _origin(bot)).afresh()

    def afresh(self) -> Entrant:
        """With nothing learned, if it comes from a class. A file that gives no bot is refused."""
        bot = self.new_bot()
        return replace(self, learner=bot if isinstance(bot, Learner) else None)

    @property
    def label(self) -> str:
        """The name without its file, for where there is little room."""
        return self.origin.name if isinstance(self.origin, BotFile) else self.name

    def warm_up(self) -> None:
        if isinstance(bot := self.for_a_hand(), PolicyBot) and bot.warm_up:
            bot.warm_up()

    def seated_in(self, game: Game) -> Bot:
        """The bot for a hand at a table, where ``expert`` may have to play as ``regular``."""
        if isinstance(self.origin, str):
            return replace(self, origin=plays_as(self.origin, game)).new_bot()
        return self.for_a_hand()

    def for_a_hand(self) -> Bot:
        return self.new_bot() if self.learner is None else self.learner

    def hand_ended(self, view: View) -> None:
        """Passes on its seat's last view, if it learns. Raises BotError if the bot fails."""
        if self.learner is not None:
            tell_ending(self.learner, self.name, view)

    def new_bot(self) -> Bot:
        if isinstance(self.origin, str):
            return PANEL.get(self.origin) or house_bot(self.origin)
        return self.origin.new_bot() if isinstance(self.origin, BotFile) else self.origin


def enter(bots: Sequence[str | Bot]) -> tuple[Entrant, ...]:
    """An entrant for each bot. Those that share a name are numbered."""
    entrants = [Entrant.of(bot) for bot in bots]
    names = [entrant.name for entrant in entrants]
    for place, name in enumerate(names):
        if names.count(name) > 1:
            number = names[: place + 1].count(name)
            entrants[place] = replace(entrants[place], name=f"{name} #{number}")
    return tuple(entrants)


def _name_of(bot: str | Bot) -> str:
    if isinstance(bot, str):
        return bot if names_a_file(bot) else bot.lower()
    return str(getattr(bot, "name", type(bot).__name__))


def _origin(bot: str | Bot) -> str | BotFile | Bot:
    if not isinstance(bot, str):
        return bot
    if names_a_file(bot):
        return BotFile.read(bot)
    names = (*BOT_NAMES, *PANEL)
    if bot.lower() not in names:
        raise UnknownBotError(
            f"There is no bot {bot!r}: choose {', '.join(names)}, or path/to/bot.py:MyBot."
        )
    return bot.lower()
