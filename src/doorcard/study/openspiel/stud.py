"""``doorcard_stud``: stud, stud8 or razz with the whole deck."""

from __future__ import annotations

from dataclasses import asdict

from doorcard.engine import MAX_PLAYERS, MIN_PLAYERS, Stakes
from doorcard.sim.options import table_options
from doorcard.study.openspiel.game import Game, game_type
from doorcard.study.openspiel.variant import Variant

# OpenSpiel's parameters have no None.
_USUAL_STACK = -1


class StudGame(Game):
    TYPE = game_type(
        "doorcard_stud",
        "Seven Card Stud",
        range(MIN_PLAYERS, MAX_PLAYERS + 1),
        {"game": "stud", "players": 2, "rules": "home", "chips": _USUAL_STACK, **asdict(Stakes())},
    )

    @staticmethod
    def variant_for(game: str, players: int, rules: str, chips: int, **bets: int) -> Variant:
        stack = None if chips == _USUAL_STACK else chips
        table = table_options(players, game, rules, Stakes(**bets), stack)
        return Variant(table.rules, table.stakes, players, table.stacks[0])
