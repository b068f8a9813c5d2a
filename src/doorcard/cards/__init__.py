"""Cards, decks and hand ranking."""

from doorcard.cards.card import (
    ACE,
    CARDS,
    Card,
    CardError,
    Cards,
    Holding,
    format_cards,
    known,
    parse_cards,
    parse_holding,
)
from doorcard.cards.deck import Deck
from doorcard.cards.evaluator import evaluate, evaluate_low, rank_eight_low, rank_high, rank_low
from doorcard.cards.rank import Category, HandRank, HighRank, LowRank

__all__ = [
    "ACE",
    "CARDS",
    "Card",
    "CardError",
    "Cards",
    "Category",
    "Deck",
    "HandRank",
    "HighRank",
    "Holding",
    "LowRank",
    "evaluate",
    "evaluate_low",
    "format_cards",
    "known",
    "parse_cards",
    "parse_holding",
    "rank_eight_low",
    "rank_high",
    "rank_low",
]
