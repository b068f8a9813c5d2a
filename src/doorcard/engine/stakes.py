"""The ante, the bring-in and the two bet sizes."""

from __future__ import annotations

from dataclasses import dataclass

from doorcard.engine.errors import SetupError


@dataclass(frozen=True, slots=True)
class Stakes:
    ante: int = 1
    bring_in: int = 2
    small_bet: int = 5
    big_bet: int = 10

    def __post_init__(self) -> None:
        check_chips("The ante", self.ante, least=0)
        check_chips("The bring-in", self.bring_in)
        check_chips("The small bet", self.small_bet)
        check_chips("The big bet", self.big_bet)
        if self.bring_in >= self.small_bet:
            raise SetupError(
                f"The bring-in ({self.bring_in}) must be less than "
                f"the small bet ({self.small_bet})."
            )
        if self.big_bet <= self.small_bet:
            raise SetupError(
                f"The big bet ({self.big_bet}) must be more than the small bet ({self.small_bet})."
            )

    def __str__(self) -> str:
        return f"{self.small_bet}/{self.big_bet}, ante {self.ante}, bring-in {self.bring_in}"


def check_chips(what: str, chips: object, least: int = 1) -> None:
    if type(chips) is not int or chips < least:
        raise SetupError(f"{what} must be a whole number of chips, {least} or more, not {chips!r}.")
