"""The coach: what to do in a spot and why, and what each choice in a hand was worth."""

from doorcard.study.coach.advice import CAVEAT, CHIPS_NOT_PRIZES, MODEL_VERSION, Advice, Option
from doorcard.study.coach.advising import advise, review
from doorcard.study.coach.price import Price, knows, price_of, prices, unknown_game

__all__ = [
    "CAVEAT",
    "CHIPS_NOT_PRIZES",
    "MODEL_VERSION",
    "Advice",
    "Option",
    "Price",
    "advise",
    "knows",
    "price_of",
    "prices",
    "review",
    "unknown_game",
]
