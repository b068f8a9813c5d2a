"""What each player did in one hand. It is read from the betting, which the whole table saw."""

from __future__ import annotations

from typing import NamedTuple

from doorcard.engine import ActionKind
from doorcard.history import Replay

STEAL_OPPONENTS = 3
HABITS = {
    "entered": "Entered",
    "completed": "Completed or raised",
    "stole": "Stole, given the chance",
    "folded_to_steal": "Folded to a steal",
    "bet_third": "Bet or raised on third street",
    "bet_fourth": "Bet or raised on fourth street",
    "bet_fifth": "Bet or raised on fifth street",
    "bet_sixth": "Bet or raised on sixth street",
    "bet_seventh": "Bet or raised on seventh street",
    "folded_river": "Folded to a bet on the river",
    "showdown": "Went on to the showdown",
    "won_showdown": "Won at the showdown",
}
"""The library stores a bit for each, in this order, so a new one goes last."""
BITS = {habit: 1 << place for place, habit in enumerate(HABITS)}
_BETS = {
    street: BITS[f"bet_{name}"]
    for street, name in enumerate(("third", "fourth", "fifth", "sixth", "seventh"), 3)
}


class Habits(NamedTuple):
    """One player's hand, as two sets of ``BITS``."""

    chances: int
    taken: int

    def could(self, habit: str) -> bool:
        return bool(self.chances & BITS[habit])

    def did(self, habit: str) -> bool:
        return bool(self.taken & BITS[habit])


def habits_of(replay: Replay) -> list[Habits]:
    """By seat."""
    hand = replay.hand
    game, players = hand.rules.game, len(hand.cards)
    first, river = game.streets[0], game.streets[-1]
    chances, taken = [BITS["entered"] | BITS["completed"]] * players, [0] * players

    def note(seat: int, bit: int, did: bool) -> None:
        chances[seat] |= bit
        if did:
            taken[seat] |= bit

    is_unopened = is_steal = river_is_bet = False
    for number, (street, seat, action) in enumerate(hand.moves):
        if not replay.was_chosen(number):
            is_unopened |= action.kind is ActionKind.BRING_IN
            continue
        folds, bets = action.kind is ActionKind.FOLD, action.is_aggressive
        if street is first:
            could_steal = is_unopened and players - number <= STEAL_OPPONENTS
            if could_steal:
                note(seat, BITS["stole"], bets)
            elif is_steal:
                note(seat, BITS["folded_to_steal"], folds)
            if not folds:
                note(seat, BITS["entered"], bets or action.kind is ActionKind.CALL)
                note(seat, BITS["completed"], bets)
                is_unopened, is_steal = action.kind is ActionKind.BRING_IN, could_steal and bets
        else:
            note(seat, _BETS[street], bets)
            if river_is_bet:
                note(seat, BITS["folded_river"], folds)
            river_is_bet |= bets and street is river
    at_showdown = hand.in_hand if len(hand.in_hand) > 1 else ()
    winnings = replay.winnings if at_showdown else ()
    for seat, cards in enumerate(hand.cards):
        if seat in at_showdown:
            note(seat, BITS["showdown"], True)
            note(seat, BITS["won_showdown"], winnings[seat] > 0)
        elif len(cards) > game.deal.count(cards, first):
            note(seat, BITS["showdown"], False)
    for seat in replay.record.absent:
        chances[seat] = taken[seat] = 0
    return list(map(Habits, chances, taken))
