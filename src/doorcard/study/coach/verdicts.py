"""The coach's advice, as a player would say it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from doorcard.cards import rank_high
from doorcard.cards.card import SUIT_NAMES
from doorcard.cards.rank import Category, plural
from doorcard.engine import Action, ActionKind, Street, View
from doorcard.history.commentary import in_words

_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_EIGHT_LOW = 7
_STRONG = 0.7
_THIN = 0.05


def verdict(
    view: View,
    best: Action,
    advised: Action,
    equity: float,
    pot_odds: float | None,
    money: Callable[[int], str],
) -> str:
    """``advised`` differs from ``best`` where the two are too close to tell apart."""
    have = _about(equity)
    if advised != best:
        choices = f"{in_words(advised, money).capitalize()} or {in_words(best, money)}"
        return f"{choices}: it is close. You have {have}."
    lead = in_words(best, money).capitalize()
    rivals = (
        "one opponent" if len(view.opponents) == 1 else f"{_NUMBERS[len(view.opponents)]} opponents"
    )
    ahead = equity > 1 / len(view.in_hand)
    if best.is_aggressive:
        why = "get the money in" if ahead else "a bet wins the pot often enough to pay"
        if ahead and equity < 1 / len(view.in_hand) + _THIN:
            why = "a thin edge, but worth a bet"
        return f"{lead}. You have {have} against {rivals}: {why}."
    if pot_odds is None or best.kind is ActionKind.CHECK:
        why = "you win more by letting them bet" if ahead else _weakness(view) or "keep it cheap"
        if ahead and equity < _STRONG:
            why = "too thin an edge to bet"
        return f"{lead}. You have {have} against {rivals}: {why}."
    price = f"You need {pot_odds:.0%} to call and have {have}"
    if best.kind is ActionKind.CALL:
        thin = equity < pot_odds + _THIN and view.street < Street.SEVENTH
        later = ", with more to win on later streets" if thin else ""
        return f"{lead}. {price}{later}."
    if equity >= pot_odds and view.street < Street.SEVENTH:
        price += ", too little to pay for the bets to come"
    weakness = _weakness(view)
    return f"{lead}. {price}{f': {weakness}' if weakness else ''}."


def _about(equity: float) -> str:
    if equity < 0.005:
        return "next to no chance"
    return "all but a certainty" if equity > 0.995 else f"about {equity:.0%}"


def _weakness(view: View) -> str | None:
    """What the up cards say against this hand, if anything."""
    own, game = view.own_cards, view.rules.game
    gone = [card for card in view.seen_cards if card not in own]
    if game.is_lowball:
        held = {card.low_rank for card in own}
        dead = sum(card.low_rank <= _EIGHT_LOW and card.low_rank not in held for card in gone)
        drawing = view.street < Street.SEVENTH and len(held) < 5
        return (
            f"{_count(dead)} of the low cards you need are dead" if drawing and dead > 3 else None
        )
    made = rank_high(own)
    board = max(rank_high(view.showing(seat) or own[:1]) for seat in view.opponents)
    if board.category and board > made:
        return f"the {board} showing already beats you"
    if view.street is Street.SEVENTH:
        return None
    suit, suited = Counter(card.suit for card in own).most_common(1)[0]
    dead = sum(card.suit == suit for card in gone)
    if min(4, len(own)) <= suited < 5 and dead >= 3:
        return f"{_count(dead)} of your {SUIT_NAMES[suit]} are dead"
    dead = sum(card.rank == made.ranks[0] for card in gone)
    if made.category is Category.PAIR and dead:
        ranks = plural(made.ranks[0])
        return f"both other {ranks} are dead" if dead == 2 else f"one of your {ranks} is dead"
    return None


def _count(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)
