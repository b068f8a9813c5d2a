"""The strategy that self-play has learned, as a small network. Loads NumPy and Numba."""
