"""Judgement watches instinct play, and learns what each hand is worth at a showdown."""

from __future__ import annotations

from math import exp

import numpy as np

from doorcard.bots.expert.betting import take
from doorcard.bots.expert.compiling import kernel, step
from doorcard.bots.expert.dealing import begin, deal_on, draw
from doorcard.bots.expert.features import WIDTH
from doorcard.bots.expert.instinct import AS_READ, AT_FACE_VALUE, JUDGEMENT, Weights, lean
from doorcard.bots.expert.learning import carry_back
from doorcard.bots.expert.playout import pick, think
from doorcard.bots.expert.showdown import Ranking, share
from doorcard.bots.expert.table import CHOICES, NOBODY, Table, Tables, scramble
from doorcard.odds.lookup import count_bits

_SHOWDOWNS = 3


@kernel
def watch(
    deals: Tables, weights: Weights, ranking: Ranking, minds: Tables, gradient: Weights
) -> None:
    """Plays the deals, adding to ``gradient`` the change that would have judged them better."""
    trials, errors = deals[:1].copy(), np.zeros(CHOICES)
    back, judgement, mind = np.zeros((2, WIDTH), np.float32), weights[JUDGEMENT:], minds[0]
    for table in deals:
        begin(table)
        while table.to_act != NOBODY:
            think(table, weights, mind)
            seat, choice = table.to_act, pick(table, mind)
            lean(table, table.held[seat], judgement, mind)
            for output in (AT_FACE_VALUE, AS_READ):
                errors[output] = -1 / (1 + exp(-mind.leanings[output]))
                for showdown in range(_SHOWDOWNS):
                    trials[0] = table
                    trial = trials[0]
                    trial.seed = scramble(table.seed, -1 - showdown - _SHOWDOWNS * table.street)
                    if output == AT_FACE_VALUE:
                        _change_down_cards(trial)
                    trial.with_chips = 0
                    deal_on(trial)
                    errors[output] += share(trial, seat, 0.0, ranking) / _SHOWDOWNS
            carry_back(mind, errors, table.street, judgement, back, gradient)
            take(table, choice)


@step
def _change_down_cards(table: Table) -> None:
    """Gives the opponents of the seat to act any cards that it cannot see."""
    table.dealt = table.face_up | table.held[table.to_act]
    for seat in range(table.seats):
        if seat != table.to_act and table.in_hand >> seat & 1:
            down = count_bits(table.held[seat] & ~table.face_up)
            table.held[seat] &= table.face_up
            for place in range(down):
                bit = draw(scramble(table.seed, 1 << 30 | seat << 8 | place), table.dealt)
                table.held[seat] |= bit
                table.dealt |= bit
