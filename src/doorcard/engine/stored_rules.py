"""How a log, a record or a message stores rules: in full, beside the rule set's and game's names.

Version 1 stored only the names. What they meant then is written out here, apart from the presets,
so that editing a preset never changes an old hand.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import cache, lru_cache

from doorcard.engine.deals import Deal, StreetDeal
from doorcard.engine.errors import SetupError
from doorcard.engine.games import Game
from doorcard.engine.halves import Half
from doorcard.engine.rules import Rules
from doorcard.engine.wild import Wild

MAX_JSON_CHARACTERS = 5000

_DEAL = Deal(
    (
        StreetDeal(("down", "down", "up"), "small"),
        StreetDeal(("up",), "small"),
        StreetDeal(("up",), "big"),
        StreetDeal(("up",), "big"),
        StreetDeal(("down",), "big"),
    )
)
VERSION_1_GAMES = {
    name: Game(name, title, _DEAL, Wild(), halves, open_pair_doubles=name == "stud")
    for name, title, halves in (
        ("stud", "Seven Card Stud", (Half.HIGH,)),
        ("stud8", "Stud Eight-or-Better", (Half.HIGH, Half.EIGHT_LOW)),
        ("razz", "Razz", (Half.LOW,)),
    )
}
"""These are also what other programs mean by the three games."""
VERSION_1_RULES = {
    (name, game.name): Rules(
        name,
        game,
        high_card_opens=name == "home" and game.name != "razz",
        cap_lifted_heads_up=name == "casino",
        odd_chips_by_suit=name != "home",
        free_fold=name == "online",
        max_raises=3,
        cards_held_back=0,
    )
    for name in ("home", "casino", "online")
    for game in VERSION_1_GAMES.values()
}


def stored_rules(name: str, game: str, whole: Rules | None = None) -> Rules:
    """The rules of a stored hand: the whole value if it has one, or else version 1's."""
    if whole is None:
        if (name, game) not in VERSION_1_RULES:
            raise SetupError(
                f"There is no rule set {name!r:.60} for {game!r:.60}. A name alone can be home, "
                "casino or online, for stud, stud8 or razz."
            )
        return VERSION_1_RULES[name, game]
    if (whole.name, whole.game.name) != (name, game):
        raise SetupError(
            f"The hand names {name!r:.60} rules for {game!r:.60}, "
            f"but its full rules are {whole.name!r} for {whole.game.name!r}."
        )
    return _shared(whole)


@lru_cache
def _shared(rules: Rules) -> Rules:
    """One object for equal values, so that what a game caches is worked out once."""
    return rules


@lru_cache
def rules_to_json(rules: Rules) -> str:
    return json.dumps(asdict(rules), separators=(",", ":"))


@lru_cache
def rules_from_json(text: str) -> Rules:
    if len(text) > MAX_JSON_CHARACTERS:
        raise SetupError(f"The rules are over the limit of {MAX_JSON_CHARACTERS:,} characters.")
    return _parser()(text)


@cache
def _parser() -> Callable[[str], Rules]:
    # Imported here, as it is slow to load, and playing writes hands but never reads one.
    from pydantic import TypeAdapter, ValidationError

    adapter = TypeAdapter(Rules)

    def parse(text: str) -> Rules:
        try:
            return adapter.validate_json(text, strict=True, extra="forbid")
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))[:100] or "the top level"
            cause = first["msg"].removeprefix("Value error, ").rstrip(".")
            raise SetupError(f"The rules cannot be read at {place}: {cause}.") from None

    return parse
