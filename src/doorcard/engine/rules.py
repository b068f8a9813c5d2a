"""The few settings in which card rooms differ."""

from __future__ import annotations

from dataclasses import dataclass

from doorcard.engine.errors import SetupError
from doorcard.engine.games import GAMES, Game


@dataclass(frozen=True, slots=True)
class Rules:
    name: str
    game: Game
    high_card_opens: bool = False
    """From fourth street the highest single up card opens, not the best showing hand."""
    cap_lifted_heads_up: bool = False
    odd_chips_by_suit: bool = False
    """Otherwise they go clockwise from the seat whose door card drew the bring-in."""
    free_fold: bool = False
    """A player who could check may fold."""
    max_raises: int = 3
    cards_held_back: int = 0
    """Cards that a live dealer burns or keeps, which bring on the community card sooner."""

    @classmethod
    def named(cls, name: str = "home", game: str = "stud") -> Rules:
        if name in GAMES:
            raise SetupError(f"{name!r} is a game, not a rule set: choose {', '.join(RULE_SETS)}.")
        if name not in RULE_SETS:
            raise SetupError(f"There is no rule set {name!r}: choose {', '.join(RULE_SETS)}.")
        if game not in GAMES:
            raise SetupError(f"There is no game {game!r}: choose {', '.join(GAMES)}.")
        return _NAMED[name, game]


_NAMED = {
    (rules.name, game.name): rules
    for game in GAMES.values()
    for rules in (
        Rules("home", game, high_card_opens=not game.is_lowball),
        Rules("casino", game, cap_lifted_heads_up=True, odd_chips_by_suit=True),
        Rules("online", game, odd_chips_by_suit=True, free_fold=True),
    )
}
RULE_SETS = tuple(dict.fromkeys(name for name, _ in _NAMED))
