"""A user's own bot, in a Python file."""

from __future__ import annotations

import sys
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from os.path import expanduser
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import cast

from doorcard.bots.bot import Bot, Learner
from doorcard.bots.validation import what_went_wrong
from doorcard.engine import SetupError

_NUMBERS = count(1)
# A cluster's worker plays on several threads, and a file must run only once.
_RUNNING = RLock()


class UnknownBotError(SetupError):
    """A name that no bot has, or a file that gives no bot."""


def names_a_file(name: str) -> bool:
    return name.endswith(".py") or any(mark in name for mark in ":/\\")


@dataclass(frozen=True, slots=True)
class BotFile:
    """It holds the file's text, so every worker plays the same bot even if the file is edited."""

    path: Path
    name: str
    source: bytes = field(repr=False)

    @classmethod
    def read(cls, address: str) -> BotFile:
        """Read ``path/to/bot.py:MyBot`` without running it."""
        # The last colon, because a Windows path has one of its own.
        file, _, name = address.rpartition(":")
        if not (file and name.isidentifier()):
            example = address if address.endswith(".py") else "path/to/bot.py"
            raise UnknownBotError(
                f"{address!r} needs both a file and a class, like {example}:MyBot."
            )
        path = Path(expanduser(file))
        try:
            return cls(path.resolve(), name, path.read_bytes())
        except OSError as error:
            raise UnknownBotError(f"Cannot read {file}: {error.strerror}.") from None

    def new_bot(self) -> Bot:
        """A new instance of the class, or the object itself if the name is not a class's."""
        with _RUNNING:
            contents = vars(_run(self.path, self.source))
        if self.name not in contents:
            bots = [
                name
                for name, value in contents.items()
                if _can_act(value) and value is not Bot and value is not Learner
            ]
            advice = f"choose {', '.join(bots)}" if bots else "nothing in it has an act method"
            raise UnknownBotError(f"{self.path.name} has no {self.name}: {advice}.")
        found = contents[self.name]
        if not _can_act(found):
            raise UnknownBotError(
                f"{self.name} in {self.path.name} is no bot: give it a method act(self, view, rng)."
            )
        try:
            return cast(Bot, found() if isinstance(found, type) else found)
        except (Exception, SystemExit) as error:
            raise UnknownBotError(f"{self.name}() raised {what_went_wrong(error)}.") from error


def _can_act(thing: object) -> bool:
    return callable(getattr(thing, "act", None))


@cache
def _run(path: Path, source: bytes) -> ModuleType:
    # A name of its own, and the end of the search path, so that a random.py hides nothing.
    module = ModuleType(f"doorcard_bot_{next(_NUMBERS)}")
    module.__file__ = str(path)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    # Dataclasses and pickle look a class's module up by name.
    sys.modules[module.__name__] = module
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[module.__name__]
        raise UnknownBotError(f"Cannot load {path.name}: {what_went_wrong(error)}.") from error
    return module
