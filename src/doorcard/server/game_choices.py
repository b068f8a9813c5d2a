"""The games and rule sets that a table offers, with their rules in words, for the pages."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from doorcard.engine import ALL_GAMES, Game, Rules
from doorcard.engine.rules import RULE_SETS
from doorcard.protocol.listed_games import listed_game
from doorcard.protocol.rulebook import about_rule_set
from doorcard.protocol.tournament import TournamentSettings
from doorcard.table import Settings


def choices() -> dict[str, Any]:
    """What the templates and the scripts are given. web/js/games.d.ts describes it."""
    return {
        "games": {name: _choice(game) for name, game in ALL_GAMES.items()},
        "defaults": asdict(Settings()),
        "tournament": asdict(TournamentSettings()),
    }


def _choice(game: Game) -> dict[str, Any]:
    rules = {name: about_rule_set(Rules.named(name, game)) for name in RULE_SETS}
    return {**listed_game(game).model_dump(), "value": asdict(game), "rules": rules}
