"""The options for rules and stakes that several commands share."""

from typing import Annotated

from typer import Option

RulesName = Annotated[str, Option(help="home, casino or online.")]
StakesText = Annotated[str, Option(help="The small bet and the big bet.")]
Ante = Annotated[int | None, Option(help="By default a fifth of the small bet.")]
BringIn = Annotated[int | None, Option(help="By default two fifths of it.")]
