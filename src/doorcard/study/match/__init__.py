"""Matches between bots, and the simple opponents to measure a bot against."""
