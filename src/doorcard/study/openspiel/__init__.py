"""Importing this registers ``doorcard_stud`` and ``doorcard_tiny_stud`` with OpenSpiel."""

try:
    import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]
except ImportError as error:
    raise ImportError(
        "The OpenSpiel games need the openspiel extra: install 'doorcard[openspiel]'."
    ) from error

from doorcard.study.openspiel.stud import StudGame
from doorcard.study.openspiel.tiny_stud import TinyStudGame

__all__ = ["StudGame", "TinyStudGame"]

pyspiel.register_game(StudGame.TYPE, StudGame)
pyspiel.register_game(TinyStudGame.TYPE, TinyStudGame)
