"""Converts the engine's rules, stakes and views for the compiled table."""

from __future__ import annotations

from functools import cache

import numpy as np

from doorcard.engine import Rules, Stakes, View, require_standard
from doorcard.odds.masks import Floats, Ints
from doorcard.sim.choices import choice_of
from doorcard.sim.table import HIDDEN, TABLE, UNDEALT, Records

_DEEP_ENOUGH = 10**6
"""Big bets. No hand gets through more, and a float would lose the odd chips of a larger stack."""


def chip_unit(stakes: Stakes) -> int:
    """The chips in one unit at the compiled table. A power of two divides them exactly."""
    return 1 << max(stakes.big_bet, stakes.ante).bit_length()


@cache
def _blank_table(rules: Rules) -> Records:
    require_standard(rules.game, "The compiled engine")
    table = np.zeros(1, TABLE)
    table["high"], table["low"] = not rules.game.is_lowball, rules.game.has_low
    table["doubles"], table["high_card_opens"] = rules.game.open_pair_doubles, rules.high_card_opens
    table["cap_lifted"], table["max_raises"] = rules.cap_lifted_heads_up, rules.max_raises
    table["held_back"] = rules.cards_held_back
    table["cards"] = table["community"] = UNDEALT
    return table


def set_table(rules: Rules, stakes: Stakes, stacks: tuple[int, ...]) -> Records:
    """One table, ready to ``begin``."""
    table, unit = _blank_table(rules).copy(), chip_unit(stakes)
    for name in ("ante", "bring_in", "small_bet", "big_bet"):
        table[name] = getattr(stakes, name) / unit
    table["seats"] = len(stacks)
    table["stacks"][0, : len(stacks)] = [min(s, _DEEP_ENOUGH * unit) / unit for s in stacks]
    return table


def table_for(view: View) -> Records:
    """A table set to deal the cards in a view, except the down cards of the seat to act."""
    table = set_table(view.rules, view.stakes, view.starting_stacks)
    for seat, held in enumerate(view.cards):
        cards = view.rules.game.deal.face_down(held) if seat == view.to_act else held
        table["cards"][0, seat, : len(cards)] = [HIDDEN if card is None else card for card in cards]
    if view.community is not None:
        table["community"] = view.community
    return table


def moves_of(view: View) -> tuple[Ints, Floats]:
    """Each move's seat and choice; and its amount, which tells a double bet from a single."""
    unit = chip_unit(view.stakes)
    moves = [(seat, choice_of(action)) for _, seat, action in view.moves]
    amounts = [action.amount / unit for _, _, action in view.moves]
    return np.array(moves, np.int64).reshape(-1, 2), np.array(amounts, np.float64)
