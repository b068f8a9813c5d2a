"""The bot that plays the balanced strategy. Importing this package loads NumPy and Numba."""

from doorcard.bots.expert.appraisal import Appraisal, Estimate, appraise
from doorcard.bots.expert.player import decide, decide_all, decide_quickly, warm_up

__all__ = ["Appraisal", "Estimate", "appraise", "decide", "decide_all", "decide_quickly", "warm_up"]
