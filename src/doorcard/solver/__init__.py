"""Equilibrium for two players on sixth street and the river. Loads NumPy and Numba."""

from doorcard.solver.errors import SolverError
from doorcard.solver.solution import Solution
from doorcard.solver.solving import solve

__all__ = ["Solution", "SolverError", "solve"]
