"""What each key would ask of the table now, apart from the actions of a hand."""

from __future__ import annotations

from typing import NamedTuple

from doorcard.cli.terminal.remote.seat import own_seat, seated
from doorcard.protocol.messages import TableState
from doorcard.table import commands as c

_HOUSE_BOT = "regular"


class Offer(NamedTuple):
    label: str
    command: c.SeatCommand | c.PlayCommand | c.HostCommand
    pressing: bool = True
    """Whether it is shown where the actions are, and not among the keys that are always there."""


def offers(state: TableState) -> dict[str, Offer]:
    own, hand = own_seat(state), state.hand
    if own is None:
        return {}
    keys: dict[str, Offer] = {}
    if state.host == state.you:
        if state.status in ("waiting", "paused"):
            keys["space"] = Offer("resume" if hand else "start", c.Run("start"))
        elif state.status == "playing":
            keys["p"] = Offer("pause", c.Run("pause"), pressing=False)
        gathering = state.status in ("waiting", "paused") or len(seated(state)) < 2
        if gathering and len(seated(state)) < state.seats:
            keys["a"] = Offer("add a bot", c.AddBot(_HOUSE_BOT))
    if state.can_hurry:
        label = "next hand" if hand and hand.over else "skip to the end"
        keys["space"] = Offer(label, c.Hurry(state.turn))
    if state.can_show:
        keys["s"] = Offer("show", c.Show(state.turn))
    if state.top_up:
        label = f"top up by {state.top_up}" if own.stack else f"buy in for {state.top_up}"
        keys["y"] = Offer(label, c.BuyIn())
    if own.sitting_out:
        keys["o"] = Offer("deal me in", c.SitOut(False))
    else:
        keys["o"] = Offer("sit out", c.SitOut(True), pressing=False)
    return keys
