"""Asks a bot that cannot be trusted to work, and says in one line how it failed."""

from __future__ import annotations

import random
import reprlib
import traceback
from pathlib import Path

from doorcard.bots.bot import Bot, Learner
from doorcard.engine import Action, View


class BotError(Exception):
    """A bot raised an error, or chose something other than a legal action."""

    def __init__(self, message: str, view: View) -> None:
        # Both go to the base class, so that the error can be pickled back from a worker.
        super().__init__(message, view)
        self.view = view
        """What the bot was given."""

    def __str__(self) -> str:
        return str(self.args[0])


def legal_action(bot: Bot, name: str, view: View, rng: random.Random) -> Action:
    """The bot's choice, or a :class:`BotError` that calls it ``name``."""
    try:
        action: object = bot.act(view, rng)
    except (Exception, SystemExit) as error:
        raise BotError(f"{name} raised {what_went_wrong(error)}.", view) from error
    legal = view.legal_actions
    if not isinstance(action, Action):
        returned = " ".join(reprlib.repr(action).split())
        raise BotError(f"{name} returned {returned}, not an Action from view.legal_actions.", view)
    if action not in legal:
        choices = ", ".join(map(str, legal))
        raise BotError(f"{name} chose {action}, which is not legal: it had {choices}.", view)
    return legal[legal.index(action)]


def tell_ending(bot: Bot, name: str, view: View) -> None:
    """Gives a :class:`Learner` its seat's view of a finished hand. Any other bot is not told."""
    if isinstance(bot, Learner):
        try:
            bot.hand_ended(view)
        except (Exception, SystemExit) as error:
            raise BotError(f"{name}'s hand_ended raised {what_went_wrong(error)}.", view) from error


def what_went_wrong(error: BaseException) -> str:
    """An error and its place, like "KeyError: 3 (bot.py, line 7)"."""
    if isinstance(error, SyntaxError) and error.filename:
        detail, places = error.msg, [(error.filename, error.lineno)]
    else:
        # The first frame is ours, where the error was caught.
        frames = traceback.extract_tb(error.__traceback__)[1:]
        detail, places = str(error), [(frame.filename, frame.lineno) for frame in frames]
    detail = " ".join(detail.split()).rstrip(".")
    what = f"{type(error).__name__}: {detail}" if detail else type(error).__name__
    if not places:
        return what
    # The writer's own last line is more use than one deep inside a library that it called.
    folder = Path(places[0][0]).parent
    file, line = [place for place in places if Path(place[0]).parent == folder][-1]
    return f"{what} ({Path(file).name}, line {line})"
