"""Stud for reinforcement learning. Needs the ``pettingzoo`` extra."""

from doorcard.study.environment.turn_based import StudEnv

__all__ = ["StudEnv", "env"]

env = StudEnv
"""The name by which PettingZoo's tools make an environment."""
