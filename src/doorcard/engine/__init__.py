"""One hand of stud: rules, betting, pots, and what a seat sees. No I/O, clock or randomness."""

from doorcard.engine.actions import Action, ActionKind, Move
from doorcard.engine.errors import (
    IllegalActionError,
    InvalidActionError,
    SetupError,
    UnknownCardsError,
)
from doorcard.engine.games import GAMES, Game
from doorcard.engine.hand import MAX_PLAYERS, MIN_PLAYERS, Hand
from doorcard.engine.pots import Pot
from doorcard.engine.rules import RULE_SETS, Rules
from doorcard.engine.showdown import Award, Outcome, Shown
from doorcard.engine.stakes import Stakes
from doorcard.engine.streets import Street, up_cards
from doorcard.engine.view import View

__all__ = [
    "GAMES",
    "MAX_PLAYERS",
    "MIN_PLAYERS",
    "RULE_SETS",
    "Action",
    "ActionKind",
    "Award",
    "Game",
    "Hand",
    "IllegalActionError",
    "InvalidActionError",
    "Move",
    "Outcome",
    "Pot",
    "Rules",
    "SetupError",
    "Shown",
    "Stakes",
    "Street",
    "UnknownCardsError",
    "View",
    "up_cards",
]
