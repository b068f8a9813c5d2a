"""A compiled copy of the engine, for kernels that play many hands. Tests hold the two equal."""
