"""A local best response: a lower bound on what a bot can lose heads-up. Loads NumPy and Numba."""

from doorcard.study.best_response.duel import Duel, Played
from doorcard.study.best_response.exploit import Exploit, Findings
from doorcard.study.best_response.forecast import Forecast
from doorcard.study.best_response.lookahead import Method
from doorcard.study.best_response.measuring import measure, rehearse
from doorcard.study.best_response.report import Leak, Report
from doorcard.study.best_response.responder import Responder

__all__ = [
    "Duel",
    "Exploit",
    "Findings",
    "Forecast",
    "Leak",
    "Method",
    "Played",
    "Report",
    "Responder",
    "measure",
    "rehearse",
]
