"""Carries rules, stakes and views over to the compiled table."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import numpy as np

from doorcard.bots.expert.features import WIDTH
from doorcard.bots.expert.instinct import ALL_ROWS, Weights
from doorcard.bots.expert.showdown import Ranking
from doorcard.bots.expert.table import DOUBLE, FOLD, HIDDEN, RAISE, STAY, TABLE, UNDEALT, Tables
from doorcard.bots.holdings import Holdings
from doorcard.cards import known
from doorcard.engine import Action, ActionKind, Game, Rules, Stakes, View
from doorcard.engine.streets import face_down
from doorcard.odds.lookup import Floats, Ints
from doorcard.odds.tables import tables_for

WEIGHTS_FOLDER = Path(__file__).with_name("weights")
_DEEP_ENOUGH = 10**6
"""Big bets. No hand gets through more, and a float would lose the odd chips of a larger stack."""


@cache
def weights_for(game: Game) -> Weights:
    path = WEIGHTS_FOLDER / f"{game.name}.npy"
    weights = np.load(path, allow_pickle=False)
    if weights.shape != (ALL_ROWS, WIDTH):
        raise ValueError(f"{path} does not fit this version of the bot: install Doorcard again.")
    return np.ascontiguousarray(weights, np.float32)


def ranking_for(game: Game) -> Ranking:
    tables = tables_for(game)
    return tables.table, tables.suit_keys


def chip_unit(stakes: Stakes) -> int:
    """The chips in one unit at the compiled table. A power of two divides them exactly."""
    return 1 << max(stakes.big_bet, stakes.ante).bit_length()


@cache
def _blank_table(rules: Rules) -> Tables:
    table = np.zeros(1, TABLE)
    table["high"], table["low"] = rules.game.high is not None, rules.game.low is not None
    table["doubles"], table["high_card_opens"] = rules.game.open_pair_doubles, rules.high_card_opens
    table["cap_lifted"], table["max_raises"] = rules.cap_lifted_heads_up, rules.max_raises
    table["held_back"] = rules.cards_held_back
    table["cards"] = table["community"] = UNDEALT
    return table


def set_table(rules: Rules, stakes: Stakes, stacks: tuple[int, ...]) -> Tables:
    """One table, ready to ``begin``."""
    table, unit = _blank_table(rules).copy(), chip_unit(stakes)
    for name in ("ante", "bring_in", "small_bet", "big_bet"):
        table[name] = getattr(stakes, name) / unit
    table["seats"] = len(stacks)
    table["stacks"][0, : len(stacks)] = [min(s, _DEEP_ENOUGH * unit) / unit for s in stacks]
    return table


def table_for(view: View) -> Tables:
    """The table that will deal the cards that a view has seen, but for the seat's down cards."""
    table = set_table(view.rules, view.stakes, view.starting_stacks)
    table["cards"][0, : len(view.cards)] = [
        [HIDDEN if card is None else card for card in cards] + [UNDEALT] * (8 - len(cards))
        for cards in (
            face_down(held) if seat == view.to_act else held for seat, held in enumerate(view.cards)
        )
    ]
    if view.community is not None:
        table["community"] = view.community
    return table


def own_holding(view: View) -> Holdings:
    """The down cards of the seat to act, as one row, less any that a record lacks."""
    cards = view.cards[view.to_act or 0]
    return np.array([known((*cards[:2], *cards[6:]))], np.uint8)


def story_of(view: View) -> tuple[Ints, Floats]:
    """Each move's seat and choice; and its amount, which tells a double bet from a single."""
    unit = chip_unit(view.stakes)
    moves = [(seat, _choice(action)) for _, seat, action in view.moves]
    amounts = [action.amount / unit for _, _, action in view.moves]
    return np.array(moves, np.int64).reshape(-1, 2), np.array(amounts, np.float64)


def legal_choices(view: View) -> dict[Action, int]:
    """The choice that each legal action is."""
    found = {action: _choice(action) for action in view.legal_actions}
    if list(found.values()).count(RAISE) == 2:
        found[view.legal_actions[-1]] = DOUBLE
    return found


def _choice(action: Action) -> int:
    return FOLD if action.kind is ActionKind.FOLD else RAISE if action.is_aggressive else STAY
