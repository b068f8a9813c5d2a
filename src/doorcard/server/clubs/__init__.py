"""Clubs: who gets in, and the routes of their pages."""
