"""The strongest bot: trained networks, corrected by looking ahead. Loads NumPy and Numba."""

from doorcard.bots.expert.appraisal import Appraisal, Estimate, appraise
from doorcard.bots.expert.player import decide, decide_all, warm_up

__all__ = ["Appraisal", "Estimate", "appraise", "decide", "decide_all", "warm_up"]
