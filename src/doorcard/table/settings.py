"""What the host chooses."""

from __future__ import annotations

from dataclasses import dataclass, field

from doorcard.engine import (
    ALL_GAMES,
    GAMES,
    MAX_PLAYERS,
    MIN_PLAYERS,
    Rules,
    SetupError,
    Stakes,
    require_standard,
)
from doorcard.engine.stakes import check_chips

MAX_CHIPS = 1_000_000
HANDS_A_GAME = 8
BUY_IN_BIG_BETS = 30


@dataclass(frozen=True, slots=True)
class Settings:
    games: tuple[str, ...] = ("stud",)
    """Several games take turns, eight hands each."""
    rules: str = "home"
    stakes: Stakes = field(default_factory=Stakes)
    chips: int = 300
    """The buy-in."""
    seats: int = 6
    clock: int = 30
    """Seconds for a turn; 0 for no clock."""
    seen_cards: bool = True
    """Whether players are reminded of the up cards that have been folded."""

    def __post_init__(self) -> None:
        if not self.games or len(set(self.games)) < len(self.games):
            raise SetupError("Choose at least one game, and each only once.")
        for game in self.games:
            if game not in ALL_GAMES:
                raise SetupError(f"There is no game {game!r:.60}: choose {', '.join(GAMES)}.")
            require_standard(Rules.named(self.rules, game).game, "A table")
        if not MIN_PLAYERS <= self.seats <= MAX_PLAYERS:
            raise SetupError(f"A table has 2 to 8 seats, not {self.seats}.")
        stakes = self.stakes
        check_chips("The ante", stakes.ante)
        check_chips("The buy-in", self.chips)
        if stakes.big_bet != 2 * stakes.small_bet:
            raise SetupError(
                f"The big bet is twice the small bet: {stakes.small_bet}/{2 * stakes.small_bet}, "
                f"not {stakes.small_bet}/{stakes.big_bet}."
            )
        if max(self.chips, stakes.big_bet, stakes.ante) > MAX_CHIPS:
            raise SetupError(f"Stakes and buy-ins go up to {MAX_CHIPS:,} chips.")
        if self.clock and not 5 <= self.clock <= 600:
            raise SetupError("The turn clock is 5 to 600 seconds, or 0 for none.")


def usual_stakes(small_bet: int, ante: int | None = None, bring_in: int | None = None) -> Stakes:
    """Stakes in the default's proportions: the ante a fifth of the small bet, the bring-in two."""
    check_chips("The small bet", small_bet, least=2)
    return Stakes(
        max(1, small_bet // 5) if ante is None else ante,
        max(1, 2 * small_bet // 5) if bring_in is None else bring_in,
        small_bet,
        2 * small_bet,
    )
