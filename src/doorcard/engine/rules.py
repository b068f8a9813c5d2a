"""The few settings in which card rooms differ."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from doorcard.engine.errors import SetupError
from doorcard.engine.games import ALL_GAMES, Game
from doorcard.engine.validation import check_name, check_types

MAX_RAISES = 1000


@dataclass(frozen=True, slots=True)
class Rules:
    name: str
    game: Game
    high_card_opens: bool = False
    """After the first street the highest single up card opens, not the best showing hand."""
    cap_lifted_heads_up: bool = False
    odd_chips_by_suit: bool = False
    """Otherwise they go clockwise from the seat whose door card drew the bring-in."""
    free_fold: bool = False
    """A player who could check may fold."""
    max_raises: int = 3
    cards_held_back: int = 0
    """Cards that a live dealer burns or keeps, which bring on the community card sooner."""

    def __post_init__(self) -> None:
        check_name("A rule set's name", self.name)
        check_types(self, game=Game, max_raises=int, cards_held_back=int, free_fold=bool)
        check_types(self, high_card_opens=bool, cap_lifted_heads_up=bool, odd_chips_by_suit=bool)
        if not 0 <= self.max_raises <= MAX_RAISES:
            raise SetupError(f"A round's cap is 0 to {MAX_RAISES} raises.")
        if not 0 <= self.cards_held_back <= 52:
            raise SetupError("A dealer holds back 0 to 52 cards.")

    @classmethod
    def named(cls, name: str = "home", game: str | Game = "stud") -> Rules:
        """A rule set for one of the named games, or for a game of your own."""
        if name in ALL_GAMES:
            raise SetupError(f"{name!r} is a game, not a rule set: choose {', '.join(RULE_SETS)}.")
        if name not in RULE_SETS:
            raise SetupError(f"There is no rule set {name!r}: choose {', '.join(RULE_SETS)}.")
        if not isinstance(game, Game):
            if game not in ALL_GAMES:
                raise SetupError(f"There is no game {game!r}: choose {', '.join(ALL_GAMES)}.")
            game = ALL_GAMES[game]
        return _rule_sets(game)[name]


@lru_cache
def _rule_sets(game: Game) -> dict[str, Rules]:
    rule_sets = (
        Rules("home", game, high_card_opens=not game.is_lowball),
        Rules("casino", game, cap_lifted_heads_up=True, odd_chips_by_suit=True),
        Rules("online", game, odd_chips_by_suit=True, free_fold=True),
    )
    return {rules.name: rules for rules in rule_sets}


RULE_SETS = tuple(_rule_sets(ALL_GAMES["stud"]))
