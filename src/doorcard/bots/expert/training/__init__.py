"""Trains the blueprint's networks by self-play: ``python -m doorcard.bots.expert.training``."""
