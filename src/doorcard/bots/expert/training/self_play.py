"""Plays the network against itself, and finds what each choice would have gained."""

from __future__ import annotations

import random
from dataclasses import replace
from math import sqrt

import numpy as np

from doorcard.blueprint.features import INPUTS, betting_features, card_features
from doorcard.blueprint.network import WIDTH, Buffer, Weights, sum_rows
from doorcard.blueprint.rollouts import draw_choice, gain_between, play_on
from doorcard.bots.expert.training.conventions import cost_of
from doorcard.engine import Rules, Stakes
from doorcard.odds.compiling import kernel
from doorcard.odds.lookup import Ranking, count_bits
from doorcard.odds.masks import Ints
from doorcard.sim.betting import take
from doorcard.sim.choices import CHOICES, FOLD, RAISE, STAY
from doorcard.sim.compiling import step
from doorcard.sim.convert import set_table
from doorcard.sim.dealing import begin
from doorcard.sim.table import NOBODY, Records, Table, uniform

SAMPLE = np.dtype(
    [
        ("inputs", INPUTS),
        ("weight", np.float32),
        ("legal", np.uint8, (CHOICES,)),
        ("gains", np.float32, (CHOICES,)),
    ],
    align=True,
)
"""A decision to learn from. Gains are scaled down in big pots, whose results vary more."""

_EVERYONE = 255
_EXPLORATION = 0.04
"""How often a player stays in or raises at random, so that every line is met with every hand."""
_AFTER_EXPLORATION = 0.15
"""The weight of the others' decisions after that, lest they learn to expect random play."""
_RING_SEATS = (3, 4, 5, 6, 6, 6, 7, 8, 8)
_OTHER_STAKES = (
    Stakes(0, 2, 5, 10),
    Stakes(1, 3, 10, 20),
    Stakes(2, 3, 10, 20),
    Stakes(1, 5, 20, 40),
    Stakes(1, 1, 4, 8),
    Stakes(1, 1, 2, 4),
    Stakes(2, 3, 5, 10),
    Stakes(5, 2, 5, 10),
    Stakes(1, 4, 5, 15),
)


def random_table(game: str, heads_up: bool, rng: random.Random) -> Records:
    """A table to train at: mostly the usual one, and sometimes any other."""
    rules = Rules.named(rng.choice(["home", "home", "home", "casino", "online"]), game)
    if rules.cap_lifted_heads_up:
        # Raising wars would take most of the time, and teach nothing that five raises do not.
        rules = replace(rules, cap_lifted_heads_up=False, max_raises=5)
    stakes = Stakes() if rng.random() < 0.7 else rng.choice(_OTHER_STAKES)
    seats, short = 2 if heads_up else rng.choice(_RING_SEATS), rng.random() < 0.1
    stacks = tuple(
        rng.randint(1, 8 * stakes.big_bet) if short and rng.random() < 0.5 else 30 * stakes.big_bet
        for _ in range(seats)
    )
    return set_table(rules, stakes, stacks)


@kernel
def play(
    tables: Records, weights: Weights, ranking: Ranking, buffers: Records, samples: Records
) -> Ints:
    """Plays a hand at each table. Fills in ``samples`` by street, and gives their counts."""
    counts, ends, buffer = np.zeros(5, np.int64), tables[:2].copy(), buffers[0]
    for table in tables:
        begin(table)
        # Every choice meets the same cards and draws, so one ending serves for each choice made.
        ends[0] = table
        play_on(ends[0], _EVERYONE, weights, buffer)
        turn = explorers = 0
        while table.to_act != NOBODY:
            seat, street = table.to_act, table.street - 3
            choice = draw_choice(table, weights, buffer)
            legal, turn = buffer.legal, turn + 2
            # A settled decision has little left to teach, so it is tried less often.
            doubt = 1 - max(buffer.chances[FOLD], buffer.chances[STAY], buffer.chances[RAISE])
            often = min(1.0, 0.15 + 3 * sqrt(max(doubt, 0.0)))
            wanted = often * (_AFTER_EXPLORATION if explorers & ~(1 << seat) else 1.0)
            has_room = counts[street] < samples.shape[1]
            if count_bits(legal) > 1 and has_room and uniform(table.seed, -turn) < wanted:
                sample = samples[street, counts[street]]
                counts[street] += 1
                sample.weight = 1 / often
                _try_each_choice(table, choice, ends, weights, ranking, buffer, sample)
            luck = uniform(table.seed, -1 - turn) / _EXPLORATION
            other = STAY + int(luck * (count_bits(legal >> STAY)))
            if luck < 1 and other != choice:
                take(table, other)
                explorers |= 1 << seat
                ends[0] = table
                play_on(ends[0], _EVERYONE, weights, buffer)
            else:
                take(table, choice)
    return counts


@step
def _try_each_choice(
    table: Table,
    chosen: int,
    ends: Records,
    weights: Weights,
    ranking: Ranking,
    buffer: Buffer,
    sample: Table,
) -> None:
    seat, legal, scale = table.to_act, buffer.legal, sqrt(1 + table.pot / table.big_bet)
    sample.inputs.count = 0
    betting_features(table, sample.inputs)
    card_features(table, table.held[seat], sample.inputs)
    for choice in range(CHOICES):
        sample.legal[choice], gain = legal >> choice & 1, 0.0
        if legal >> choice & 1 and choice != FOLD:
            if choice != chosen:
                ends[1] = table
                take(ends[1], choice)
                play_on(ends[1], 1 << seat, weights, buffer)
            gain = gain_between(table, ends[int(choice != chosen)], ranking)
        sample.gains[choice] = (gain - cost_of(table, choice)) / scale


@kernel
def first_layer(samples: Records, weights: Weights) -> Weights:
    """The first layer's sums for one street's samples."""
    sums = np.empty((len(samples), WIDTH), np.float32)
    for number in range(len(samples)):
        inputs = samples[number].inputs
        sum_rows(weights, inputs.rows, inputs.values, inputs.count, sums[number])
    return sums


@kernel
def add_first_layer_gradient(samples: Records, of_sums: Weights, gradient: Weights) -> None:
    """PyTorch's ``embedding_bag`` does the same, but takes longer than playing the hands."""
    for number in range(len(samples)):
        inputs, of_sum = samples[number].inputs, of_sums[number]
        for place in range(inputs.count):
            row, value = np.uint64(inputs.rows[place]), inputs.values[place]
            for unit in range(WIDTH):
                gradient[row, unit] += value * of_sum[unit]
