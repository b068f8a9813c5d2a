"""Fixed-limit Seven Card Stud, Stud Eight-or-Better and Razz."""

from doorcard.cards import (
    Card,
    CardError,
    Category,
    Deck,
    HandRank,
    evaluate,
    evaluate_low,
    parse_cards,
)
from doorcard.engine import (
    Action,
    ActionKind,
    Hand,
    IllegalActionError,
    InvalidActionError,
    Outcome,
    Rules,
    SetupError,
    Stakes,
    Street,
    UnknownCardsError,
    View,
)

__all__ = [
    "Action",
    "ActionKind",
    "Card",
    "CardError",
    "Category",
    "Deck",
    "Hand",
    "HandRank",
    "IllegalActionError",
    "InvalidActionError",
    "Outcome",
    "Rules",
    "SetupError",
    "Stakes",
    "Street",
    "UnknownCardsError",
    "View",
    "evaluate",
    "evaluate_low",
    "parse_cards",
]
