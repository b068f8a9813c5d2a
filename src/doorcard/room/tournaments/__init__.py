"""Runs tournaments. No server owns one: each with a viewer of it runs it, and all its tables."""

from doorcard.room.tournaments.director import Director
from doorcard.room.tournaments.live_tournament import LiveTournament, TournamentTable

__all__ = ["Director", "LiveTournament", "TournamentTable"]
