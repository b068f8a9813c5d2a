"""The figures that describe a player's game."""
