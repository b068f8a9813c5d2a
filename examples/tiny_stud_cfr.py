"""Solves tiny stud with OpenSpiel's CFR and CFR+, and prints how exploitable each still is.

Usage: python examples/tiny_stud_cfr.py [ITERATIONS]
"""

import sys

import pyspiel

import doorcard.study.openspiel  # noqa: F401 (registers the games)

iterations = int(sys.argv[1]) if len(sys.argv) > 1 else 1000

# cached_tree is OpenSpiel's own wrapper. It saves its C++ solvers from calling into Python again.
game = pyspiel.load_game("cached_tree(game=doorcard_tiny_stud())")
solvers = pyspiel.CFRSolver(game), pyspiel.CFRPlusSolver(game)

print("Exploitability, in chips a hand")
print(f"{'Iterations':>10} {'CFR':>9} {'CFR+':>9}")
for done in range(1, iterations + 1):
    for solver in solvers:
        solver.evaluate_and_update_policy()
    if done in (1, 3, 10, 30, 100, 300, 1000, 3000, iterations):
        gaps = (pyspiel.exploitability(game, solver.average_policy()) for solver in solvers)
        print(f"{done:>10}", *(f"{gap:9.5f}" for gap in gaps), flush=True)

policy = solvers[1].average_policy()
value, _ = pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)
print(f"Seat 0 wins {value:.4f} chips a hand.")
