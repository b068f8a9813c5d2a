"""Decisions a second in Doorcard's environments and in their peers, on one core.

    python benchmarks/environments.py [--seconds 1] [--tables 4096] [--peers PYTHON]

Every environment gives the observation and the legal actions for each decision. Its policy, which
is timed too, picks evenly among the legal actions: all of them, or all but the fold, so that every
hand reaches a showdown. ``--peers`` names the Python of another virtual environment, for the peers
that are not installed in this one.
"""

import argparse
import importlib.util
import json
import os
import random
import subprocess
import sys
import time

ROUNDS = 3


def our_tables(folds, count, players=2, game="stud", threads=1):
    import numpy as np

    from doorcard.sim import Tables

    tables = Tables(count, players, game, seed=1, threads=threads)
    rng = np.random.default_rng(1)
    # For each mask, read as a number, its legal actions repeated to fill twelve places.
    legal = [[a for a in range(not folds, 4) if bits >> a & 1] or [1] for bits in range(16)]
    picks = np.array([actions * (12 // len(actions)) for actions in legal]).ravel()

    def run():
        bits = tables.masks.view("<u4")[:, 0] * np.uint32(0x01020408) >> 24
        tables.step(picks.take(12 * bits + rng.integers(12, size=count, dtype=np.uint32)))
        return count

    return run


def our_pettingzoo(folds, observation):
    from doorcard.study.environment import env

    table = env(observation=observation)
    table.reset(seed=1)

    def run():
        table.reset()
        decisions = 0
        for _ in table.agent_iter():
            seen, _, over, _, _ = table.last()
            if over:
                table.step(None)
            else:
                legal = seen["action_mask"].nonzero()[0].tolist()
                table.step(random.choice(legal if folds else [a for a in legal if a]))
                decisions += 1
        return decisions

    return run


def open_spiel(folds):
    import pyspiel

    game = pyspiel.load_game(
        "universal_poker(betting=limit,numPlayers=2,numRounds=4,blind=10 5,raiseSize=10 10 20 20,"
        "firstPlayer=2 1 1 1,maxRaises=3 4 4 4,numSuits=4,numRanks=13,numHoleCards=2,"
        "numBoardCards=0 3 1 1)"
    )

    def run():
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            # Cards are equally likely, so this is a fair deal, and quicker than chance_outcomes().
            legal = state.legal_actions()
            if not state.is_chance_node():
                state.observation_tensor()
                legal = legal if folds else [a for a in legal if a]
                decisions += 1
            state.apply_action(random.choice(legal))
        state.returns()
        return decisions

    return run


def rlcard(folds):
    import rlcard

    table, fold = rlcard.make("limit-holdem", config={"seed": 1}), 2

    def run():
        (state, _), decisions = table.reset(), 0
        while not table.is_over():
            legal = [a for a in state["legal_actions"] if folds or a != fold]
            state, _ = table.step(random.choice(legal))
            decisions += 1
        table.get_payoffs()
        return decisions

    return run


def pgx(folds, count):
    import jax
    import pgx
    from pgx.experimental import auto_reset

    game, fold = pgx.make("leduc_holdem"), 2
    step = jax.vmap(auto_reset(game.step, game.init))

    @jax.jit
    def advance(state, key):
        key, for_actions, for_cards = jax.random.split(key, 3)
        legal = state.legal_action_mask if folds else state.legal_action_mask.at[:, fold].set(False)
        actions = (legal * (1 + jax.random.uniform(for_actions, legal.shape))).argmax(1)
        return step(state, actions, jax.random.split(for_cards, count)), key

    key = jax.random.key(1)
    now = jax.jit(jax.vmap(game.init))(jax.random.split(key, count)), key

    def run():
        nonlocal now
        now = jax.block_until_ready(advance(*now))
        return count

    return run


def rows(count):
    """Each row's name, the module that it needs, and how to set it up."""
    return {
        **{
            f"Tables, {game}, {players} seats": ("doorcard", our_tables, count, players, game)
            for players in (2, 8)
            for game in ("stud", "stud8", "razz")
        },
        "Pgx, Leduc hold'em": ("pgx", pgx, count),
        "Our PettingZoo, summary": ("pettingzoo", our_pettingzoo, "summary"),
        "Our PettingZoo, perfect recall": ("pettingzoo", our_pettingzoo, "perfect_recall"),
        "OpenSpiel, limit hold'em": ("pyspiel", open_spiel),
        "RLCard, limit hold'em": ("rlcard", rlcard),
    }


def rate(run, seconds, clock):
    """The best of a few rounds, after one call that compiles."""
    run()
    rates = []
    for _ in range(ROUNDS):
        start, decisions = clock(), 0
        while (spent := clock() - start) < seconds / ROUNDS:
            # Reading the clock costs as much as a decision, so it is not read after every hand.
            decisions += sum(run() for _ in range(10))
        rates.append(decisions / spent)
    return max(rates)


def measure_row(name, options):
    """Prints one row's rates, in a process of its own that is held to one core."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    module, set_up, *arguments = rows(options.tables)[name]
    if importlib.util.find_spec(module):
        runs = (set_up(folds, *arguments) for folds in (True, False))
        print(json.dumps([rate(run, options.seconds, time.process_time) for run in runs]))


def rates_of(name, options):
    for python in filter(None, (sys.executable, options.peers)):
        command = [python, __file__, *sys.argv[1:], "--row", name]
        cpu_only = {**os.environ, "JAX_PLATFORMS": "cpu"}
        if printed := subprocess.check_output(command, text=True, env=cpu_only).strip():
            return json.loads(printed.splitlines()[-1])
    return None


def print_one_core(options):
    found = {name: rates_of(name, options) for name in rows(options.tables)}
    base = found["OpenSpiel, limit hold'em"]
    print("| Decisions a second | Random | Times OpenSpiel | Never folding | Times OpenSpiel |")
    print("|---|--:|--:|--:|--:|")
    for name, rates in found.items():
        cells = [f"{rows(options.tables)[name][0]} is not installed", "", "", ""]
        for policy, speed in enumerate(rates or ()):
            times = f"{speed / base[policy]:.1f}" if base else ""
            cells[2 * policy : 2 * policy + 2] = f"{speed:,.0f}", times
        print(f"| {name} | {' | '.join(cells)} |")


def print_threads(options):
    from doorcard.odds.threads import thread_count

    cores = thread_count(None)
    counts = sorted({cores, *(1 << power for power in range(cores.bit_length()))})
    print(f"\n| Tables, by the wall clock | {' | '.join(f'threads={n}' for n in counts)} |")
    print("|---|" + "--:|" * len(counts))
    for count in (options.tables, 16 * options.tables):
        for players in (2, 8):
            runs = (our_tables(True, count, players, threads=n) for n in counts)
            rates = [rate(run, options.seconds, time.perf_counter) for run in runs]
            cells = " | ".join(f"{speed:,.0f} ({speed / rates[0]:.2f})" for speed in rates)
            print(f"| {count:,} of {players} seats | {cells} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=1, help="for each figure")
    parser.add_argument("--tables", type=int, default=4096, help="for Tables and for Pgx")
    parser.add_argument("--peers", metavar="PYTHON", help="a Python that has the other peers")
    parser.add_argument("--row", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.row:
        measure_row(options.row, options)
    else:
        print_one_core(options)
        print_threads(options)


if __name__ == "__main__":
    main()
