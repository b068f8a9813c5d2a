"""Trains the expert's networks. Playing imports nothing from here."""
