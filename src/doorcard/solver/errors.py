"""How a spot is refused."""


class SolverError(ValueError):
    """A spot that the solver cannot solve, or a question that a solution cannot answer."""


class NeverReachedError(SolverError):
    """A question about a line of betting that no holding in the ranges takes."""
