"""Clubs: who is in each, and which games are its own. Each function is part of a transaction."""
