"""A club's results, worked out from its games' logs. The server runs the sums in a worker."""
